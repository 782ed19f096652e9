/** Turns the solver's model into the rows of a database. */
import { addTo } from '../base/groups.ts';
import { completed } from '../search/databases.ts';
import { parsed } from '../search/conversions.ts';
import { plainValue } from '../search/samples.ts';
import type { Field, Rows } from '../search/tables.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { Encoder } from './encoder.ts';
import { compareRatios, type Ratio } from './smt/ratio.ts';
import type { Model } from './smt/solver.ts';
import { NO, ratioIn, YES, type Term } from './smt/term.ts';
import type { Rank } from './values/ranking.ts';
import { domainOf, mapTerms, termsOf, type Symbolic } from './values/symbolic.ts';

const PLAIN_VALUES = 26;

interface Slot {
  readonly cell: Symbolic;
  readonly field?: Field;
}

export function plainValues(type: SqlType, count: number): Value[] {
  return Array.from({ length: count }, (_, rank) => plainValue(type, rank) ?? []).flat();
}

/** Texts just above or below a text, the plainest first. */
function textsNear(low: Value | undefined, high: Value | undefined): string[] {
  const [start, end] = [low, high].map((text) =>
    typeof text === 'string' ? Array.from(text) : [],
  );
  const stems = [start, end].flatMap((text) => text.map((_, i) => text.slice(0, i + 1).join('')));
  const endings = Array.from('abzA0 !');
  return ['', ...stems].flatMap((stem) => [stem, ...endings.map((ending) => stem + ending)]);
}

function valueBetween(
  type: SqlType,
  low: Value | undefined,
  above: Rank | undefined,
  fields: readonly Field[],
): Value | undefined {
  const high = above?.values[0];
  const odd = type.oddSamples.map((text) => parsed(text, type));
  const near = type.category === 'text' ? textsNear(low, high) : [];
  return [...plainValues(type, PLAIN_VALUES).sort(type.compare), ...near, ...odd].find(
    (value) =>
      value !== undefined &&
      (low === undefined || type.compare(low, value) < 0) &&
      (high === undefined || type.compare(value, high) < 0) &&
      fields.every(({ fit }) => fit(value) !== undefined),
  );
}

/** Reads the values of one model. Of a ranked type, it makes up those that lie between known ones. */
export class Reading {
  private readonly encoder: Encoder;
  private readonly model: Model;
  private readonly madeUp = new Map<SqlType, Map<Term, Value | undefined>>();

  constructor(encoder: Encoder, model: Model) {
    this.encoder = encoder;
    this.model = model;
    const byType = new Map<SqlType, Slot[]>();
    const supposed = encoder.approximations
      .filter(({ isOpaque }) => isOpaque)
      .flatMap(({ args, result }) => [...args, result]);
    for (const slot of [...slotsOf(encoder, model), ...supposed.map((cell) => ({ cell }))]) {
      const cell = mapTerms({ ...slot.cell, fails: NO }, model);
      if (domainOf(cell.type) === 'ranked' && cell.isNull === NO) {
        addTo(byType, cell.type, { ...slot, cell });
      }
    }
    for (const [type, slots] of byType) this.madeUp.set(type, this.makeUp(type, slots));
  }

  private makeUp(type: SqlType, slots: readonly Slot[]): Map<Term, Value | undefined> {
    const placeOf = (term: Term): Ratio => ratioIn(term) ?? { over: 0n, under: 1n };
    const places = [...new Set(slots.map(({ cell }) => cell.value))].sort((a, b) =>
      compareRatios(placeOf(a), placeOf(b)),
    );
    if (type.isOpaque) return new Map(places.map((place, rank) => [place, plainValue(type, rank)]));
    const values = new Map<Term, Value | undefined>();
    let latest: Value | undefined;
    for (const place of places) {
      const { at, below, above } = this.encoder.constants.rankingOf(type).around(placeOf(place));
      if (at) continue;
      const lows = [latest, below?.values[0]]
        .filter((value) => value !== undefined)
        .sort(type.compare);
      const fields = slots.flatMap(({ cell, field }) =>
        cell.value === place && field ? field : [],
      );
      latest = valueBetween(type, lows.at(-1), above, fields);
      values.set(place, latest);
    }
    return values;
  }

  /** Nothing, where the solver chose what the type does not have. */
  valueOf(symbolic: Symbolic): Value | undefined {
    const cell = mapTerms({ ...symbolic, fails: NO }, this.model);
    if (cell.isNull === YES) return null;
    return this.madeUp.get(cell.type)?.get(cell.value) ?? this.encoder.constants.decode(cell);
  }

  /** By the tables' indexes. */
  rows(): Rows | undefined {
    const { tables } = this.encoder;
    const rows = tables.tables.map((table) =>
      tables
        .own(table)
        .filter(({ present }) => this.model(present) === YES)
        .map((row) =>
          table.fields.map((field) =>
            tables.touched(table).has(field.position)
              ? field.fit(this.valueOf(row.cell(field.position)))
              : fillerFor(field),
          ),
        ),
    );
    if (!rows.every((own) => own.every((row) => row.every((value) => value !== undefined)))) {
      return undefined;
    }
    return tables.tables.map((table) =>
      rows[table.index].map((row) =>
        completed(
          table,
          row.map((value) => value ?? null),
        ),
      ),
    );
  }
}

function fillerFor(field: Field): Value | undefined {
  const samples = [...plainValues(field.type, 1), parsed(field.type.sample(0), field.type), null];
  return samples.map(field.fit).find((value) => value !== undefined);
}

/** The cells that the solver chooses. With a model, only those of the rows that are present. */
export function slotsOf({ tables, parameters }: Encoder, model?: Model): Slot[] {
  const stored = tables.tables.flatMap((table) =>
    tables
      .own(table)
      .filter(({ present }) => model?.(present) !== NO)
      .flatMap((row) =>
        [...tables.touched(table)].map((position) => ({
          cell: row.cell(position),
          field: table.fields[position],
        })),
      ),
  );
  return [...stored, ...[...parameters.keys()].map((cell) => ({ cell }))];
}

/** All that a `Reading` asks of its model. */
export function wantedTerms(encoder: Encoder): Term[] {
  const { tables, approximations } = encoder;
  const cells = [
    ...slotsOf(encoder).map(({ cell }) => cell),
    ...approximations.flatMap(({ args, result }) => [...args, result]),
  ];
  return [
    ...tables.tables.flatMap((table) => tables.own(table).map(({ present }) => present)),
    ...cells.flatMap(termsOf),
  ];
}
