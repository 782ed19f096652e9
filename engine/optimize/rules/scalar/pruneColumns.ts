import { passesThrough } from '../../../plan/build.ts';
import { outerColumnsOf, outputsOf, readsOf } from '../../../plan/columns.ts';
import type { Column } from '../../../plan/expression.ts';
import type { PlanNode, Relation } from '../../../plan/node.ts';
import { listed, say } from '../../../plan/phrase.ts';
import {
  inputsOf,
  mapExpressions,
  mapInputs,
  mapSubqueries,
  nodesOf,
  subqueriesOf,
} from '../../../plan/traverse.ts';
import type { Rule } from '../../rule.ts';

type Needed = ReadonlySet<Column>;

const MOST_NAMED = 4;

/** The node without what it computes for nobody. Its inputs are as they were. */
function trimmed(node: PlanNode, needed: Needed): PlanNode {
  const isNeeded = ({ column }: { column: Column }): boolean => needed.has(column);
  const keep = <T>(items: readonly T[]): T[] =>
    items.filter((_, i) => needed.has(outputsOf(node)[i]));
  if (outputsOf(node).every((column) => needed.has(column))) return node;
  switch (node.kind) {
    case 'scan':
      return { ...node, columns: keep(node.columns), positions: keep(node.positions) };
    case 'project':
      return { ...node, outputs: keep(node.outputs) };
    case 'aggregate':
      if ([...node.calls, ...node.groupings].every(isNeeded)) return node;
      return {
        ...node,
        calls: node.calls.filter(isNeeded),
        groupings: node.groupings.filter(isNeeded),
      };
    case 'window':
      if (node.calls.every(isNeeded)) return node;
      return node.calls.some(isNeeded)
        ? { ...node, calls: node.calls.filter(isNeeded) }
        : trimmed(node.input, needed);
    case 'markJoin':
      return needed.has(node.mark) ? node : trimmed(node.left, needed);
    case 'setOperation': {
      if (node.operator !== 'union' || !node.all) return node;
      const inputs = node.inputs.map((input): Relation => ({
        ...input,
        columns: keep(input.columns),
      }));
      return { ...node, inputs, columns: keep(node.columns) };
    }
    default:
      return node;
  }
}

function pruned(original: PlanNode, needed: Needed): PlanNode {
  const kept = trimmed(original, needed);
  const node = mapExpressions(kept, (expr) =>
    mapSubqueries(expr, (root) => {
      const subquery = subqueriesOf(kept).find(({ query }) => query.root === root);
      return pruned(root, new Set(subquery?.query.columns));
    }),
  );
  const passesOn = node.kind !== 'project' && node.kind !== 'aggregate';
  const wanted = new Set([
    ...(passesOn ? needed : []),
    ...readsOf(node),
    ...inputsOf(node).flatMap(outerColumnsOf),
  ]);
  const result = mapInputs(node, (input) => pruned(input, wanted));
  const isIdle =
    result.kind === 'project' &&
    result.outputs.every(passesThrough) &&
    result.outputs.length === outputsOf(result.input).length;
  return isIdle ? result.input : result;
}

interface Pruning {
  readonly root: PlanNode;
  readonly result: PlanNode;
}

const columnsUnder = (root: PlanNode): Set<Column> => new Set(nodesOf(root).flatMap(outputsOf));

export const pruneColumns: Rule<Pruning> = {
  id: 'prune-columns',
  title: 'Prune columns',
  summary:
    'Drops the columns that nothing reads, and the projections that are left with nothing to do.',
  housekeeping: true,
  matches(root, { plan }) {
    if (root !== plan.root) return [];
    const result = pruned(root, new Set([...plan.columns, ...plan.orderedBy]));
    return result === root ? [] : [{ root, result }];
  },
  guards: [],
  rewrite: ({ result }) => result,
  account({ root, result }) {
    const kept = columnsUnder(result);
    const gone = [...columnsUnder(root)].filter((column) => !kept.has(column));
    if (gone.length === 0) {
      return { explanation: say`Columns are no longer passed further up than they are read.` };
    }
    const more = gone.length > MOST_NAMED ? [`${gone.length - MOST_NAMED} more`] : [];
    return { explanation: say`Nothing reads ${listed([...gone.slice(0, MOST_NAMED), ...more])}.` };
  },
};
