/** A recursive CTE. Up to a bound it is unrolled. For all sizes, like recursions are one table. */
import { outerColumnsOf } from '../../plan/columns.ts';
import type { Recursive, WorkTable } from '../../plan/node.ts';
import type { Encoding, Scope } from '../encoding.ts';
import { OutOfReach } from '../outOfReach.ts';
import { groupsOf } from '../rows/distinct.ts';
import { madeRow } from '../rows/madeRows.ts';
import { countOf } from '../rows/order.ts';
import { again, cellOf, paired, possible, rowWith, some, where, type Row } from '../rows/row.ts';
import { less } from '../smt/arithmetic.ts';
import { and, equal, not } from '../smt/logic.ts';
import { exactly, numberFor, YES } from '../smt/term.ts';
import { choose } from '../values/symbolic.ts';
import { likeRows, rowsAs } from './setOperation.ts';

/** Rounds beyond the bound. One more shows that a path through every row has ended. */
const SPARE_ROUNDS = 1;
/** Rounds that have a row whenever the one before has, as those of a counter are. */
const MOST_CERTAIN_ROUNDS = 100;

/** The present rows in the first `room` places, so that rounds do not multiply their number. */
function packed(
  encoding: Encoding,
  node: Recursive,
  rows: readonly Row[],
  room: number,
): readonly Row[] {
  if (rows.length <= room || rows.every(({ present }) => present === YES)) return rows;
  const count = countOf(encoding, rows);
  encoding.overruns.push({ when: less(exactly(room), count), what: node.name, span: node.span });
  const places = rows.map((_, i) => countOf(encoding, rows.slice(0, i)));
  return Array.from({ length: room }, (_, place) => {
    const cells = node.columns.map((column) =>
      rows.reduceRight(
        (rest, row, i) =>
          choose(and(row.present, equal(places[i], exactly(place))), cellOf(row, column), rest),
        cellOf(rows[0], column),
      ),
    );
    return rowWith(paired(node.columns, cells), less(exactly(place), count));
  });
}

function termRows(encoding: Encoding, node: Recursive, work: readonly Row[], outer: Scope): Row[] {
  encoding.workTables.set(node.iteration, work);
  return rowsAs(encoding, node.term, node.columns, outer);
}

function unrolled(encoding: Encoding, node: Recursive, bound: number, outer: Scope): Row[] {
  const { columns } = node;
  const found: Row[] = [];
  let next = rowsAs(encoding, node.anchor, columns, outer);
  const room = Math.max(next.length, bound ** 2);
  let doubtfulRounds = 0;
  let goesOn = YES;
  for (let round = 0; ; round++) {
    if (!node.all) {
      next = where(groupsOf(encoding, next, columns), (row) =>
        not(some(likeRows(found, row, columns))),
      );
    }
    const work = packed(encoding, node, next, room).map((row) => rowWith(row.cells, row.present));
    if (work.length === 0) return found;
    if (some(work) !== goesOn) doubtfulRounds++;
    goesOn = some(work);
    if (doubtfulRounds > bound + SPARE_ROUNDS || round > MOST_CERTAIN_ROUNDS) {
      encoding.overruns.push({ when: some(work), what: node.name, span: node.span });
      return found;
    }
    possible([...found, ...work]);
    found.push(...work);
    next = termRows(encoding, node, work, outer);
  }
}

/** Recursions are equal if their anchors are, and their terms are on any work table. */
function asTable(encoding: Encoding, node: Recursive, outer: Scope): Row[] {
  const { columns, span } = node;
  if (outerColumnsOf(node).length > 0) {
    throw new OutOfReach('A recursion that reads an outer row has no formula for all sizes.', span);
  }
  const shape = `${node.all} ${columns.map(({ type }) => numberFor(type)).join()}`;
  const work = madeRow(`the work table of ${shape}`, [], columns);
  const parts = [
    rowsAs(encoding, node.anchor, columns, outer),
    termRows(encoding, node, [work], outer),
  ];
  const numbers = parts.map((rows) =>
    numberFor(encoding.twins.firstLike(`recursion ${shape}`, rows)),
  );
  return [madeRow(`recursion ${shape} of ${numbers.join()}`, [], columns)];
}

export function encodeRecursive(encoding: Encoding, node: Recursive, outer: Scope): Row[] {
  const { bound } = encoding;
  return bound === undefined
    ? asTable(encoding, node, outer)
    : unrolled(encoding, node, bound, outer);
}

export function encodeWorkTable(
  encoding: Encoding,
  { columns, iteration, replica }: WorkTable,
): Row[] {
  return again(encoding.workTables.get(iteration) ?? []).map((row) => {
    const cells = [...row.cells.values()].map((cell, i) => {
      if (!replica?.columns.includes(columns[i])) return cell;
      return choose(
        cell.isNull,
        encoding.constants.encode(replica.readNull(cell.type), cell.type),
        cell,
      );
    });
    return { ...row, cells: paired(columns, cells) };
  });
}
