/** generate_series and unnest in a select list, where they repeat each row once for each value. */
import { coalesce, compare, ref, TRUE } from '../plan/build.ts';
import { emits, outerColumnsOf, outputsOf, reads } from '../plan/columns.ts';
import { fingerprint } from '../plan/equality.ts';
import type { Expr } from '../plan/expression.ts';
import type { Ids } from '../plan/ids.ts';
import type { PlanNode } from '../plan/node.ts';
import { titleOf } from '../plan/printNode.ts';
import { expressionsOf } from '../plan/traverse.ts';
import type { Call } from '../sql/syntax.ts';
import { BIGINT } from '../types/index.ts';
import { bindError, expectArguments, unsupported, type Env } from './context.ts';
import { opaqueRow } from './opaqueCalls.ts';
import { bindTableFunction, numbered } from './tableFunctions.ts';

const identity = (node: PlanNode): string =>
  [titleOf(node), outputsOf(node)[0].name, ...expressionsOf(node).map(fingerprint)].join();

export function bindSelectedSeries(call: Call, env: Env): Expr {
  const { clause, level } = env.scope ?? {};
  if (!level || (clause !== 'SELECT' && clause !== 'ORDER BY')) {
    throw bindError(`${call.name.text} is not allowed in ${clause}.`, call.span);
  }
  if (call.name.text === 'unnest') expectArguments(call, 1, 1);
  const series = bindTableFunction(call, { names: [] }, env);
  const twin = level.series.find((other) => identity(other) === identity(series));
  if (!twin) level.series.push(series);
  const columns = outputsOf(twin ?? series).map((column) => ref(column, call.span));
  return columns.length === 1 ? columns[0] : opaqueRow(columns, call.span);
}

/** Where it sorts by no series, PostgreSQL applies DISTINCT ON before them, and we after. */
export function requireSorted(series: readonly PlanNode[], keys: readonly Expr[]): void {
  if (series.length === 0 || series.some((each) => keys.some((key) => reads(key, each)))) return;
  throw unsupported('A series in the select list of DISTINCT ON with ORDER BY', series[0].span);
}

/** Several series run side by side, and the shorter ones are padded with NULL. */
function zipped(series: readonly PlanNode[], ids: Ids): PlanNode {
  if (series.length === 1) return series[0];
  const places = series.map(() => ids.column('ordinality', BIGINT));
  return series
    .map((each, i) => numbered(each, places[i], ids))
    .reduce((left, right, i) => {
      const earlier = places.slice(0, i).map((place) => ref(place));
      const on = compare('=', i === 1 ? earlier[0] : coalesce(earlier), ref(places[i]));
      return { kind: 'join', id: ids.node(), span: right.span, type: 'full', left, right, on };
    });
}

export function withSeries(left: PlanNode, series: readonly PlanNode[], ids: Ids): PlanNode {
  if (series.length === 0) return left;
  const tooEarly = [left, ...series].flatMap(outerColumnsOf);
  const misplaced = series.find((each) => tooEarly.some((column) => emits(each, column)));
  if (misplaced) {
    const what = 'A series within GROUP BY, an aggregate, a window or another series';
    throw unsupported(what, misplaced.span);
  }
  const right = zipped(series, ids);
  return { kind: 'join', id: ids.node(), span: right.span, type: 'inner', left, right, on: TRUE };
}
