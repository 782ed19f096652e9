/** Makes a failing database small. Every function yields after each database that it tries. */
import { ADOPTIONS, isRowValid, obeys, withoutRows } from './constraints.ts';
import { sizeOf, withGenerated } from './databases.ts';
import { Explorer, type Parts } from './explorer.ts';
import { placeOf, valueAt } from './numberLine.ts';
import type { Field, Row, Rows, Table } from './tables.ts';

export type Work<Result = void> = Generator<void, Result>;

/** Tries at finding a smaller database than one of two rows. A larger one gets many more. */
const PATIENCE = 30;
const MOST_TRIES = 900;
const HALVINGS = 20;

/** The best database so far, which gives way to any other that still fails. */
export class Witness {
  readonly tables: readonly Table[];
  rows: Rows;
  private readonly stillFails: (rows: Rows) => boolean;

  constructor(tables: readonly Table[], rows: Rows, stillFails: (rows: Rows) => boolean) {
    this.tables = tables;
    this.rows = rows;
    this.stillFails = stillFails;
  }

  *offer(offered: Rows): Work<boolean> {
    if (offered === this.rows) return false;
    const rows = withGenerated(this.tables, offered, this.rows);
    if (!obeys(this.tables, rows, this.rows)) return false;
    const fails = this.stillFails(rows);
    if (fails) this.rows = rows;
    yield;
    return fails;
  }
}

function* removeRange(witness: Witness, table: Table, start: number, count: number): Work<boolean> {
  const range = [start, start + count] as const;
  for (const adopt of table.referrers.length > 0 ? ADOPTIONS : ADOPTIONS.slice(0, 1)) {
    if (yield* witness.offer(withoutRows(witness.rows, table, range, adopt))) return true;
  }
  return false;
}

/** Takes out halves, then quarters and so on, until no row can go. */
export function* removeRows(witness: Witness): Work {
  let before: number;
  do {
    before = sizeOf(witness.rows);
    const longest = Math.max(1, ...witness.rows.map((rows) => rows.length));
    for (let count = 2 ** Math.ceil(Math.log2(longest)); count >= 1; count /= 2) {
      for (const table of witness.tables.toReversed()) {
        if (count >= 2 * witness.rows[table.index].length) continue;
        for (let start = 0; start < witness.rows[table.index].length;) {
          if (!(yield* removeRange(witness, table, start, count))) start += count;
        }
      }
    }
  } while (sizeOf(witness.rows) < before);
}

/** The other rows, with as much of one row's amount added to each as its CHECKs allow. */
function spreadOver(rows: readonly Row[], gone: Row, field: Field): Row[] {
  const { table, position, type } = field;
  let left = gone[position] === null ? 0 : placeOf(gone[position], type);
  return rows.map((row) => {
    if (row[position] === null) return row;
    const place = placeOf(row[position], type);
    let grown = row;
    let taken = 0;
    for (let share = left, halvings = 0; share !== 0 && halvings < HALVINGS; halvings++) {
      const value = field.fit(valueAt(place + taken + share, type));
      if (value !== undefined && isRowValid(table, row.with(position, value))) {
        grown = row.with(position, value);
        taken = placeOf(value, type) - place;
        if (halvings === 0) break;
      }
      share /= 2;
    }
    left -= taken;
    return grown;
  });
}

/** Where a sum matters, a row can go if the others take over its part. */
export function* mergeRows(witness: Witness, fields: readonly Field[]): Work {
  for (const field of fields.filter(({ type }) => type.category === 'number')) {
    const { table } = field;
    for (let at = witness.rows[table.index].length - 1; at > 0; at--) {
      const gone = witness.rows[table.index].at(at);
      if (!gone) continue;
      const rest = withoutRows(witness.rows, table, [at, at + 1], ADOPTIONS[1]);
      yield* witness.offer(rest.with(table.index, spreadOver(rest[table.index], gone, field)));
    }
  }
}

/** A row that cannot go as things are may go once other values have changed. */
export function* seekSmaller(witness: Witness, parts: Parts): Work {
  for (let size = Infinity; sizeOf(witness.rows) < size && sizeOf(witness.rows) > 1;) {
    size = sizeOf(witness.rows);
    const explorer = new Explorer(parts, witness.rows);
    const patience = Math.min(MOST_TRIES, PATIENCE * (size - 1) ** 2);
    for (let tries = 0; tries < patience && sizeOf(witness.rows) === size; tries++) {
      const rows = explorer.propose();
      if (rows && explorer.examine(rows).difference) yield* witness.offer(rows);
      else yield;
    }
    if (sizeOf(witness.rows) < size) yield* removeRows(witness);
  }
}
