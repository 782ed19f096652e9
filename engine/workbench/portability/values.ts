/** Runs a plan once more, and keeps the values that each written expression takes. */
import { keyOf } from '../../explain/warnings/queryText.ts';
import { compileAnswer } from '../../judge/answer.ts';
import type { Expr } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import { mapChildren, mapExpressions, mapOperands } from '../../plan/traverse.ts';
import { formatValue } from '../../types/format.ts';
import { quoteText } from '../../types/text.ts';
import type { SqlType, Value } from '../../types/type.ts';
import type { Place, Places } from './places.ts';
import type { DialectRun } from './run.ts';

const MOST_VALUES = 10_000;
const DIGITS_COMPARED = 12;

export interface Sighting {
  /** The same for TRUE and 1, and for 3.5 and 3.5000. */
  readonly key: string;
  readonly shown: string;
}

function sightingOf(value: Value, type: SqlType, { written }: DialectRun): Sighting {
  if (value === null) return { key: 'NULL', shown: 'NULL' };
  if (typeof value === 'boolean') {
    return { key: value ? '1' : '0', shown: value ? 'TRUE' : 'FALSE' };
  }
  const text = formatValue(value, type, written.resultText)!;
  if (type.category !== 'number') return { key: quoteText(text), shown: quoteText(text) };
  const isWhole = /^-?\d+$/.test(text);
  return {
    key: isWhole ? text : `${Number(Number(text).toPrecision(DIGITS_COMPARED))}`,
    shown: text,
  };
}

/** Between double quotes, one dialect has a name and another has text. */
export function isPlainValue({ syntax, sql }: Place): boolean {
  return (
    ['name', 'string', 'number', 'boolean', 'null'].includes(syntax.kind) && !/^".*"$/s.test(sql)
  );
}

/** The executor must still see it, or a join would try every pair of rows. */
function isJoinKey(expr: Expr): boolean {
  if (expr.kind !== 'compare' || expr.operator !== '=') return false;
  return [expr.left, expr.right].every(
    ({ kind, type }) => kind === 'column' && type.category !== 'text',
  );
}

/** A dialect converts a value for its place, under the span of that value. */
function isConversion(expr: Expr, { syntax }: Place): boolean {
  if (expr.kind === 'cast') return expr.implicit;
  const isWrittenAsCall = ['call', 'cast', 'operator'].includes(syntax.kind);
  return !isWrittenAsCall && expr.kind === 'call' && expr.args.length === 1;
}

function isWatched(expr: Expr, place: Place): boolean {
  if (isPlainValue(place)) return expr.kind === 'column';
  // Conjuncts must stay apart, to be tested as early as they can be.
  const isConjunction = expr.kind === 'and' && place.syntax.kind === 'and';
  return !isConjunction && !isJoinKey(expr) && !isConversion(expr, place);
}

/** By the keys of their places, each in the order of evaluation. Nothing, if the run does not end. */
export function valuesIn(run: DialectRun, places: Places): Map<string, Sighting[]> | undefined {
  const values = new Map<string, Sighting[]>();

  function watched(expr: Expr, around?: string): Expr {
    const key = expr.span && keyOf(expr.span);
    const place = key === undefined || key === around ? undefined : places.get(key);
    if (!key || !place || !isWatched(expr, place)) {
      return mapOperands(expr, (operand) => watched(operand, around));
    }
    const sightings = values.get(key) ?? [];
    values.set(key, sightings);
    const { type } = expr;
    const see = (value: Value): Value => {
      if (sightings.length < MOST_VALUES) sightings.push(sightingOf(value, type, run));
      return value;
    };
    return {
      kind: 'call',
      type,
      fn: {
        name: 'watch',
        params: [type],
        returns: type,
        nulls: 'maybe',
        canFail: false,
        run: see,
      },
      args: [mapOperands(expr, (operand) => watched(operand, key))],
    };
  }

  const watchedNode = (node: PlanNode): PlanNode =>
    mapExpressions(mapChildren(node, watchedNode), (expr) => watched(expr));
  const plan = { ...run.written, root: watchedNode(run.written.root) };
  return compileAnswer(plan)(run.data, run.budget).status === 'ok' ? values : undefined;
}
