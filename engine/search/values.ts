/** Chooses values for cells. */
import { dateOf } from '../types/calendar.ts';
import { DOUBLE_DIGITS } from '../types/double.ts';
import { SECOND } from '../types/line.ts';
import { Numeric } from '../types/numeric.ts';
import { valueKey } from '../types/keys.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { Clues, Domain } from './clues.ts';
import { carried, parsed } from './conversions.ts';
import { discreteConstant, discreteNeighbour, isDiscrete } from './discreteValues.ts';
import { isOnLine, placeOf, stepsOf, valueAt } from './numberLine.ts';
import type { Random, Weighted } from './random.ts';
import { FIRST_DAY, plainValue, rareValue } from './samples.ts';
import { anyCharacter, editedText } from './strings.ts';
import type { Field, Row, Rows, Table } from './tables.ts';

const ATTEMPTS = 12;
/** A run that reads an opaque value is refused, so such a column is mostly left NULL. */
const OPAQUE_NULLS = 0.8;

const ODD_TEXTS = ['', '', ' ', 'A', 'a ', ' a', 'ab', '0', '1', '10', '2', '%', '_', 'a,b', 'é'];
const ODD_NUMBERS = [0, 0, 0, -1, -1, -2, 0.5, 1.5, 2.5, -0.5, 10, 100];
const EXTREMES = [2 ** 31 - 1, -(2 ** 31), 2 ** 63, 32_767];
const HUGE = 1e17;
/** In days: an hour, a week, a month, a quarter and a year. */
const CALENDAR_STEPS = [1 / 24, 7, 31, 31, 92, 365];
const ODD_DAYS = [
  dateOf(2023, 1, 1),
  dateOf(2023, 12, 31),
  dateOf(2024, 1, 31),
  dateOf(2024, 2, 29),
  dateOf(2024, 3, 31),
  dateOf(2024, 12, 31),
  FIRST_DAY + 0.5,
  FIRST_DAY + 1 - SECOND / 2,
];

export interface Daring {
  /** Also tries doubles so large that sums of them lose their small terms. */
  readonly cancelsDoubles: boolean;
  /** Also tries the ends of the integers, where `-x` and `x + 1` overflow. */
  readonly triesExtremes: boolean;
  /** Also tries NaN, infinities, long text and long fractions. */
  readonly triesRareValues: boolean;
}

const isDouble = ({ floatDigits }: SqlType): boolean => floatDigits === DOUBLE_DIGITS;

type ValueSource = (field: Field, rows: Rows) => Value | undefined;

export class ValueChooser {
  private readonly clues: Clues;
  private readonly random: Random;
  private readonly sources: Weighted<ValueSource>;
  /** For tables with CHECKs: a row that is known to pass them. */
  readonly samples = new Map<Table, Row>();

  constructor(clues: Clues, random: Random, daring: Daring) {
    const { cancelsDoubles, triesExtremes, triesRareValues } = daring;
    this.clues = clues;
    this.random = random;
    this.sources = [
      [12, () => null],
      [28, (field, rows) => this.present(field, clues.domainOf(field), rows)],
      [3, (field, rows) => this.present(field, clues.familyOf(field.type.category), rows)],
      [8, (field, rows) => this.near(field, this.present(field, clues.domainOf(field), rows))],
      [20, (field) => this.constant(field, clues.domainOf(field))],
      [12, (field) => this.near(field, this.constant(field, clues.domainOf(field)))],
      [2, (field) => this.constant(field, clues.familyOf(field.type.category))],
      [16, ({ type }) => plainValue(type, random.below(3))],
      [6, ({ type }) => this.odd(type, triesExtremes)],
      [cancelsDoubles ? 15 : 0, ({ type }) => (isDouble(type) ? random.sign() * HUGE : undefined)],
      [triesRareValues ? 40 : 0, ({ type }) => rareValue(type, clues.sizes, random)],
    ];
  }

  /** Any value that the column can store. NULL, as a last resort, may be one that it cannot. */
  any(field: Field, rows: Rows): Value {
    if (field.type.isOpaque && !field.notNull && this.random.chance(OPAQUE_NULLS)) return null;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const value = field.fit(this.random.weighted(this.sources)(field, rows));
      if (value !== undefined) return value;
    }
    return field.fit(plainValue(field.type, 0)) ?? field.fit(valueAt(0, field.type)) ?? null;
  }

  /** A neighbour: mostly the very next value, sometimes a leap. */
  near(field: Field, value: Value | undefined): Value | undefined {
    const { random } = this;
    if (value === null || value === undefined) return undefined;
    if (typeof value === 'boolean') return !value;
    const domain = this.clues.domainOf(field);
    if (isDiscrete(field.type)) {
      return field.fit(discreteNeighbour(value, field.type, domain, random));
    }
    const amount = this.amount(field);
    if (typeof value === 'string') {
      const length = amount + random.below(3) - 1;
      return field.fit(editedText(value, random, this.piece(domain), length));
    }
    // 1.5 and 1.50 are equal, yet can be told apart.
    if (value instanceof Numeric && random.chance(0.1)) {
      return field.fit(Numeric.exactly(value.value, value.scale + 1));
    }
    const place = placeOf(value, field.type);
    const step = random.sign() * random.pick(stepsOf(field.declared));
    const moved = random.weighted([
      [12, place + step],
      [5, place + step * Math.ceil(2 ** (random.fraction() * random.pick([3, 6, 12])))],
      [4, place + Math.sign(step) * amount * random.pick([1, 1, 2 + random.below(30)])],
      [1, random.pick([-place, place * 2, place / 2, place * amount, place / amount])],
    ]);
    return field.fit(valueAt(moved, field.type));
  }

  /** A size of step that means something to this column. */
  amount(field: Field): number {
    const { random } = this;
    if (field.type.category === 'moment' && random.chance(0.6)) return random.pick(CALENDAR_STEPS);
    return random.pickIfAny(this.clues.domainOf(field).amounts) ?? 1;
  }

  /** A value just past all that the column holds, as the next id would be. */
  unused(field: Field, rows: Rows): Value | undefined {
    const held = rows[field.table.index].map((row) => row[field.position]);
    const values = held.filter((value) => value !== null);
    const { type } = field;
    if (isDiscrete(type) || type.category === 'time') {
      const taken = new Set(values.map((value) => valueKey(value, type)));
      const plain = Array.from({ length: taken.size + 1 }, (_, rank) => plainValue(type, rank));
      return field.fit(
        plain.find((value) => value !== undefined && !taken.has(valueKey(value, type))),
      );
    }
    if (!isOnLine(type)) return this.near(field, values.at(-1));
    const places = values.map((value) => placeOf(value, field.type));
    return field.fit(valueAt(Math.max(...places) + 1, field.type));
  }

  private present(field: Field, { fields }: Domain, rows: Rows): Value | undefined {
    const from = this.random.pickIfAny(fields);
    const row = from && this.random.pickIfAny(rows[from.table.index]);
    return row && carried(row[from.position], from, field);
  }

  private piece({ texts, patterns }: Domain): string {
    const { random } = this;
    if (patterns.length > 0 && random.chance(0.5)) {
      const piece = random.pick(patterns)(random, () => '');
      return random.chance(0.2) ? piece.toUpperCase() : piece;
    }
    return texts.length > 0 && random.chance(0.4) ? random.pick(texts) : anyCharacter(random);
  }

  private constant({ type }: Field, domain: Domain): Value | undefined {
    const { random } = this;
    if (isOnLine(type)) {
      const [one, other] = [random.pick(domain.places), random.pick(domain.places)];
      const between = one + (other - one) * random.pick([0.5, random.fraction()]);
      return valueAt(random.chance(0.85) ? one : Number(between.toFixed(3)), type);
    }
    if (type.category === 'boolean') return undefined;
    if (isDiscrete(type)) return discreteConstant(type, domain, random);
    if (domain.patterns.length > 0 && random.chance(0.75)) {
      return random.pick(domain.patterns)(random, () => this.piece(domain));
    }
    if (random.chance(0.9)) return random.pickIfAny(domain.texts);
    return 'a'.repeat(1 + random.below(3));
  }

  private odd(type: SqlType, triesExtremes: boolean): Value | undefined {
    const { random } = this;
    if (type.category === 'text') return random.pick(ODD_TEXTS);
    if (type.category === 'moment') return valueAt(random.pick(ODD_DAYS), type);
    if (isDiscrete(type) || type.category === 'time') {
      return parsed(random.pickIfAny(type.oddSamples), type);
    }
    if (isDouble(type)) return random.pick(ODD_NUMBERS);
    return valueAt(
      random.pick(random.chance(0.06) && triesExtremes ? EXTREMES : ODD_NUMBERS),
      type,
    );
  }
}
