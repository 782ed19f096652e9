/** Compares the answers of two queries, neither of which is the right one. */
import { commonType, findCast } from '../types/casts.ts';
import { DOUBLE, NUMERIC, TEXT } from '../types/index.ts';
import { Numeric } from '../types/numeric.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { Answer } from './answer.ts';
import { diffAnswers, tieBounds, type DiffRow, type ResultDiff } from './diff.ts';

/** A decimal with this many places comes of a division, whose last digits depend on its route. */
const ROUNDED_SCALE = 12;

function isRounded({ rows }: Answer, position: number): boolean {
  return rows.some(
    (row) => row[position] instanceof Numeric && row[position].scale >= ROUNDED_SCALE,
  );
}

function converted(answer: Answer, types: readonly SqlType[]): Answer {
  if (types.every((type, i) => type === answer.types[i])) return answer;
  const casts = types.map((type, i) => findCast(answer.types[i], type, 'explicit'));
  const convert = (value: Value, i: number): Value => {
    if (value instanceof Numeric && types[i] === DOUBLE) return value.value.toNumber();
    return value === null ? null : (casts.at(i)?.run(value) ?? value);
  };
  return { ...answer, types, rows: answer.rows.map((row) => row.map(convert)) };
}

/** 1 and 1.00 are the same answer, so each pair of columns is given one type. */
function aligned(left: Answer, right: Answer): [Answer, Answer] {
  const types = left.types.map((type, i): SqlType => {
    const common = commonType([type, right.types[i]]) ?? TEXT;
    const isInexact = common === NUMERIC && (isRounded(left, i) || isRounded(right, i));
    return isInexact ? DOUBLE : common;
  });
  return [converted(left, types), converted(right, types)];
}

/** For each row, the number of its run of ties. */
function tieNumbers(answer: Answer): number[] {
  const bounds = tieBounds(answer);
  return bounds
    .slice(1)
    .flatMap((end, tie) => Array.from({ length: end - bounds[tie] }, () => tie));
}

/** Whether one order of the rows satisfies both ORDER BYs. `pairs` match equal rows in order. */
function shareAnOrder(left: Answer, right: Answer, pairs: readonly DiffRow[]): boolean {
  const [leftTies, rightTies] = [tieNumbers(left), tieNumbers(right)];
  const ties = pairs
    .map(({ original = 0, optimized = 0 }) => [leftTies[original], rightTies[optimized]])
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return ties.every(([, tie], i) => i === 0 || ties[i - 1][1] <= tie);
}

export function nothingInCommon(left: Answer, right: { rows: readonly unknown[] }): ResultDiff {
  const rows = [
    ...left.rows.map((_, original): DiffRow => ({ kind: 'missing', original })),
    ...right.rows.map((_, optimized): DiffRow => ({ kind: 'extra', optimized })),
  ];
  return { rows, missing: left.rows.length, extra: right.rows.length, changed: 0, moved: 0 };
}

/** Order counts only where both end in ORDER BY, and the ties of either are free. */
export function diffQueries(first: Answer, second: Answer): ResultDiff {
  if (first.types.length !== second.types.length) return nothingInCommon(first, second);
  const [left, right] = aligned(first, second);
  const unordered = diffAnswers({ ...left, orderTypes: [] }, right);
  const checksOrder =
    left.orderTypes.length > 0 &&
    right.orderTypes.length > 0 &&
    unordered.rows.every(({ kind }) => kind === 'same');
  if (!checksOrder || shareAnOrder(left, right, unordered.rows)) return unordered;
  return diffAnswers(left, right);
}
