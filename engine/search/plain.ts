/** Makes the values of a failing database plain, so that what stands out is what matters. */
import { sameColumns } from '../catalog/definition.ts';
import { rowKey } from '../types/keys.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { Clues, Domain } from './clues.ts';
import { carried, moved } from './conversions.ts';
import { isDiscrete, plainerDiscrete } from './discreteValues.ts';
import { isOnLine, placeOf, valueAt } from './numberLine.ts';
import { plainValue } from './samples.ts';
import { removeRows, type Witness, type Work } from './shrink.ts';
import type { Field, Row, Rows } from './tables.ts';

const MOST_ROUNDS = 6;
const PIECE_STEPS = 8;
/** Longer text is only cut at its end. */
const LONGEST_EDITED = 300;
const SPARE_VALUES = 2;
const PLAIN_LETTERS = ['a', 'b', 'c'];

/** The same for 1 and 1.0, which joined columns may hold. */
const cellKey = (value: Value, type: SqlType): string => rowKey([value], [type]);

function withCell(rows: Rows, { table, position }: Field, at: number, value: Value): Rows {
  const own = rows[table.index];
  return rows.with(table.index, own.with(at, own[at].with(position, value)));
}

/** Changes the values of several columns at once. Where `change` gives nothing, a value stays. */
function mapped(
  rows: Rows,
  fields: readonly Field[],
  change: (value: Value, field: Field) => Value | undefined,
): Rows {
  return fields.reduce((sofar, field) => {
    const changeRow = (row: Row): Row => {
      const value = change(row[field.position], field);
      return value === undefined ? row : row.with(field.position, value);
    };
    return sofar.with(field.table.index, sofar[field.table.index].map(changeRow));
  }, rows);
}

/** Ways to turn `old` into `value` wherever it stands, which keep the joins and ties on it. */
function* renamings(
  rows: Rows,
  fields: readonly Field[],
  from: Field,
  old: Value,
  value: Value,
): Generator<Rows> {
  const partners = new Map([[cellKey(old, from.type), value]]);
  if (old !== null) partners.set(cellKey(value, from.type), old);
  const exchange = (held: Value, field: Field): Value | undefined => {
    const partner = partners.get(cellKey(held, field.type));
    return partner === undefined ? undefined : carried(partner, from, field);
  };
  yield mapped(rows, fields, exchange);
  if (old === null && fields.length > 1) yield mapped(rows, [from], exchange);
}

function shorterTexts(text: string): string[] {
  const characters = Array.from(text);
  if (characters.length > LONGEST_EDITED) {
    const cutAway = (halvings: number): string =>
      characters.slice(0, -Math.ceil(characters.length / 2 ** halvings)).join('');
    return Array.from({ length: Math.ceil(Math.log2(characters.length)) }, (_, i) =>
      cutAway(i + 1),
    );
  }
  const cuts = [Math.ceil(characters.length / 2), 1].flatMap((count) =>
    characters.map((_, at) => characters.toSpliced(at, count).join('')),
  );
  const lettered = characters.flatMap((character, at) => {
    const letters = /[a-z]/.test(character)
      ? PLAIN_LETTERS.filter((letter) => letter < character)
      : [...PLAIN_LETTERS, ...(character === 'A' ? [] : ['A'])];
    return letters.map((letter) => characters.with(at, letter).join(''));
  });
  return [...cuts.filter((cut) => cut !== ''), ...lettered];
}

function rounderPlaces(place: number): number[] {
  const digits = [1, 2, 3, 4, 5].map((count) => Number(place.toPrecision(count)));
  return [Math.abs(place), ...digits, Math.floor(place), Math.ceil(place)];
}

/** Values for a cell, plainest first: 1, 2, 3, the queries' constants, then its own made rounder. */
function candidatesFor(field: Field, current: Value, domain: Domain, rows: Rows): Value[] {
  const { type, table } = field;
  const count =
    SPARE_VALUES + new Set(rows[table.index].map((row) => cellKey(row[field.position], type))).size;
  const plain = Array.from({ length: count }, (_, rank) => plainValue(type, rank));
  let others: (Value | undefined)[] = [];
  if (isOnLine(type)) {
    const smallFirst = domain.places.toSorted((a, b) => Math.abs(a) - Math.abs(b));
    const places = [
      ...(type.category === 'moment' ? [] : [0, -1, -2]),
      ...[0, 1, -1].flatMap((step) => smallFirst.map((place) => place + step)),
      ...(current === null ? [] : rounderPlaces(placeOf(current, type))),
    ];
    others = places.map((place) => valueAt(place, type));
  } else if (isDiscrete(type)) {
    others = plainerDiscrete(current, type);
  } else if (type.category === 'text') {
    const isWord = (text: string): boolean => domain.patterns.length === 0 || /^[\w ]*$/.test(text);
    others = [
      ...domain.texts.filter(isWord),
      ...(typeof current === 'string' ? shorterTexts(current) : []),
    ];
  }
  // NULL is the one value that an opaque type is sure to have.
  const fitted = [...(type.isOpaque ? [null] : []), ...plain, ...others]
    .map(field.fit)
    .filter((value) => value !== undefined);
  return [...new Map(fitted.map((value) => [cellKey(value, type), value])).values()];
}

/** Gives whether the cell has changed. */
function* simplifyCell(witness: Witness, domain: Domain, field: Field, at: number): Work<boolean> {
  const column = witness.rows[field.table.index].map((row) => row[field.position]);
  const current = column[at];
  const { fields } = domain;
  const keyOf = (value: Value): string => cellKey(value, field.type);
  // The values of the rows above are settled, and an exchange would unsettle them.
  const settled = new Set(column.slice(0, at).map(keyOf));
  const candidates = candidatesFor(field, current, domain, witness.rows);
  const present = current === null ? presentIn(witness.rows, fields, field) : [];
  const isKey = field.table.keys.some(({ columns }) => sameColumns(columns, [field.position]));
  for (const value of [...candidates, ...present]) {
    if (keyOf(value) === keyOf(current) && !Object.is(current, -0)) return false;
    if (isKey && settled.has(keyOf(value))) continue;
    if (yield* witness.offer(withCell(witness.rows, field, at, value))) return true;
    if (current !== null && settled.has(keyOf(value))) continue;
    for (const renamed of renamings(witness.rows, fields, field, current, value)) {
      if (yield* witness.offer(renamed)) return true;
    }
    if (at > 0 || field !== fields[0] || current === null || !isOnLine(field.type)) continue;
    const amount = placeOf(value, field.type) - placeOf(current, field.type);
    // Moving all the values by one amount keeps the differences between them.
    const shifted = mapped(witness.rows, fields, (held, each) => moved(held, each, amount));
    if (yield* witness.offer(shifted)) return true;
  }
  return false;
}

function presentIn(rows: Rows, fields: readonly Field[], target: Field): Value[] {
  return fields
    .flatMap((from) =>
      rows[from.table.index].map((row) => carried(row[from.position], from, target)),
    )
    .filter((value) => value !== undefined && value !== null);
}

function* sortRows(witness: Witness): Work {
  for (const { index, fields } of witness.tables) {
    const order = (a: Row, b: Row): number =>
      fields.reduce((sofar, { position, type }) => {
        const [x, y] = [a[position], b[position]];
        if (sofar !== 0 || type.isOpaque) return sofar;
        return x === null || y === null
          ? Number(x === null) - Number(y === null)
          : type.compare(x, y);
      }, 0);
    yield* witness.offer(witness.rows.with(index, witness.rows[index].toSorted(order)));
  }
}

/** With `keepsValues`, only the NULLs that do not matter are replaced. */
export function* makePlain(witness: Witness, clues: Clues, keepsValues: boolean): Work {
  let hasChanged = true;
  for (let round = 0; hasChanged && round < MOST_ROUNDS; round++) {
    hasChanged = false;
    if (!keepsValues) yield* sortRows(witness);
    for (const field of witness.tables.flatMap(({ fields }) => fields)) {
      if (field.table.schema.columns[field.position].generated) continue;
      for (const at of witness.rows[field.table.index].keys()) {
        // Text, JSON and arrays get plainer one piece at a time.
        for (let steps = isOnLine(field.type) ? 1 : PIECE_STEPS; steps > 0; steps--) {
          if (keepsValues && witness.rows[field.table.index][at][field.position] !== null) break;
          if (!(yield* simplifyCell(witness, clues.domainOf(field), field, at))) break;
          hasChanged = true;
        }
      }
    }
    yield* removeRows(witness);
  }
  if (!keepsValues) yield* sortRows(witness);
}
