/** Text formats have no closing mark, so what an operator needs is the proof that it is whole. */
import { checkLimit } from '../../base/limits.ts';
import { counted } from '../../base/wording.ts';
import { cutOff, MOST_LEVELS, tooDeep } from './errors.ts';
import { operatorOf } from './explain/operators.ts';
import { nodesOf, type ImportedNode } from './model.ts';

/** `isInput` tells an operator's inputs from the subqueries that hang under it. */
export function checkInputs(
  root: ImportedNode,
  isInput: (child: ImportedNode, parent: ImportedNode) => boolean = () => true,
): void {
  // The operator nearest the end is the likeliest place of the cut.
  for (const node of nodesOf(root).toReversed()) {
    const needed = operatorOf(node)?.inputs ?? 0;
    const found = node.children.filter((child) => isInput(child, node)).length;
    if (found >= needed || wasPruned(node) || isPrintedElsewhere(node)) continue;
    const evidence = `${node.name} needs ${counted(needed, 'input')} and has ${found || 'none'}`;
    throw cutOff(evidence, node.span);
  }
}

/** A cut through the name of the last operator leaves a word that we do not know. */
export function doubtsAboutEnd(last: ImportedNode): string[] {
  if (operatorOf(last)) return [];
  return [`The plan ends in “${last.name}”, which is not a known operator, so it may be cut off.`];
}

export function wasPruned({ extras }: ImportedNode): boolean {
  return extras.some(({ key }) => key === 'Subplans Removed');
}

/** MySQL prints the plan of a WITH query under only one of its readers. */
function isPrintedElsewhere({ details }: ImportedNode): boolean {
  return details.some(({ value }) => value.includes('(query plan printed elsewhere)'));
}

export function checkSize(root: ImportedNode): void {
  const nodes = nodesOf(root);
  checkLimit('planOperators', nodes.length, root.span);
  const levels = new Map([[root, 1]]);
  for (const node of nodes) {
    const level = levels.get(node)!;
    if (level > MOST_LEVELS) throw tooDeep(node.span);
    for (const child of node.children) levels.set(child, level + 1);
  }
}
