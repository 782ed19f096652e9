/** Compares two results as multisets, and by order where there is one, with ties free. */
import { groupBy } from '../base/groups.ts';
import { rowKey, valueKey } from '../types/keys.ts';
import { REAL } from '../types/index.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { Answer } from './answer.ts';

/** `changed` pairs two rows that differ in `cells`. `moved` is a right row in a wrong place. */
export interface DiffRow {
  readonly kind: 'same' | 'missing' | 'extra' | 'changed' | 'moved';
  /** Indexes into the rows of the two outcomes. */
  readonly original?: number;
  readonly optimized?: number;
  readonly cells?: readonly number[];
}

export interface ResultDiff {
  readonly rows: readonly DiffRow[];
  readonly missing: number;
  readonly extra: number;
  readonly changed: number;
  readonly moved: number;
}

/** Summing doubles in another order changes their last digits. */
export const ROUNDING = 1e-9;
/** Pairing rows that differ is quadratic, and only a help to the eye. */
const MOST_PAIRED = 300;

type Row = readonly Value[];
type Pair = readonly [left: number, right: number];
const REAL_ROUNDING = 1e-5;

function areClose(a: Value, b: Value, type: SqlType): boolean {
  if (typeof a !== 'number' || typeof b !== 'number') return a === b;
  if (!Number.isFinite(a) || !Number.isFinite(b)) return Object.is(a, b);
  const rounding = type === REAL ? REAL_ROUNDING : ROUNDING;
  return Math.abs(a - b) <= rounding * Math.max(1, Math.abs(a), Math.abs(b));
}

const typeNames = (types: readonly SqlType[]): string => types.map(({ name }) => name).join();

/** Reads the columns of one result from `first` on. */
class Columns {
  private readonly first: number;
  private readonly types: readonly SqlType[];
  private readonly doubles: readonly number[];

  constructor(types: readonly SqlType[], first: number) {
    this.first = first;
    this.types = types;
    this.doubles = types.flatMap((type, i) => (type.floatDigits ? [first + i] : []));
  }

  /** Equal for rows that are equal but for the values of their doubles. */
  key(row: Row): string {
    const cells = this.types.map((type, i) => {
      const value = row[this.first + i];
      return type.floatDigits && value !== null ? 0 : value;
    });
    return rowKey(cells, this.types);
  }

  /** Puts rows with one key in the order of their doubles, so that close ones line up. */
  byDoubles(rows: readonly Row[], indexes: number[]): number[] {
    if (this.doubles.length === 0) return indexes;
    const rounded = (index: number, position: number): number =>
      Number(Number(rows[index][position]).toPrecision(9));
    return indexes.sort((a, b) =>
      this.doubles.reduce((order, at) => order || rounded(a, at) - rounded(b, at) || 0, 0),
    );
  }

  differences(a: Row, other: Columns, b: Row): number[] {
    return this.types.flatMap((type, i) => {
      const [x, y] = [a[this.first + i], b[this.first + i]];
      const same = type.floatDigits
        ? areClose(x, y, type)
        : valueKey(x, type)?.toString() === valueKey(y, other.types[i])?.toString();
      return same ? [] : [i];
    });
  }
}

interface Matching {
  readonly pairs: Pair[];
  readonly left: number[];
  readonly right: number[];
}

class Differ {
  private readonly left: readonly Row[];
  private readonly right: readonly Row[];
  private readonly leftColumns: Columns;
  private readonly rightColumns: Columns;

  constructor(left: Answer, right: Answer) {
    this.left = left.rows;
    this.right = right.rows;
    this.leftColumns = new Columns(left.types, 0);
    this.rightColumns = new Columns(right.types, 0);
  }

  differences([left, right]: Pair): number[] {
    return this.leftColumns.differences(this.left[left], this.rightColumns, this.right[right]);
  }

  /** Pairs equal rows, and gives those that are left over on either side. */
  match(left: readonly number[], right: readonly number[]): Matching {
    const lastFirst = this.rightColumns.byDoubles(this.right, [...right]).toReversed();
    const waiting = groupBy(lastFirst, (index) => this.rightColumns.key(this.right[index]));
    const pairs: Pair[] = [];
    const unpaired: number[] = [];
    for (const index of this.leftColumns.byDoubles(this.left, [...left])) {
      const candidates = waiting.get(this.leftColumns.key(this.left[index])) ?? [];
      const nearest = candidates.length - MOST_PAIRED;
      const at = candidates.findLastIndex(
        (other, i) => i < nearest || this.differences([index, other]).length === 0,
      );
      if (at >= 0 && at >= nearest) pairs.push([index, candidates.splice(at, 1)[0]]);
      else unpaired.push(index);
    }
    const ascending = (a: number, b: number): number => a - b;
    const unclaimed = [...waiting.values()].flat();
    return { pairs, left: unpaired.sort(ascending), right: unclaimed.sort(ascending) };
  }

  /** Two rows are one changed row when NULLs came or went, or when most of their cells agree. */
  pairChanged(left: readonly number[], right: readonly number[], width: number): Pair[] {
    const free = right.slice(0, MOST_PAIRED);
    return left.slice(0, MOST_PAIRED).flatMap((index): Pair[] => {
      const cost = (other: number): number => {
        const cells = this.differences([index, other]);
        const onlyNulls = cells.every(
          (i) => this.left[index][i] === null || this.right[other][i] === null,
        );
        return (onlyNulls && cells.length < Math.max(2, width)) || cells.length * 2 < width
          ? cells.length
          : Infinity;
      };
      const costs = free.map(cost);
      const least = Math.min(...costs);
      return least === Infinity ? [] : [[index, free.splice(costs.indexOf(least), 1)[0]]];
    });
  }
}

const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from }, (_, i) => from + i);

/** Where each run of rows that tie under the ORDER BY starts, and where the last one ends. */
export function tieBounds({ rows, types, orderTypes }: Answer): number[] {
  const order = new Columns(orderTypes, types.length);
  const starts = range(0, rows.length).filter(
    (i) => i === 0 || order.differences(rows[i - 1], order, rows[i]).length > 0,
  );
  return [...starts, rows.length];
}

/** Among results with the same rows: the pairs in their right place, and those that moved. */
function byOrder(differ: Differ, original: Answer): { placed: Pair[]; moved: Pair[] } {
  const bounds = tieBounds(original);
  const ties = bounds
    .slice(1)
    .map((end, i) => differ.match(range(bounds[i], end), range(bounds[i], end)));
  const strays = differ.match(
    ties.flatMap(({ left }) => left),
    ties.flatMap(({ right }) => right),
  );
  return { placed: ties.flatMap(({ pairs }) => pairs), moved: strays.pairs };
}

/** The usual case, and one that needs no hashing: the very same values in the same order. */
function areIdentical(left: Answer, right: Answer): boolean {
  const { rows, types } = left;
  if (rows.length !== right.rows.length || typeNames(types) !== typeNames(right.types)) {
    return false;
  }
  return rows.every((row, i) => types.every((_, column) => row[column] === right.rows[i][column]));
}

export function diffAnswers(original: Answer, optimized: Answer): ResultDiff {
  if (areIdentical(original, optimized)) {
    const rows = original.rows.map((_, i): DiffRow => ({
      kind: 'same',
      original: i,
      optimized: i,
    }));
    return { rows, missing: 0, extra: 0, changed: 0, moved: 0 };
  }
  const differ = new Differ(original, optimized);
  const all = differ.match(range(0, original.rows.length), range(0, optimized.rows.length));
  const checksOrder = original.orderTypes.length > 0 && all.left.length + all.right.length === 0;
  const { placed, moved } = checksOrder
    ? byOrder(differ, original)
    : { placed: all.pairs, moved: [] };
  const changed = differ.pairChanged(all.left, all.right, original.types.length);

  const rows = original.rows.map((_, index): DiffRow => ({ kind: 'missing', original: index }));
  for (const [left, right] of placed) {
    rows[left] = { kind: 'same', original: left, optimized: right };
  }
  for (const [left, right] of moved) {
    rows[left] = { kind: 'moved', original: left, optimized: right };
  }
  for (const [left, right] of changed) {
    const cells = differ.differences([left, right]);
    rows[left] = { kind: 'changed', original: left, optimized: right, cells };
  }
  const paired = new Set(changed.map(([, right]) => right));
  const extra = all.right.filter((index) => !paired.has(index));
  return {
    rows: rows.concat(extra.map((index) => ({ kind: 'extra', optimized: index }))),
    missing: all.left.length - changed.length,
    extra: extra.length,
    changed: changed.length,
    moved: moved.length,
  };
}

export function isSame({ missing, extra, changed, moved }: ResultDiff): boolean {
  return missing + extra + changed + moved === 0;
}

/** Whether both ran to their end, with the same result. */
export function agree(left: Answer, right: Answer, diff = diffAnswers): boolean {
  if (left.status !== 'ok' || right.status !== 'ok') return false;
  if (left.rows.length !== right.rows.length) return false;
  return areIdentical(left, right) || isSame(diff(left, right));
}
