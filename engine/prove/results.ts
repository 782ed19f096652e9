/** The rows of both plans, made comparable as the judge makes their answers. */
import type { Span } from '../base/error.ts';
import { CONTEST_SIDES, type Contest, type ContestSide } from '../judge/judge.ts';
import type { Column } from '../plan/expression.ts';
import { commonType, findCast } from '../types/casts.ts';
import { BIGINT, TEXT } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import type { Encoder } from './encoder.ts';
import { OutOfReach, withinReach } from './outOfReach.ts';
import type { Place } from './proof.ts';
import { promisedCells, promisedKeys, rankOf } from './rows/order.ts';
import { again, cellsOf, paired, type Row } from './rows/row.ts';
import { numberFor } from './smt/term.ts';
import { encodeCast } from './values/casts.ts';
import { plain, type Symbolic } from './values/symbolic.ts';

export interface Obstacle {
  readonly reason: string;
  readonly place?: Place;
}

export interface Results extends Readonly<Record<ContestSide, readonly Row[]>> {
  /** In which query something that the encoder has noted stands. */
  readonly placeOf: (noted: Readonly<{ span?: Span }>) => Place | undefined;
}

export function comparesOrder({ left, right, leftIs }: Contest): boolean {
  return left.orderedBy.length > 0 && (right.orderedBy.length > 0 || leftIs === 'written');
}

function withCells(row: Row, cells: readonly Symbolic[]): Row {
  const columns = cells.map(({ type }, id): Column => ({ id, name: 'result', type }));
  return { ...row, cells: paired(columns, cells) };
}

function converted(encoder: Encoder, cell: Symbolic, to: SqlType): Symbolic {
  const cast = findCast(cell.type, to, 'explicit');
  if (!cast) throw new OutOfReach(`A ${cell.type.name} cannot be compared with a ${to.name}.`);
  return cell.type === to ? cell : encodeCast(encoder, cell, { from: cell.type, to, cast });
}

export function encodeResults(encoder: Encoder, contest: Contest): Results | Obstacle {
  const { left, right } = contest;
  const types = left.columns.map(
    ({ type }, i) => commonType([type, right.columns.at(i)?.type ?? type]) ?? TEXT,
  );
  const noted = (): object[] => [
    ...encoder.approximations,
    ...encoder.openOrders,
    ...encoder.overruns,
  ];
  const sides = new Map<object, ContestSide | undefined>(noted().map((each) => [each, undefined]));
  const rows: Row[][] = [];
  for (const side of CONTEST_SIDES) {
    const { root, columns } = contest[side];
    const encoded = withinReach(() =>
      encoder.rows(root, { outer: new Map(), needed: new Set(columns) }).map((row) =>
        withCells(
          row,
          cellsOf(row, columns).map((cell, i) => converted(encoder, cell, types[i] ?? cell.type)),
        ),
      ),
    );
    if (encoded instanceof OutOfReach) {
      return { reason: encoded.message, place: encoded.span && { side, span: encoded.span } };
    }
    rows.push(encoded);
    for (const each of noted()) if (!sides.has(each)) sides.set(each, side);
  }
  const placeOf: Results['placeOf'] = (each) => {
    const side = sides.get(each);
    return side && each.span && { side, span: each.span };
  };
  return { left: rows[0], right: rows[1], placeOf };
}

/** Two results are in the same order if each row has as many before it, ties aside. */
export function withRanks(encoder: Encoder, rows: readonly Row[]): Row[] {
  const others = again(rows);
  return rows.map((row) =>
    withCells(row, [...row.cells.values(), plain(BIGINT, rankOf(encoder, row, others))]),
  );
}

/** It is enough, and simpler, that the rows have the same sort keys, where both sort alike. */
export function withSortKeys({ left, right }: Results): readonly Row[][] | undefined {
  const shapes = [...left, ...right].map((row) =>
    promisedKeys(row)
      .map(({ cell, descending, nullsFirst }) => [numberFor(cell.type), descending, nullsFirst])
      .join(),
  );
  if (new Set(shapes).size > 1) return undefined;
  return [left, right].map((rows) =>
    rows.map((row) => withCells(row, [...row.cells.values(), ...promisedCells(row)])),
  );
}
