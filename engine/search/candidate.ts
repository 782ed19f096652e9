/** A database being changed. Each change brings along what the constraints then ask for. */
import type { Value } from '../types/type.ts';
import { orphanTest, pointedAt } from './constraints.ts';
import { carried } from './conversions.ts';
import { completed } from './databases.ts';
import type { Random } from './random.ts';
import {
  keyOf,
  sourcesOf,
  type Field,
  type ForeignKeyEdge,
  type Row,
  type Rows,
  type Table,
} from './tables.ts';
import type { ValueChooser } from './values.ts';

const REPAIRS = 24;
/** Foreign keys may go round in a circle. */
const DEEPEST_PARENT = 8;

/** Repairs are attempts, so the outcome must still be checked with `obeys`. */
export class Candidate {
  rows: Rows;
  private readonly values: ValueChooser;
  private readonly random: Random;

  constructor(rows: Rows, values: ValueChooser, random: Random) {
    this.rows = rows;
    this.values = values;
    this.random = random;
  }

  /** Mostly a child of parents that are there already. */
  newRow(table: Table): Row {
    let row: Row = table.fields.map((field) => this.values.any(field, this.rows));
    for (const edge of table.foreignKeys) {
      const parent = this.random.pickIfAny(this.rows[edge.parent.index]);
      if (parent && this.random.chance(0.6)) row = pointedAt(edge, row, parent);
    }
    return row;
  }

  /** Repairs leave the `fixed` columns alone. Gives the row as it went in, if it did. */
  insert(table: Table, row: Row, fixed: readonly number[] = [], depth = 0): Row | undefined {
    const at = this.rows[table.index].length;
    return this.put(table, at, row, fixed, depth);
  }

  set({ table, position }: Field, at: number, value: Value | undefined): void {
    if (value === undefined) return;
    const old = this.rows[table.index][at];
    const row = this.put(table, at, old.with(position, value), [position], 0);
    if (row) this.follow(table, old, row);
  }

  /** Changes a row without repairs, for changes that keep a CHECK only when made together. */
  replace(table: Table, at: number, row: Row): void {
    this.rows = this.rows.with(table.index, this.rows[table.index].with(at, row));
  }

  private put(
    table: Table,
    at: number,
    wanted: Row,
    fixed: readonly number[],
    depth: number,
  ): Row | undefined {
    const row = this.repaired(table, at, wanted, fixed);
    if (!row) return undefined;
    this.rows = this.rows.with(table.index, this.rows[table.index].toSpliced(at, 1, row));
    if (depth < DEEPEST_PARENT) {
      for (const edge of table.foreignKeys) this.addParent(edge, row, depth);
    }
    return row;
  }

  /** The columns of a constraint that the row breaks. */
  private offence(table: Table, at: number, row: Row): readonly number[] | undefined {
    const check = table.checks.find(({ passes }) => !passes(row));
    if (check) return check.positions;
    return table.uniques.find((unique) => {
      const own = unique.keyOf(row);
      if (own === null) return false;
      return this.rows[table.index].some((other, i) => i !== at && unique.keyOf(other) === own);
    })?.positions;
  }

  private repaired(
    table: Table,
    at: number,
    wanted: Row,
    fixed: readonly number[],
  ): Row | undefined {
    const { values, random, rows } = this;
    let row = wanted;
    for (let attempt = 0; attempt < REPAIRS; attempt++) {
      row = completed(table, row);
      const columns = this.offence(table, at, row);
      if (!columns) return row;
      const free = sourcesOf(table, columns).filter((column) => !fixed.includes(column));
      const position = random.pickIfAny(free);
      if (position === undefined) return undefined;
      const sample = random.pickIfAny(rows[table.index]) ?? values.samples.get(table);
      if (sample && random.chance(0.25)) {
        row = row.map((value, column) => (free.includes(column) ? sample[column] : value));
        continue;
      }
      const field = table.fields[position];
      const value = random.chance(0.5) ? values.unused(field, rows) : undefined;
      row = row.with(position, value ?? values.any(field, rows));
    }
    return undefined;
  }

  private addParent(edge: ForeignKeyEdge, row: Row, depth: number): void {
    const { child, columns, parent, references } = edge;
    if (!orphanTest(edge, this.rows[parent.index])(row)) return;
    const added = [...this.newRow(parent)];
    references.forEach((position, i) => {
      added[position] =
        carried(row[columns[i]], child.fields[columns[i]], parent.fields[position]) ?? null;
    });
    this.insert(parent, added, references, depth + 1);
  }

  /** Children follow a parent whose key has changed. */
  private follow(table: Table, old: Row, row: Row): void {
    for (const edge of table.referrers) {
      const key = keyOf(table, old, edge.references);
      if (key === keyOf(table, row, edge.references)) continue;
      const children = this.rows[edge.child.index].map((child) =>
        keyOf(edge.child, child, edge.columns) === key ? pointedAt(edge, child, row) : child,
      );
      this.rows = this.rows.with(edge.child.index, children);
    }
  }
}
