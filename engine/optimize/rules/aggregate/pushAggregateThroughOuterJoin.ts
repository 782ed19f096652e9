/**
 * Where each group is one left row with its matches, the right side can be aggregated by its join
 * key first. A left row without a match then gets NULL for each aggregate, which is wrong for COUNT.
 */
import { hasAtLeastOneRow } from '../../../facts/keys.ts';
import { outputsOf } from '../../../plan/columns.ts';
import { opposite } from '../../../plan/joins.ts';
import type { Aggregate, AggregateCall, PlanNode } from '../../../plan/node.ts';
import { listed, say } from '../../../plan/phrase.ts';
import { titleOf } from '../../../plan/printNode.ts';
import type { Account, Guard, Rule } from '../../rule.ts';
import { cannotFail, identifiesRows } from '../guards.ts';
import { callText, skipsPadding } from './aggregateCalls.ts';
import {
  aggregatedFirst,
  groupedMatches,
  withRepairs,
  type GroupedMatches,
} from './groupedMatches.ts';

/** DISTINCT is a grouping that computes nothing. */
function groupingAt(node: PlanNode): Aggregate | undefined {
  if (node.kind === 'aggregate') return node.sets || node.groupings.length > 0 ? undefined : node;
  if (node.kind !== 'distinct' || node.input.kind !== 'project') return undefined;
  const { input, outputs: keys } = node.input;
  return outputsOf(node).every((column) => node.keys.includes(column))
    ? { kind: 'aggregate', id: node.id, span: node.span, input, keys, calls: [], groupings: [] }
    : undefined;
}

function groupedMatchesAt(node: PlanNode): GroupedMatches[] {
  const aggregate = groupingAt(node);
  if (aggregate?.input.kind !== 'join') return [];
  const { input: join } = aggregate;
  return join.type === 'left' || join.type === 'right'
    ? groupedMatches(aggregate, join, join.type)
    : [];
}

const GUARDS: readonly Guard<GroupedMatches>[] = [
  {
    id: 'one-row-per-group',
    requires: 'each group holds exactly one row of the side that is kept',
    protects: 'rows',
    violation({ aggregate: { keys }, join, padded }, context) {
      const side = opposite(padded);
      const exprs = keys.map(({ expr }) => expr);
      if (!identifiesRows(exprs, join[side], join, context)) {
        return say`a group can hold several ${side} rows, which would stay apart`;
      }
      return keys.length === 0 && !hasAtLeastOneRow(join[side])
        ? say`the aggregate gives a row even when the ${side} side has none`
        : undefined;
    },
  },
  cannotFail(({ aggregate, join, padded }) => [
    { ...aggregate, keys: [], input: join[padded] },
    join.on,
  ]),
  {
    id: 'null-when-padded',
    requires: 'each aggregate is NULL for a row without a match, or is repaired',
    protects: 'rows',
    violation({ aggregate, join, padded, repairs }) {
      const isNull = (call: AggregateCall): boolean =>
        skipsPadding(call, join[padded]) && [1, 2].includes(call.fn.fewestValues);
      const call = aggregate.calls.find((each) => !isNull(each) && !repairs.has(each));
      return call && say`${callText(call)} need not be NULL for a row without a match`;
    },
  },
];

function account({ join, padded, joinKeys, repairs }: GroupedMatches): Account {
  const by = joinKeys.length > 0 ? say` by ${listed(joinKeys)}` : '';
  const repaired = [...repairs].map(([call, count]) => say`${count} for ${callText(call)}`);
  const repair = repairs.size > 0 ? say` A row without a match gets ${listed(repaired)}.` : '';
  return {
    explanation: say`Each group is one ${opposite(padded)} row with its matches, so the ${padded} side is aggregated${by} before the join.${repair}`,
    withheld: say`The grouping did not move below the ${titleOf(join)} as it is`,
  };
}

export const pushAggregateThroughOuterJoin: Rule<GroupedMatches> = {
  id: 'push-aggregate-through-outer-join',
  title: 'Aggregate below outer join',
  summary:
    "Moves an aggregate to the padded side of an outer join, where it groups by the other side's key.",
  matches: groupedMatchesAt,
  guards: GUARDS,
  rewrite: (match, { ids }) => aggregatedFirst(match, ids),
  account,
};

export const pushCountThroughOuterJoin: Rule<GroupedMatches> = {
  ...pushAggregateThroughOuterJoin,
  id: 'push-count-through-outer-join',
  title: 'COUNT below outer join',
  summary:
    'Moves an aggregate that counts below an outer join, and gives a row without a match 0, or 1 for COUNT(*).',
  matches: (node) =>
    groupedMatchesAt(node)
      .map(withRepairs)
      .filter(({ repairs }) => repairs.size > 0),
  guards: [
    ...GUARDS,
    {
      id: 'no-row-from-nothing',
      requires: 'the moved COUNT(*) has a key, and so gives no row when it has no input',
      protects: 'rows',
      violation: ({ joinKeys, repairs }) =>
        joinKeys.length === 0 && [...repairs.values()].includes(1)
          ? say`with no join key, an empty side would count 0, and its padded row counts 1`
          : undefined,
    },
  ],
};
