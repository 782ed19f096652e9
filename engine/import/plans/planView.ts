/** An imported plan as the tree view draws it. */
import { counted } from '../../base/wording.ts';
import type { FieldView, NodeView, PlanView, StepView } from '../../explain/view.ts';
import { descriptionOf } from './explain/description.ts';
import { printMetrics } from './explain/metrics.ts';
import { nullHandlingOf } from './explain/nullHandling.ts';
import { operatorOf } from './explain/operators.ts';
import { rolesOf } from './explain/roles.ts';
import type { Matching } from './match.ts';
import {
  nodesOf,
  printProperty,
  titleOf,
  type Engine,
  type ImportedNode,
  type StatedColumn,
} from './model.ts';

const NOT_DESCRIBED = 'nullscope does not know this operator, and shows it as the plan prints it.';

export interface EnginePlan {
  readonly engine: Engine;
  readonly root: ImportedNode;
}

interface Context {
  readonly engine: Engine;
  readonly idOf: (node: ImportedNode) => number;
  readonly fieldIdOf: (name: string) => number;
  readonly changeOf?: (node: ImportedNode) => NodeView['change'];
}

/** Gives each new key the next number. */
function numbering<Key>(): (key: Key) => number {
  const numbers = new Map<Key, number>();
  return (key) => {
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    return numbers.get(key)!;
  };
}

export function viewPlan({ engine, root }: EnginePlan): PlanView {
  return planView(root, { engine, idOf: numbering(), fieldIdOf: numbering() });
}

/** Two plans that share no node, with what differs marked. Partners get the same id. */
export function viewDifference(
  before: EnginePlan,
  after: EnginePlan,
  { partners, changed }: Matching,
): StepView {
  const idOf = numbering<ImportedNode>();
  const fieldIdOf = numbering<string>();
  const changeOr = (unpaired: NodeView['change']) => (node: ImportedNode) => {
    if (!partners.has(node)) return unpaired;
    return changed.has(node) ? 'changed' : undefined;
  };
  return {
    before: planView(before.root, { ...before, idOf, fieldIdOf, changeOf: changeOr('removed') }),
    after: planView(after.root, {
      ...after,
      idOf: (node) => idOf(partners.get(node) ?? node),
      fieldIdOf,
      changeOf: changeOr('added'),
    }),
  };
}

function planView(root: ImportedNode, context: Context): PlanView {
  const { engine, idOf } = context;
  const loops = loopsOf(root);

  function nodeView(node: ImportedNode, role: string | undefined): NodeView {
    const roles = rolesOf(node, engine);
    const recursion = loops.get(node);
    return {
      id: idOf(node),
      title: titleOf(node),
      details: node.details.map(printProperty),
      description: descriptionOf(node, engine) ?? NOT_DESCRIBED,
      fields: node.columns?.map((column) => fieldView(column, context)) ?? [],
      role,
      span: node.span,
      rows: rowsOf(node),
      change: context.changeOf?.(node),
      loopsTo: recursion && idOf(recursion),
      metrics: printMetrics(node.metrics),
      extras: node.extras.map(printProperty),
      nullHandling: nullHandlingOf(node, engine),
      children: node.children.map((child, index) => nodeView(child, roles[index])),
    };
  }

  const view = nodeView(root, undefined);
  return { root: view, result: view.fields, text: textLines(view, '').join('\n') };
}

/** The recursive operator that feeds each work table, where only one can be meant. */
function loopsOf(root: ImportedNode): Map<ImportedNode, ImportedNode | undefined> {
  const loops = new Map<ImportedNode, ImportedNode | undefined>();
  const withKind = (top: ImportedNode, kind: string): ImportedNode[] =>
    nodesOf(top).filter((node) => operatorOf(node)?.kind === kind);
  for (const recursion of withKind(root, 'recursive')) {
    for (const table of withKind(recursion, 'worktable')) {
      loops.set(table, loops.has(table) ? undefined : recursion);
    }
  }
  return loops;
}

function rowsOf({ metrics: { rows, loops = 1 } }: ImportedNode): NodeView['rows'] {
  if (loops === 0) return { count: 0, runs: 0, cutShort: false };
  return rows === undefined || loops > 1 ? undefined : { count: rows, runs: 1, cutShort: false };
}

function fieldView({ name, type, nullable }: StatedColumn, { fieldIdOf }: Context): FieldView {
  const claim = nullable ? ' may be NULL' : ' is never NULL';
  const evidence = `because the plan’s schema gives it ${nullable ? 'with' : 'without'} `;
  const reasons = [
    [{ code: name, nullable }, claim],
    [evidence, { code: ';N' }],
  ];
  return { id: fieldIdOf(name), name, type, nullable, reasons };
}

function textLines(node: NodeView, indent: string): string[] {
  const { role, title, details, fields, rows, metrics = [], nullHandling, children } = node;
  const columns = fields.map(({ name, nullable }) => (nullable ? `${name}?` : name));
  const count = rows && (rows.runs === 0 ? 'not run' : counted(rows.count, 'row'));
  const figures = [count, ...metrics].filter(Boolean);
  const parts = [
    role ? `${role}: ${title}` : title,
    details.join('; '),
    columns.length > 0 && `[${columns.join(', ')}]`,
    figures.length > 0 && `(${figures.join(', ')})`,
    nullHandling && `<${nullHandling.label}>`,
  ];
  const line = indent + parts.filter(Boolean).join('  ').replaceAll('\n', ' ');
  return [line, ...children.flatMap((child) => textLines(child, `${indent}  `))];
}
