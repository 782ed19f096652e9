import { detailOf, type Engine, type ImportedNode } from '../model.ts';
import { operatorOf } from './operators.ts';

/** The label of the edge to each child. */
export function rolesOf(node: ImportedNode, engine: Engine): (string | undefined)[] {
  const roles = [...inputRoles(node, engine)];
  return node.children.map((child) => {
    if (child.label !== undefined) return child.label;
    return child.name === 'Subquery' ? undefined : roles.shift();
  });
}

function inputRoles(node: ImportedNode, engine: Engine): readonly string[] {
  const kind = engine === 'sqlite' ? undefined : operatorOf(node)?.kind;
  if (kind === 'recursive') return ['anchor', 'recursive term'];
  if (kind !== 'join') return [];
  if (engine === 'datafusion') return node.name === 'HashJoinExec' ? ['build', 'probe'] : [];
  if (detailOf(node, 'Build') === 'Left' && /hash/i.test(node.name)) return ['build', 'probe'];
  const isHashed = /hash|^(?:Inner|Left|Right|Full|Semi)Join$/i.test(node.name);
  if (isHashed) return ['probe', 'build'];
  return engine === 'postgres' || engine === 'mysql' ? ['outer', 'inner'] : [];
}
