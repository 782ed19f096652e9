/** Finds the type of a column and the way in which its values are written. */
import { formattedDate, isoDate, serialDate } from './dates.ts';
import type { Convention, ImportType, RawTable } from './model.ts';
import { formattedNumber, isCode, numberType, plainNumber, undecorated } from './numbers.ts';
import { quote, type Reading } from './reading.ts';

type Family = 'boolean' | 'number' | 'date';

/** One way to write values. `read` gives SQL's spelling, or undefined for text that is not one. */
export interface Notation {
  readonly family: Family;
  /** What it takes for granted, as an answer to the question about its family. */
  readonly assumes?: Convention;
  readonly read: (text: string) => string | undefined;
}

const FAMILIES: Record<ImportType, Family | undefined> = {
  boolean: 'boolean',
  integer: 'number',
  bigint: 'number',
  numeric: 'number',
  'double precision': 'number',
  date: 'date',
  timestamp: 'date',
  text: undefined,
};

const PLAIN: readonly Notation[] = [
  {
    family: 'boolean',
    read: (text) => (/^[tf]$/.test(text) || /^(true|false)$/i.test(text) ? text : undefined),
  },
  { family: 'number', assumes: '.', read: plainNumber },
  { family: 'date', read: isoDate },
];

const FORMATTED: readonly Notation[] = [
  PLAIN[0],
  { family: 'number', assumes: '.', read: (text) => formattedNumber(text, '.') },
  { family: 'number', assumes: ',', read: (text) => formattedNumber(text, ',') },
  { family: 'date', assumes: 'day', read: (text) => isoDate(text) ?? formattedDate(text, 'day') },
  {
    family: 'date',
    assumes: 'month',
    read: (text) => isoDate(text) ?? formattedDate(text, 'month'),
  },
];

/** For a type that the user asked for, which makes `$5` a number and `yes` a boolean. */
const LENIENT: readonly Notation[] = FORMATTED.map((notation) => {
  if (notation.family === 'boolean') return { ...notation, read: (text) => text };
  if (notation.family === 'date') {
    return { ...notation, read: (text) => notation.read(text) ?? serialDate(text) };
  }
  return { ...notation, read: (text) => notation.read(undecorated(text)) };
});

function readsAll({ family, read }: Notation, values: readonly string[]): boolean {
  return values.every((text) => read(text) !== undefined && !(family === 'number' && isCode(text)));
}

/** The notations that read every value. With none, the column is text. */
export function guessNotations(values: readonly string[], table: RawTable): Notation[] {
  if (values.length === 0) return [];
  const fitting = (table.fromDatabase ? PLAIN : FORMATTED).filter((notation) =>
    readsAll(notation, values),
  );
  // A column of nothing but "Nan" or "inf" is more likely words.
  return fitting.filter(
    ({ family }) => family !== 'number' || values.some((text) => /[\d０-９]/.test(text)),
  );
}

/** The notations of a type that read the most values. */
export function notationsFor(type: ImportType, values: readonly string[]): Notation[] {
  const notations = LENIENT.filter(({ family }) => family === FAMILIES[type]);
  const counts = notations.map(
    ({ read }) => values.filter((text) => read(text) !== undefined).length,
  );
  return notations.filter((_, index) => counts[index] === Math.max(...counts));
}

export function typeOfValues({ family, read }: Notation, values: readonly string[]): ImportType {
  if (family === 'boolean') return 'boolean';
  const plain = values.map((text) => read(text) ?? text);
  if (family === 'number') return numberType(plain);
  return plain.some((text) => text.includes(':')) ? 'timestamp' : 'date';
}

/** Chooses between two notations that both read a column. `habits` are those of other columns. */
export function chooseNotation(
  column: { name: string; values: readonly string[]; notations: readonly Notation[] },
  habits: ReadonlySet<string | undefined>,
  table: RawTable,
  reading: Reading,
): Notation | undefined {
  const [first, second] = column.notations;
  if (!second) return first;
  const example = column.values.find((text) => first.read(text) !== second.read(text));
  if (example === undefined) return first;
  const isNumber = first.family === 'number';
  const habitual = [first, second].filter(({ assumes }) => habits.has(assumes));
  const pointIsDecimal = table.fromDatabase || table.delimiter === ',';
  if (isNumber && pointIsDecimal && example.includes('.') && !habits.has(',')) return first;

  const isContinental = table.delimiter === ';' || habits.has(',');
  const usesSecond = isNumber ? isContinental : !isContinental && /^\d\/|\/\d\//.test(example);
  const answer = reading.ask({
    id: first.family,
    label: isNumber ? 'Decimal mark' : 'Dates',
    doubt: `${quote(example)} in column ${quote(column.name)} may be ${first.read(example)} or ${second.read(example)}.`,
    options: {
      first: isNumber ? 'point' : 'day first',
      second: isNumber ? 'comma' : 'month first',
    },
    guess: (habitual.length === 1 ? habitual[0] === second : usesSecond) ? 'second' : 'first',
  });
  return answer === 'first' ? first : second;
}

/** The notation's convention, if some value needed it. Plain SQL values show none. */
export function conventionUsed(
  { family, assumes }: Notation,
  values: readonly string[],
): Convention | undefined {
  const [first, second] = LENIENT.filter((other) => other.family === family);
  const needsIt = (text: string): boolean =>
    plainNumber(text) === undefined && first.read(text) !== second.read(text);
  const groupsByPoints = assumes === ',' && values.some((text) => text.includes('.'));
  return assumes && (groupsByPoints || values.some(needsIt)) ? assumes : undefined;
}

/** Says why a column that looks like numbers or dates stays text. */
export function findMisfit(
  values: readonly string[],
): { value: string; reason: string } | undefined {
  const sample = values.slice(0, 1000);
  for (const notation of FORMATTED.slice(1)) {
    const fits = (text: string): boolean => notation.read(text) !== undefined;
    const count = sample.filter(fits).length;
    if (count < 2 || count <= sample.length / 2) continue;
    const value = values.find((text) => !fits(text));
    if (value !== undefined) {
      return { value, reason: `is not a ${notation.family} like the others` };
    }
    const code = notation.family === 'number' ? values.find(isCode) : undefined;
    if (code !== undefined) return { value: code, reason: 'would change as a number' };
    const formatted = values.find((text) => notation.read(text) !== text);
    const reason = `is not how a database prints a ${notation.family}`;
    return formatted === undefined ? undefined : { value: formatted, reason };
  }
  const hasUnit = (text: string): boolean =>
    /^\p{Sc}? ?-?\p{Sc}?\d[\d., ]*(?:[\p{Sc}%]| \p{L}{1,3})?$/u.test(text);
  const value = sample.every(hasUnit) ? sample.find((text) => /[^-\d., ]/.test(text)) : undefined;
  return value === undefined ? undefined : { value, reason: 'has a unit' };
}
