/** The ways in which one database becomes the next. */
import type { Value } from '../types/type.ts';
import type { Clues } from './clues.ts';
import { ADOPTIONS, pointedAt, withoutRows } from './constraints.ts';
import { Draft } from './candidate.ts';
import type { Gap } from './feedback.ts';
import { isOnLine, placeOf, stepsOf, valueAt } from './numberLine.ts';
import type { Random, Weighted } from './random.ts';
import { keyOf, type Field, type Row, type Rows, type Table } from './tables.ts';
import type { ValueChooser } from './values.ts';

type Mutation = (draft: Draft, gaps: readonly Gap[]) => void;

interface Cell {
  readonly field: Field;
  readonly at: number;
  readonly row: Row;
}

const DEEPEST_FAMILY = 3;

function shifted({ position, type, fit }: Field, row: Row, amount: number): Value | undefined {
  const value = row[position];
  return value === null || !isOnLine(type)
    ? undefined
    : fit(valueAt(placeOf(value, type) + amount, type));
}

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
      [14, (draft) => this.addRow(draft)],
      [14, (draft) => this.copyRow(draft, 1)],
      [4, (draft) => this.copyRow(draft, this.groupSize())],
      [3, (draft) => this.copyGroup(draft)],
      [6, (draft) => (draft.rows = this.withoutARow(draft.rows))],
      [22, (draft) => this.redraw(draft)],
      [12, (draft) => this.nudge(draft)],
      [3, (draft) => this.fillColumn(draft)],
      [3, (draft) => this.swap(draft)],
      [4, (draft) => this.shiftPair(draft)],
      [20, (draft, gaps) => this.closeGap(draft, gaps)],
    ];
  }

  /** A few changes at once, since one alone often shows no progress. */
  mutate(rows: Rows, gaps: readonly Gap[]): Rows {
    const draft = new Draft(rows, this.values, this.random);
    do this.random.weighted(this.mutations)(draft, gaps);
    while (this.random.chance(draft.rows === rows ? 0.9 : 0.45));
    return draft.rows;
  }

  /** A database that owes nothing to the earlier ones. */
  fresh(): Rows {
    const draft = new Draft(
      this.tables.map(() => []),
      this.values,
      this.random,
    );
    const most = 2 + this.random.below(4);
    for (const table of this.tables) {
      for (let left = this.random.below(most); left > 0; left--) {
        draft.insert(table, draft.newRow(table));
      }
    }
    return draft.rows;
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

  private cellAmong(fields: readonly Field[], { rows }: Draft): Cell | undefined {
    const field = this.random.pickIfAny(fields.filter(({ table }) => rows[table.index].length > 0));
    if (!field) return undefined;
    const at = this.random.below(rows[field.table.index].length);
    return { field, at, row: rows[field.table.index][at] };
  }

  private anyCell(draft: Draft): Cell | undefined {
    return this.cellAmong(this.clues.readFields, draft);
  }

  private addRow(draft: Draft): void {
    const table = this.random.pick(this.tables);
    draft.insert(table, draft.newRow(table));
  }

  /** The copies are exact, or differ in one column, or each hang from the one before. */
  private copyRow(draft: Draft, copies: number): void {
    const { random, values } = this;
    const table = random.pick(this.tables);
    let row = random.pickIfAny(draft.rows[table.index]);
    const varied = random.chance(0.6) ? random.pick(table.fields) : undefined;
    const countsUp = random.chance(0.5);
    const stride = varied && random.chance(0.4) ? random.sign() * values.amount(varied) : 0;
    const chain = random.chance(0.3) ? this.chainIn(table) : undefined;
    const hasChildren = random.chance(0.3);
    for (let made = 0; row && made < copies; made++) {
      const original: Row = row;
      if (varied) {
        let next: Value | undefined;
        if (stride) next = shifted(varied, row, stride);
        else if (countsUp) next = values.unused(varied, draft.rows);
        row = row.with(varied.position, next ?? values.any(varied, draft.rows));
      }
      if (chain) row = row.with(chain.from, original[chain.to]);
      row = draft.insert(table, row, chain && [chain.from]);
      if (row && hasChildren && !chain) this.copyChildren(draft, table, original, row, 0);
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

  private copyChildren(draft: Draft, table: Table, original: Row, copy: Row, depth: number): void {
    if (depth === DEEPEST_FAMILY) return;
    for (const link of table.referrers.filter(({ child }) => child !== table)) {
      const key = keyOf(table, original, link.references);
      for (const child of draft.rows[link.child.index]) {
        if (keyOf(link.child, child, link.columns) !== key) continue;
        const added = draft.insert(link.child, pointedAt(link, child, copy), link.columns);
        if (added) this.copyChildren(draft, link.child, child, added, depth + 1);
      }
    }
  }

  /** The rows that share a value get twins that share another. */
  private copyGroup(draft: Draft): void {
    const cell = this.anyCell(draft);
    const value = cell && this.values.unused(cell.field, draft.rows);
    if (!cell || value === undefined) return;
    const { table, position } = cell.field;
    const key = keyOf(table, cell.row, [position]);
    for (const row of draft.rows[table.index]) {
      if (keyOf(table, row, [position]) === key) {
        draft.insert(table, row.with(position, value), [position]);
      }
    }
  }

  private redraw(draft: Draft): void {
    const cell = this.anyCell(draft);
    if (cell) draft.set(cell.field, cell.at, this.values.any(cell.field, draft.rows));
  }

  private nudge(draft: Draft): void {
    const cell = this.anyCell(draft);
    if (!cell) return;
    const { field, at, row } = cell;
    draft.set(field, at, this.values.near(field, row[field.position]));
  }

  private fillColumn(draft: Draft): void {
    const field = this.anyCell(draft)?.field;
    if (!field) return;
    const value = this.values.any(field, draft.rows);
    draft.rows[field.table.index].forEach((_, at) => draft.set(field, at, value));
  }

  /** Exchanges one column's values between two rows. */
  private swap(draft: Draft): void {
    const one = this.anyCell(draft);
    const other = one && this.cellAmong([one.field], draft);
    if (!one || !other) return;
    const { table, position } = one.field;
    draft.replace(table, one.at, one.row.with(position, other.row[position]));
    draft.replace(table, other.at, other.row.with(position, one.row[position]));
  }

  /** Moves two cells at once, which keeps their sum or their difference. */
  private shiftPair(draft: Draft): void {
    const { random } = this;
    const one = this.anyCell(draft);
    const other = one && this.cellAmong(this.clues.domainOf(one.field).fields, draft);
    if (!one || !other) return;
    const steps = Math.floor(2 ** (random.fraction() * random.pick([2, 9])));
    const amount = random.sign() * steps * random.pick(stepsOf(one.field.declared));
    for (const [{ field, at }, by] of [
      [one, amount],
      [other, random.sign() * amount],
    ] as const) {
      const row = draft.rows[field.table.index][at];
      const value = shifted(field, row, by);
      if (value !== undefined) draft.replace(field.table, at, row.with(field.position, value));
    }
  }

  /** Moves a cell by as much as a comparison that it feeds was off. */
  private closeGap(draft: Draft, gaps: readonly Gap[]): void {
    const { random } = this;
    const gap = random.pickIfAny(gaps);
    const cell = gap && this.cellAmong(gap.fields, draft);
    if (!gap || !cell) return;
    const { field, at } = cell;
    if (typeof gap.amount === 'string') {
      if (field.type.category === 'text') draft.set(field, at, field.fit(gap.amount));
      return;
    }
    // The cell may have been multiplied, divided or averaged on its way to the comparison.
    const rowCount = draft.rows[field.table.index].length;
    const other = random.pick(field.table.fields);
    const factor = random.pick([
      2,
      rowCount,
      random.pickIfAny(this.clues.domainOf(field).amounts) ?? 2,
      other.type.category === 'number' ? placeOf(cell.row[other.position], other.type) : 2,
    ]);
    const scale = random.pick([1, 1, factor, 1 / factor]);
    const beyond = random.chance(0.25) ? random.sign() * random.pick(stepsOf(field.declared)) : 0;
    draft.set(field, at, shifted(field, cell.row, random.sign() * gap.amount * scale + beyond));
  }
}
