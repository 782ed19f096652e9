/** A grouping over an outer join whose aggregates read only the padded side, and its move to that side. */
import { inputsOfCall } from '../../../execute/aggregateCall.ts';
import { hashKeyOf } from '../../../execute/buildSide.ts';
import { coalesce, conjunctsOf, literal, passThrough, ref } from '../../../plan/build.ts';
import { dependsOn, reads } from '../../../plan/columns.ts';
import type { Column } from '../../../plan/expression.ts';
import type { Ids } from '../../../plan/ids.ts';
import { opposite, type Side } from '../../../plan/joins.ts';
import type { Aggregate, AggregateCall, Join, PlanNode } from '../../../plan/node.ts';
import { isVolatile } from '../../../plan/opaqueParts.ts';
import { BIGINT } from '../../../types/index.ts';
import { skipsPadding } from './aggregateCalls.ts';

export interface GroupedMatches {
  readonly aggregate: Aggregate;
  readonly join: Join;
  readonly padded: Side;
  /** The padded side's columns that the join looks up. */
  readonly joinKeys: readonly Column[];
  /** The counts that are repaired, each with its value for a row that has no match. */
  readonly repairs: ReadonlyMap<AggregateCall, number>;
}

/** Nothing, unless the condition reads that side only to look its columns up. */
function joinKeysOf(join: Join, side: Side): Column[] | undefined {
  const keys = conjunctsOf(join.on)
    .filter((conjunct) => reads(conjunct, join[side]))
    .map((conjunct) => hashKeyOf(conjunct, join[side])?.build);
  return keys.every((key) => key?.kind === 'column')
    ? [...new Set(keys.map(({ column }) => column))]
    : undefined;
}

export function groupedMatches(aggregate: Aggregate, join: Join, keptSide: Side): GroupedMatches[] {
  const padded = opposite(keptSide);
  const kept = join[keptSide];
  const joinKeys = joinKeysOf(join, padded);
  const isSplit =
    !aggregate.keys.some(({ expr }) => reads(expr, join[padded]) || isVolatile(expr)) &&
    !aggregate.calls.flatMap(inputsOfCall).some((expr) => reads(expr, kept));
  return joinKeys && isSplit && !dependsOn(join.right, join.left)
    ? [{ aggregate, join, padded, joinKeys, repairs: new Map() }]
    : [];
}

function countOfPaddedRow(call: AggregateCall, side: PlanNode): number | undefined {
  if (call.fn.fewestValues > 0 || call.column.type !== BIGINT) return undefined;
  if (skipsPadding(call, side)) return 0;
  return call.args.length === 0 && !call.filter ? 1 : undefined;
}

export function withRepairs(match: GroupedMatches): GroupedMatches {
  const repairs = match.aggregate.calls.flatMap((call) => {
    const count = countOfPaddedRow(call, match.join[match.padded]);
    return count === undefined ? [] : [[call, count] as const];
  });
  return { ...match, repairs: new Map(repairs) };
}

export function aggregatedFirst(
  { aggregate, join, padded, joinKeys, repairs }: GroupedMatches,
  ids: Ids,
): PlanNode {
  const calls = aggregate.calls.map((call) =>
    repairs.has(call) ? { ...call, column: ids.copy(call.column) } : call,
  );
  const results = aggregate.calls.map((call, i) => {
    const [expr, count] = [ref(calls[i].column), repairs.get(call)];
    return {
      column: call.column,
      expr: count === undefined ? expr : coalesce([expr, literal(count, BIGINT)]),
    };
  });
  const grouped = { ...aggregate, input: join[padded], keys: joinKeys.map(passThrough), calls };
  return {
    kind: 'project',
    id: ids.node(),
    span: aggregate.span,
    input: { ...join, [padded]: grouped },
    outputs: [...aggregate.keys, ...results],
  };
}
