/** Window functions, as counts and aggregates over the rows of the same partition. */
import type { WindowFunction } from '../../functions/signature.ts';
import { isAggregate } from '../../functions/windows.ts';
import { countsRows } from '../../judge/unspecifiedOrder.ts';
import { columnsIn, outputsOf } from '../../plan/columns.ts';
import type { Column } from '../../plan/expression.ts';
import { memoized } from '../../plan/memo.ts';
import type { Window, WindowCall } from '../../plan/node.ts';
import { BIGINT, DOUBLE } from '../../types/index.ts';
import type { Value } from '../../types/type.ts';
import type { Demand, Encoding, Scope } from '../encoding.ts';
import { OutOfReach } from '../outOfReach.ts';
import { distinctRows } from '../rows/distinct.ts';
import {
  comesBefore,
  countOf,
  linedUp,
  noteTies,
  positionOf,
  promisedCells,
  promisedKeys,
  rankOf,
  sorted,
} from '../rows/order.ts';
import { again, paired, scopeOf, some, where, type Row } from '../rows/row.ts';
import { add, divide, less, multiply, negate, subtract } from '../smt/arithmetic.ts';
import { and, equal, ite, not, or } from '../smt/logic.ts';
import { NO, ONE, YES, ZERO, type Term } from '../smt/term.ts';
import { approximate } from '../values/approximate.ts';
import { allAlike, choose, nullOf, plain, type Symbolic } from '../values/symbolic.ts';
import { encodeAggregation } from './aggregateCalls.ts';
import { frameTest, type Standing } from './frames.ts';

/** The first buckets take a row more when the rows do not divide evenly. */
function bucketOf(position: Term, size: Term, buckets: Term): Term {
  const [least, larger] = [divide('div', size, buckets), divide('mod', size, buckets)];
  const inLarger = multiply(larger, add(least, ONE));
  const late = add(larger, divide('div', subtract(position, inLarger), least));
  return add(ONE, ite(less(position, inLarger), divide('div', position, add(least, ONE)), late));
}

const share = (part: Value, whole: Value): number =>
  whole === 0 ? 0 : Number(part) / Number(whole);

class Partitions implements Standing {
  readonly positionOf = memoized((row: Row) => positionOf(this.encoding, row, this.beside(row)));
  readonly groupOf = memoized((row: Row) => this.groupsBefore(row));
  private readonly encoding: Encoding;
  private readonly node: Window;
  private readonly rows: readonly Row[];
  private readonly outer: Scope;

  /** The rows are lined up. */
  constructor(encoding: Encoding, node: Window, rows: readonly Row[], outer: Scope) {
    this.encoding = encoding;
    this.node = node;
    this.rows = rows;
    this.outer = outer;
  }

  areTogether(a: Row, b: Row): Term {
    return allAlike(this.keyOf(a), this.keyOf(b));
  }

  valueOf(call: WindowCall, row: Row): Symbolic {
    const { fn, span } = call;
    if (!isAggregate(fn)) return this.ofFunction(fn, call, row);
    // It may be a window function that we do not know, which looks beyond its frame.
    if (fn.opaque) throw new OutOfReach(fn.opaque.message, span);
    return encodeAggregation(this.encoding, { ...call, fn }, this.frameOf(call, row), this.outer);
  }

  private readonly keyOf = memoized((row: Row): Symbolic[] =>
    this.node.partitionBy.map((expr) => this.encoding.value(expr, scopeOf(this.outer, row.cells))),
  );

  private beside(row: Row): Row[] {
    return where(again(this.rows), (other) => this.areTogether(row, other));
  }

  private frameOf({ frame }: WindowCall, row: Row): Row[] {
    const isInFrame = frameTest(this.encoding, frame, this, this.outer);
    const rows = again(this.rows);
    return where(rows, (other) => and(this.areTogether(row, other), isInFrame(row, other)));
  }

  private groupsBefore(row: Row): Term {
    const columns = promisedCells(row).map(({ type }, id): Column => ({ id, name: 'key', type }));
    const earlier = where(this.beside(row), (other) =>
      comesBefore(promisedKeys(other), promisedKeys(row)),
    );
    const keyed = earlier.map((other) => ({
      ...other,
      cells: paired(columns, promisedCells(other)),
    }));
    return countOf(this.encoding, distinctRows(this.encoding, keyed, columns));
  }

  private argumentOf({ args }: WindowCall, index: number, row: Row): Symbolic | undefined {
    const arg = args.at(index);
    return arg && this.encoding.value(arg, scopeOf(this.outer, row.cells));
  }

  /** The value in the row that has `skipped` of the rows before it, or after it. */
  private picked(
    call: WindowCall,
    among: readonly Row[],
    from: 'start' | 'end',
    skipped: Term,
    otherwise?: Symbolic,
  ): Symbolic {
    const { encoding } = this;
    const blank = nullOf(call.column.type);
    const valueIn = (row: Row): Symbolic => this.argumentOf(call, 0, row) ?? blank;
    const rows = where(among, (row) => (call.ignoreNulls ? not(valueIn(row).isNull) : YES));
    const others = again(rows);
    const found = where(rows, (row) => {
      const passed = where(others, (other) =>
        from === 'start'
          ? comesBefore(other.order, row.order)
          : comesBefore(row.order, other.order),
      );
      return skipped === ZERO ? not(some(passed)) : equal(countOf(encoding, passed), skipped);
    });
    const value = encoding.summaries.best('any', blank.type, found, valueIn);
    return otherwise ? choose(some(found), value, otherwise) : value;
  }

  private neighbour(call: WindowCall, row: Row, isAhead: boolean): Symbolic {
    const blank = nullOf(call.column.type);
    const [own = blank, offset = plain(BIGINT, ONE), otherwise] = [0, 1, 2].map((i) =>
      this.argumentOf(call, i, row),
    );
    const distance = isAhead ? offset.value : negate(offset.value);
    const ahead = (): Symbolic => {
      const later = where(this.beside(row), (other) => comesBefore(row.order, other.order));
      return this.picked(call, later, 'start', subtract(distance, ONE), otherwise);
    };
    const behind = (): Symbolic => {
      const earlier = where(this.beside(row), (other) => comesBefore(other.order, row.order));
      return this.picked(call, earlier, 'end', subtract(negate(distance), ONE), otherwise);
    };
    const [goesAhead, goesBehind] = [less(ZERO, distance), less(distance, ZERO)];
    const notAhead = goesBehind === NO ? own : choose(goesBehind, behind(), own);
    return choose(
      offset.isNull,
      blank,
      goesAhead === NO ? notAhead : choose(goesAhead, ahead(), notAhead),
    );
  }

  private ofFunction({ name }: WindowFunction, call: WindowCall, row: Row): Symbolic {
    const { encoding } = this;
    const { column, span } = call;
    const size = (): Term => countOf(encoding, this.beside(row));
    const rank = (): Term => rankOf(encoding, row, this.beside(row));
    const shareOf = (...counts: Term[]): Symbolic => {
      const fn = {
        name: 'a share of the rows',
        returns: DOUBLE,
        nulls: 'strict',
        run: share,
        span,
      } as const;
      return approximate(
        encoding,
        fn,
        counts.map((count) => plain(BIGINT, count)),
      );
    };
    switch (name) {
      case 'row_number':
        return plain(column.type, add(this.positionOf(row), ONE));
      case 'rank':
        return plain(column.type, add(rank(), ONE));
      case 'dense_rank':
        return plain(column.type, add(this.groupOf(row), ONE));
      case 'percent_rank':
        return shareOf(rank(), subtract(size(), ONE));
      case 'cume_dist': {
        const reached = where(this.beside(row), (other) =>
          not(comesBefore(promisedKeys(row), promisedKeys(other))),
        );
        return shareOf(countOf(encoding, reached), size());
      }
      case 'ntile': {
        const buckets = this.argumentOf(call, 0, row);
        if (!buckets || columnsIn(call.args[0]).length > 0) break;
        return plain(
          column.type,
          bucketOf(this.positionOf(row), size(), buckets.value),
          buckets.isNull,
        );
      }
      case 'lag':
      case 'lead':
        return this.neighbour(call, row, name === 'lead');
      case 'first_value':
      case 'last_value':
        return this.picked(
          call,
          this.frameOf(call, row),
          name === 'first_value' ? 'start' : 'end',
          ZERO,
        );
      case 'nth_value': {
        const nth = this.argumentOf(call, 1, row) ?? nullOf(BIGINT);
        const value = this.picked(call, this.frameOf(call, row), 'start', subtract(nth.value, ONE));
        return { ...value, isNull: or(nth.isNull, value.isNull) };
      }
    }
    throw new OutOfReach(`This use of ${name} has no formula.`, span);
  }
}

export function encodeWindow(encoding: Encoding, node: Window, demand: Demand): readonly Row[] {
  const calls = node.calls.filter(({ column }) => demand.needed.has(column));
  const columns = outputsOf(node.input).filter((column) => demand.needed.has(column));
  const input = encoding.twins.inputOf(node, encoding.rows(node.input, demand), columns);
  const rows = linedUp(input.map((row) => sorted(encoding, row, node.orderBy, demand.outer)));
  const partitions = new Partitions(encoding, node, rows, demand.outer);
  for (const { fn, span } of calls.filter(countsRows)) {
    const matters = (a: Row, b: Row): Term => partitions.areTogether(a, b);
    noteTies(encoding, rows, {
      what: `the order in which ${fn.name} sees rows that tie`,
      span,
      matters,
    });
  }
  return rows.map((row, i) => {
    const values = calls.map((call) => [call.column, partitions.valueOf(call, row)] as const);
    return { ...input[i], cells: scopeOf(row.cells, new Map(values)), order: [], fails: NO };
  });
}
