/** The sets of columns that identify a node's rows. */
import { conjunctsOf } from '../plan/build.ts';
import { columnsIn, dependsOn, emits, reads } from '../plan/columns.ts';
import { isEquality, type Column, type Expr } from '../plan/expression.ts';
import { emitsSide, isLeftOuter, pads } from '../plan/joins.ts';
import { memoized } from '../plan/memo.ts';
import type { Assignment, Join, PlanNode } from '../plan/node.ts';

/** No columns means at most one row. */
export interface Key {
  readonly columns: readonly Column[];
  /** As under UNIQUE: rows with a NULL in the key may repeat. */
  readonly nullsRepeat: boolean;
}

const ONE_ROW: Key = { columns: [], nullsRepeat: false };
const MOST_KEYS = 8;

/** The columns of `node` that the condition equates to a value from elsewhere, and so not to NULL. */
function pinnedBy(condition: Expr, node: PlanNode): Column[] {
  return conjunctsOf(condition).flatMap((conjunct) => {
    if (!isEquality(conjunct)) return [];
    const { left, right } = conjunct;
    const [own, other] = reads(left, node) ? [left, right] : [right, left];
    return own.kind === 'column' && emits(node, own.column) && !reads(other, node)
      ? columnsIn(own)
      : [];
  });
}

/** Whether the condition can hold for at most one row of `side`, whatever the other side's row. */
export function matchesAtMostOne(condition: Expr, side: PlanNode): boolean {
  const pinned = pinnedBy(condition, side);
  return keysOf(side).some((key) => key.columns.every((column) => pinned.includes(column)));
}

function joinKeys(join: Join): readonly Key[] {
  const { type, left, right, on } = join;
  if (!emitsSide(join, 'right') || type === 'single') return keysOf(left);
  const keepsLeft = !pads(join, 'left') && matchesAtMostOne(on, right);
  const keepsRight = !pads(join, 'right') && !dependsOn(right, left) && matchesAtMostOne(on, left);
  const kept = [...(keepsLeft ? keysOf(left) : []), ...(keepsRight ? keysOf(right) : [])];
  if (kept.length > 0 || type !== 'inner') return kept.slice(0, MOST_KEYS);
  const pairs = keysOf(left).flatMap((a) =>
    keysOf(right).map((b) => ({
      columns: [...a.columns, ...b.columns],
      nullsRepeat: a.nullsRepeat || b.nullsRepeat,
    })),
  );
  return pairs.slice(0, MOST_KEYS);
}

function projectedKeys(keys: readonly Key[], outputs: readonly Assignment[]): Key[] {
  const copyOf = (column: Column): Column | undefined =>
    outputs.find(({ expr }) => expr.kind === 'column' && expr.column === column)?.column;
  return keys.flatMap((key) => {
    const columns = key.columns.map(copyOf);
    return columns.every((column) => column !== undefined) ? [{ ...key, columns }] : [];
  });
}

export const keysOf: (node: PlanNode) => readonly Key[] = memoized((node) => {
  switch (node.kind) {
    case 'scan':
      return node.table.keys
        .filter((key) => key.columns.every((position) => node.positions.includes(position)))
        .map((key) => ({
          columns: key.columns.map((position) => node.columns[node.positions.indexOf(position)]),
          nullsRepeat: key.nullsDistinct && !key.primary,
        }));
    case 'values':
      return node.rows.length <= 1 ? [ONE_ROW] : [];
    case 'tableFunction':
      return [];
    case 'series':
      return [{ columns: [node.column], nullsRepeat: false }];
    case 'filter':
      return matchesAtMostOne(node.condition, node.input) ? [ONE_ROW] : keysOf(node.input);
    case 'project':
      return projectedKeys(keysOf(node.input), node.outputs);
    case 'join':
      return joinKeys(node);
    case 'markJoin':
      return keysOf(node.left);
    case 'aggregate':
      return node.sets ? [] : [{ columns: node.keys.map((key) => key.column), nullsRepeat: false }];
    case 'distinct':
      return [{ columns: node.keys, nullsRepeat: false }, ...keysOf(node.input)];
    case 'limit': {
      const isOne = !node.ties && node.count?.kind === 'literal' && node.count.value === 1;
      return isOne ? [ONE_ROW] : keysOf(node.input);
    }
    case 'window':
    case 'sort':
      return keysOf(node.input);
    case 'setOperation':
    case 'recursive':
      return node.all ? [] : [{ columns: node.columns, nullsRepeat: false }];
    case 'workTable':
      return [];
  }
});

export function hasAtMostOneRow(node: PlanNode): boolean {
  return keysOf(node).some((key) => key.columns.length === 0);
}

export function hasAtLeastOneRow(node: PlanNode): boolean {
  switch (node.kind) {
    case 'values':
      return node.rows.length > 0;
    case 'aggregate':
      return node.keys.length === 0 || (node.sets?.some((set) => set.length === 0) ?? false);
    case 'project':
    case 'window':
    case 'distinct':
    case 'sort':
      return hasAtLeastOneRow(node.input);
    case 'markJoin':
      return hasAtLeastOneRow(node.left);
    case 'join':
      return isLeftOuter(node) && hasAtLeastOneRow(node.left);
    case 'setOperation':
      return node.operator === 'union' && node.inputs.some(({ root }) => hasAtLeastOneRow(root));
    default:
      return false;
  }
}
