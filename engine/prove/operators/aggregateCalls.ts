/** An aggregate's value over the rows of a group or of a window's frame. */
import type { Span } from '../../base/error.ts';
import type { AggregateFunction } from '../../functions/signature.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import type { SortKey } from '../../plan/node.ts';
import { BIGINT, NUMERIC } from '../../types/index.ts';
import { isWholeNumber } from '../../types/integer.ts';
import type { Encoding, Scope } from '../encoding.ts';
import { distinctRows, firstOfEach } from '../rows/distinct.ts';
import { comesBefore, countOf, noteTies, promisedCells, sorted } from '../rows/order.ts';
import { again, paired, scopeOf, some, where, type Row } from '../rows/row.ts';
import { and, ite, not, or } from '../smt/logic.ts';
import { exactly, NO, YES, ZERO, type Term } from '../smt/term.ts';
import { functionOf, requireRepeatable } from '../values/approximate.ts';
import { decimalQuotient } from '../values/numbers.ts';
import { assumeFits } from '../values/ranges.ts';
import {
  allAlike,
  isSpecial,
  isTrue,
  madeOf,
  mapTerms,
  normalized,
  plain,
  SPECIAL,
  type Symbolic,
} from '../values/symbolic.ts';

export interface Aggregation {
  readonly fn: AggregateFunction;
  readonly args: readonly Expr[];
  readonly distinct: boolean;
  readonly filter?: Expr;
  readonly orderBy?: readonly SortKey[];
  readonly ignoreNulls?: boolean;
  readonly span?: Span;
}

/** The rows that the function is given, with its arguments as their cells. */
function givenRows(
  encoding: Encoding,
  call: Aggregation,
  rows: readonly Row[],
  outer: Scope,
): readonly Row[] {
  const { fn, args, filter, orderBy = [] } = call;
  const columns = args.map(({ type }, id): Column => ({ id, name: 'argument', type }));
  const ordered = rows.map((row) => {
    const scope = scopeOf(outer, row.cells);
    const cells = args.map((arg) => encoding.value(arg, scope));
    const isSkipped =
      cells.length > 0 && (!fn.keepsNulls || call.ignoreNulls) ? cells[0].isNull : NO;
    const passes = filter ? isTrue(encoding.value(filter, scope)) : YES;
    const { order } = orderBy.length > 0 ? sorted(encoding, row, orderBy, outer) : row;
    return {
      ...row,
      order,
      cells: paired(columns, cells),
      present: and(row.present, passes, not(isSkipped)),
    };
  });
  const given = where(ordered, () => YES);
  if (!call.distinct || (fn.ignoresDuplicates && !fn.opaque)) return given;
  return isOrdered(call) ? firstOfEach(given, columns) : distinctRows(encoding, given, columns);
}

/** One that we cannot run may heed the order of a sorted subquery, as `json_object_agg` does. */
function isOrdered({ fn }: Aggregation): boolean {
  return fn.dependsOnOrder || fn.opaque !== undefined;
}

const argumentsIn = (row: Row): Symbolic[] => [...row.cells.values()];
const valueIn = (row: Row): Symbolic => argumentsIn(row)[0];

/** The rows of MIN_BY and its like, in the order of their second argument. */
function inPickingOrder({ firstBy }: AggregateFunction, rows: readonly Row[]): readonly Row[] {
  if (!firstBy) return rows;
  const { descending, nulls } = firstBy;
  const keyIn = (row: Row): Symbolic => argumentsIn(row)[1];
  const candidates = nulls === 'skipped' ? where(rows, (row) => not(keyIn(row).isNull)) : rows;
  return candidates.map((row) => {
    const key = { cell: keyIn(row), descending, nullsFirst: nulls === 'first', isPromised: true };
    return { ...row, order: [key, ...row.order] };
  });
}

/** Exact, for whole numbers and decimals alike. */
function sumOf(encoding: Encoding, rows: readonly Row[]): Symbolic {
  const { summaries } = encoding;
  const [hasNaN, hasHigh, hasLow] = (['notANumber', 'infinity', 'minusInfinity'] as const).map(
    (which) => some(rows, (row) => isSpecial(valueIn(row), which)),
  );
  const infinite = ite(
    hasHigh,
    exactly(SPECIAL.infinity),
    ite(hasLow, exactly(SPECIAL.minusInfinity), ZERO),
  );
  const scales = new Set(rows.map((row) => valueIn(row).form));
  const [scale = ZERO] = scales;
  const form =
    scales.size <= 1 && scale.operator === 'constant'
      ? scale
      : summaries.best('greatest', BIGINT, rows, (row) => plain(BIGINT, valueIn(row).form)).value;
  return {
    ...plain(
      NUMERIC,
      summaries.total(rows, (row) => valueIn(row).value),
      not(some(rows)),
    ),
    special: ite(or(hasNaN, and(hasHigh, hasLow)), exactly(SPECIAL.notANumber), infinite),
    form,
  };
}

/** The value in the first row, be it NULL or not. */
function firstValue(
  encoding: Encoding,
  { returns }: AggregateFunction,
  rows: readonly Row[],
): Symbolic {
  return encoding.summaries.best('any', returns, firstOfEach(rows, []), valueIn);
}

function exactAggregate(
  encoding: Encoding,
  fn: AggregateFunction,
  rows: readonly Row[],
): Symbolic | undefined {
  const { name, params, returns } = fn;
  if (fn.firstBy) return firstValue(encoding, fn, rows);
  const isExact = params.length === 1 && (isWholeNumber(params[0]) || params[0] === NUMERIC);
  switch (name) {
    case 'count':
      return plain(returns, countOf(encoding, rows));
    case 'count_if':
      return plain(
        returns,
        countOf(
          encoding,
          where(rows, (row) => valueIn(row).value),
        ),
      );
    case 'min':
    case 'bool_and':
      return encoding.summaries.best('least', returns, rows, valueIn);
    case 'max':
    case 'bool_or':
      return encoding.summaries.best('greatest', returns, rows, valueIn);
    case 'any_value':
    case 'any_row':
      return firstValue(encoding, fn, rows);
    case 'sum':
      return isExact ? { ...sumOf(encoding, rows), type: returns } : undefined;
    case 'avg': {
      if (!isExact) return undefined;
      const total = sumOf(encoding, rows);
      const mean = decimalQuotient([total, plain(NUMERIC, countOf(encoding, rows))], encoding);
      return { ...mean, isNull: total.isNull, fails: NO };
    }
    default:
      return undefined;
  }
}

/**
 * Any function of a bag is a function of the sum of its items' weights, for some weights. Where
 * order counts, an item has its place in it too, which rows that tie share.
 */
function uninterpretedAggregate(
  encoding: Encoding,
  call: Aggregation,
  rows: readonly Row[],
): Symbolic {
  const { fn, orderBy = [], span } = call;
  const others = again(rows);
  const weightOf = (row: Row): Term => {
    const earlier = isOrdered(call)
      ? where(others, (other) => comesBefore(other.order, row.order))
      : [];
    // WITHIN GROUP hands the sort keys to the function.
    const keys = fn.opaque && orderBy.length > 0 ? promisedCells(row) : [];
    const item = [...argumentsIn(row), ...keys, plain(BIGINT, countOf(encoding, earlier))];
    return functionOf('weight', item.map(normalized))('weight', 'Int');
  };
  const directions = fn.opaque
    ? orderBy.map(({ descending, nullsFirst }) => [descending, nullsFirst])
    : [];
  const meaning = JSON.stringify([
    fn.name,
    fn.params.map(({ name }) => name),
    fn.returns.name,
    fn.isVariant,
    fn.opaque?.message,
    fn.opaque?.fieldNames,
    directions,
  ]);
  const bag = plain(BIGINT, encoding.summaries.total(rows, weightOf));
  const result = madeOf(fn.returns, functionOf(meaning, [bag]));
  assumeFits(encoding, result);
  const isEmpty = not(some(rows));
  const isNull = [NO, isEmpty, or(isEmpty, result.isNull)][fn.fewestValues] ?? result.isNull;
  const cell = { ...result, isNull };
  encoding.approximations.push({
    name: fn.name,
    span,
    args: [],
    result: cell,
    isOpaque: fn.opaque !== undefined,
  });
  return cell;
}

export function encodeAggregation(
  encoding: Encoding,
  call: Aggregation,
  members: readonly Row[],
  outer: Scope,
): Symbolic {
  const { fn, span } = call;
  requireRepeatable(fn.name, fn.opaque, span);
  const isKnown = !fn.opaque && !fn.isVariant;
  const given = givenRows(encoding, call, members, outer);
  const rows = isKnown ? inPickingOrder(fn, given) : given;
  if (isOrdered(call)) {
    const matters = (a: Row, b: Row): Term => not(allAlike(argumentsIn(a), argumentsIn(b)));
    noteTies(encoding, rows, {
      what: `the order in which ${fn.name} sees its rows`,
      span,
      matters,
    });
  }
  const exact = isKnown ? exactAggregate(encoding, fn, rows) : undefined;
  const cell = exact ?? uninterpretedAggregate(encoding, call, rows);
  return mapTerms(cell, (term) => encoding.summaries.sealed(term));
}
