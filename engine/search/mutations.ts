/** The ways in which one database becomes the next. */
import type { Value } from '../types/type.ts';
import type { Clues } from './clues.ts';
import { ADOPTIONS, pointedAt, withoutRows } from './constraints.ts';
import { Candidate } from './candidate.ts';
import { moved } from './conversions.ts';
import type { Gap } from './feedback.ts';
import { placeOf, stepsOf } from './numberLine.ts';
import type { Random, Weighted } from './random.ts';
import { keyOf, type Field, type Row, type Rows, type Table } from './tables.ts';
import type { ValueChooser } from './values.ts';

type Mutation = (candidate: Candidate, gaps: readonly Gap[]) => void;

interface Cell {
  readonly field: Field;
  readonly at: number;
  readonly row: Row;
}

const DEEPEST_FAMILY = 3;

export class Mutator {
  private readonly tables: readonly Table[];
  private readonly clues: Clues;
  private readonly random: Random;
  private readonly values: ValueChooser;
  private readonly mutations: Weighted<Mutation>;

  constructor(tables: readonly Table[], clues: Clues, values: ValueChooser, random: Random) {
    this.tables = tables;
    this.clues = clues;
    this.random = random;
    this.values = values;
    this.mutations = [
      [14, (candidate) => this.addRow(candidate)],
      [14, (candidate) => this.copyRow(candidate, 1)],
      [4, (candidate) => this.copyRow(candidate, this.groupSize())],
      [3, (candidate) => this.copyGroup(candidate)],
      [6, (candidate) => (candidate.rows = this.withoutARow(candidate.rows))],
      [22, (candidate) => this.redraw(candidate)],
      [12, (candidate) => this.nudge(candidate)],
      [3, (candidate) => this.fillColumn(candidate)],
      [3, (candidate) => this.swap(candidate)],
      [4, (candidate) => this.shiftPair(candidate)],
      [20, (candidate, gaps) => this.closeGap(candidate, gaps)],
    ];
  }

  /** A few changes at once, since one alone often shows no progress. */
  mutate(rows: Rows, gaps: readonly Gap[]): Rows {
    const candidate = new Candidate(rows, this.values, this.random);
    do this.random.weighted(this.mutations)(candidate, gaps);
    while (this.random.chance(candidate.rows === rows ? 0.9 : 0.45));
    return candidate.rows;
  }

  /** A database that owes nothing to the earlier ones. */
  fresh(empty: Rows): Rows {
    const candidate = new Candidate(empty, this.values, this.random);
    const most = 2 + this.random.below(4);
    for (const table of this.tables) {
      for (let left = this.random.below(most); left > 0; left--) {
        candidate.insert(table, candidate.newRow(table));
      }
    }
    return candidate.rows;
  }

  withoutARow(rows: Rows): Rows {
    const table = this.random.pickIfAny(this.tables.filter(({ index }) => rows[index].length > 0));
    if (!table) return rows;
    const at = this.random.below(rows[table.index].length);
    return withoutRows(rows, table, [at, at + 1], this.random.pick(ADOPTIONS));
  }

  private groupSize(): number {
    const { random } = this;
    const size = random.chance(0.7) ? random.pickIfAny(this.clues.groupSizes) : undefined;
    return size === undefined ? 2 + random.below(4) : size + 1 - random.below(4);
  }

  private cellAmong(fields: readonly Field[], { rows }: Candidate): Cell | undefined {
    const field = this.random.pickIfAny(fields.filter(({ table }) => rows[table.index].length > 0));
    if (!field) return undefined;
    const at = this.random.below(rows[field.table.index].length);
    return { field, at, row: rows[field.table.index][at] };
  }

  private anyCell(candidate: Candidate): Cell | undefined {
    return this.cellAmong(this.clues.readFields, candidate);
  }

  private addRow(candidate: Candidate): void {
    const table = this.random.pick(this.tables);
    candidate.insert(table, candidate.newRow(table));
  }

  /** The copies are exact, or differ in one column, or each hang from the one before. */
  private copyRow(candidate: Candidate, copies: number): void {
    const { random, values } = this;
    const table = random.pick(this.tables);
    let row = random.pickIfAny(candidate.rows[table.index]);
    const varied = random.chance(0.6) ? random.pick(table.fields) : undefined;
    const countsUp = random.chance(0.5);
    const stride = varied && random.chance(0.4) ? random.sign() * values.amount(varied) : 0;
    const chain = random.chance(0.3) ? this.chainIn(table) : undefined;
    const hasChildren = random.chance(0.3);
    for (let made = 0; row && made < copies; made++) {
      const original: Row = row;
      if (varied) {
        let next: Value | undefined;
        if (stride) next = moved(row[varied.position], varied, stride);
        else if (countsUp) next = values.unused(varied, candidate.rows);
        row = row.with(varied.position, next ?? values.any(varied, candidate.rows));
      }
      if (chain) row = row.with(chain.from, original[chain.to]);
      row = candidate.insert(table, row, chain && [chain.from]);
      if (row && hasChildren && !chain) this.copyChildren(candidate, table, original, row, 0);
    }
  }

  /** Two columns of a table that are joined to each other, as an edge's ends are. */
  private chainIn(table: Table): { from: number; to: number } | undefined {
    const from = this.random.pick(table.fields);
    const isPartner = (field: Field): boolean =>
      field !== from && field.table === table && field.type === from.type;
    const to = this.random.pickIfAny(this.clues.domainOf(from).fields.filter(isPartner));
    const isSameShape = to?.declared === from.declared;
    return isSameShape ? { from: from.position, to: to.position } : undefined;
  }

  private copyChildren(
    candidate: Candidate,
    table: Table,
    original: Row,
    copy: Row,
    depth: number,
  ): void {
    if (depth === DEEPEST_FAMILY) return;
    for (const edge of table.referrers.filter(({ child }) => child !== table)) {
      const key = keyOf(table, original, edge.references);
      for (const child of candidate.rows[edge.child.index]) {
        if (keyOf(edge.child, child, edge.columns) !== key) continue;
        const added = candidate.insert(edge.child, pointedAt(edge, child, copy), edge.columns);
        if (added) this.copyChildren(candidate, edge.child, child, added, depth + 1);
      }
    }
  }

  /** The rows that share a value get twins that share another. */
  private copyGroup(candidate: Candidate): void {
    const cell = this.anyCell(candidate);
    const value = cell && this.values.unused(cell.field, candidate.rows);
    if (!cell || value === undefined) return;
    const { table, position } = cell.field;
    const key = keyOf(table, cell.row, [position]);
    for (const row of candidate.rows[table.index]) {
      if (keyOf(table, row, [position]) === key) {
        candidate.insert(table, row.with(position, value), [position]);
      }
    }
  }

  private redraw(candidate: Candidate): void {
    const cell = this.anyCell(candidate);
    if (cell) candidate.set(cell.field, cell.at, this.values.any(cell.field, candidate.rows));
  }

  private nudge(candidate: Candidate): void {
    const cell = this.anyCell(candidate);
    if (!cell) return;
    const { field, at, row } = cell;
    candidate.set(field, at, this.values.near(field, row[field.position]));
  }

  private fillColumn(candidate: Candidate): void {
    const field = this.anyCell(candidate)?.field;
    if (!field) return;
    const value = this.values.any(field, candidate.rows);
    candidate.rows[field.table.index].forEach((_, at) => candidate.set(field, at, value));
  }

  /** Exchanges one column's values between two rows. */
  private swap(candidate: Candidate): void {
    const one = this.anyCell(candidate);
    const other = one && this.cellAmong([one.field], candidate);
    if (!one || !other) return;
    const { table, position } = one.field;
    candidate.replace(table, one.at, one.row.with(position, other.row[position]));
    candidate.replace(table, other.at, other.row.with(position, one.row[position]));
  }

  /** Moves two cells at once, which keeps their sum or their difference. */
  private shiftPair(candidate: Candidate): void {
    const { random } = this;
    const one = this.anyCell(candidate);
    const other = one && this.cellAmong(this.clues.domainOf(one.field).fields, candidate);
    if (!one || !other) return;
    const steps = Math.floor(2 ** (random.fraction() * random.pick([2, 9])));
    const amount = random.sign() * steps * random.pick(stepsOf(one.field.declared));
    for (const [{ field, at }, by] of [
      [one, amount],
      [other, random.sign() * amount],
    ] as const) {
      const row = candidate.rows[field.table.index][at];
      const value = moved(row[field.position], field, by);
      if (value !== undefined) candidate.replace(field.table, at, row.with(field.position, value));
    }
  }

  /** Moves a cell by as much as a comparison that it feeds was off. */
  private closeGap(candidate: Candidate, gaps: readonly Gap[]): void {
    const { random } = this;
    const gap = random.pickIfAny(gaps);
    const cell = gap && this.cellAmong(gap.fields, candidate);
    if (!gap || !cell) return;
    const { field, at } = cell;
    if (typeof gap.amount === 'string') {
      if (field.type.category === 'text') candidate.set(field, at, field.fit(gap.amount));
      return;
    }
    // The cell may have been multiplied, divided or averaged on its way to the comparison.
    const rowCount = candidate.rows[field.table.index].length;
    const other = random.pick(field.table.fields);
    const factor = random.pick([
      2,
      rowCount,
      random.pickIfAny(this.clues.domainOf(field).amounts) ?? 2,
      other.type.category === 'number' ? placeOf(cell.row[other.position], other.type) : 2,
    ]);
    const scale = random.pick([1, 1, factor, 1 / factor]);
    const beyond = random.chance(0.25) ? random.sign() * random.pick(stepsOf(field.declared)) : 0;
    const amount = random.sign() * gap.amount * scale + beyond;
    candidate.set(field, at, moved(cell.row[field.position], field, amount));
  }
}
