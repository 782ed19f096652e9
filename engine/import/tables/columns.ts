/** Turns cells of text into typed columns, in PostgreSQL's text output. */
import { unlessFailing } from '../../base/error.ts';
import { addTo } from '../../base/groups.ts';
import type { Cell } from '../../types/type.ts';
import { typeNamed } from '../../types/typeNames.ts';
import {
  chooseNotation,
  conventionUsed,
  findMisfit,
  guessNotations,
  notationsFor,
  typeOfValues,
  type Notation,
} from './guessType.ts';
import { nameColumns } from './header.ts';
import type { ImportedTable, ImportType, RawTable } from './model.ts';
import { chooseTextNulls, nullSpelling, type Spellings } from './nulls.ts';
import { listOf, quote, type Reading } from './reading.ts';

interface RawColumn {
  readonly index: number;
  readonly name: string;
  /** The trimmed cells that cannot be NULL. */
  readonly values: readonly string[];
  /** For each row, how it spells NULL if it may be one. */
  readonly spellings: readonly (string | undefined)[];
  /** The type that the user chose or the shell printed. */
  readonly given?: ImportType;
  /** Empty for text. */
  readonly notations: readonly Notation[];
}

export function readColumns(table: RawTable, reading: Reading): ImportedTable {
  const columns = nameColumns(table.header, reading).map((name, index) =>
    survey(table, name, index, reading),
  );
  const texts = columns.filter(({ notations }) => notations.length === 0);
  const others = columns.filter(({ notations }) => notations.length > 0);
  const textNulls = chooseTextNulls(table, spellingsIn(texts), spellingsIn(others), reading);
  const trims = askToTrim(table, texts, reading);
  const habits = new Set(
    others
      .filter(({ notations }) => notations.length === 1)
      .map(({ notations }) => notations[0].assumes),
  );

  const typed = columns.map((column) => {
    const notation = chooseNotation(column, habits, table, reading);
    if (!notation) {
      return { type: 'text' as const, cells: textCells(table, column, textNulls, trims, reading) };
    }
    reading.conventions.set(column.index, conventionUsed(notation, column.values));
    const type = column.given ?? typeOfValues(notation, column.values);
    if (type === 'integer' && !table.fromDatabase && !column.given) {
      warnOfSerialDates(column, reading);
    }
    return { type, cells: typedCells(table, column, notation, type, reading) };
  });
  return {
    columns: typed.map(({ type, cells }, index) => ({
      name: columns[index].name,
      type,
      nullable: cells.includes(null),
    })),
    rows: table.rows.map((_, row) => typed.map(({ cells }) => cells[row])),
  };
}

function survey(table: RawTable, name: string, index: number, reading: Reading): RawColumn {
  const spellings = table.rows.map(({ cells, quoted }) =>
    nullSpelling(table, cells[index], quoted?.[index] ?? false),
  );
  const values = table.rows
    .filter((_, row) => spellings[row] === undefined)
    .map(({ cells }) => cells[index].trim());
  const given = reading.choices.types?.get(index) ?? table.types?.[index];
  const notations = given ? notationsFor(given, values) : guessNotations(values, table);
  if (notations.length > 0) return { index, name, values, spellings, given, notations };
  // Where only some values have quotes, those are text whatever they spell.
  const isText = (row: number): boolean => {
    const { quoted } = table.rows[row];
    return quoted !== undefined && quoted[index] && quoted.includes(false);
  };
  const unquoted = spellings.map((spelling, row) => (isText(row) ? undefined : spelling));
  return { index, name, values, spellings: unquoted, given, notations };
}

function spellingsIn(columns: readonly RawColumn[]): Spellings {
  const found: Spellings = new Map();
  for (const { name, spellings } of columns) {
    for (const spelling of new Set(spellings)) {
      if (spelling !== undefined) addTo(found, spelling, name);
    }
  }
  return found;
}

function askToTrim(table: RawTable, texts: readonly RawColumn[], reading: Reading): boolean {
  const padded = texts.filter(({ index }) =>
    table.rows.some(
      ({ cells, quoted }) => !quoted?.[index] && cells[index] !== cells[index].trim(),
    ),
  );
  if (padded.length === 0) return false;
  const names = padded.map(({ name }) => quote(name));
  const answer = reading.ask({
    id: 'spaces',
    label: 'Spaces around text',
    doubt: `Some values in ${listOf('column', names)} start or end with a space, which counts in comparisons.`,
    options: { keep: 'kept', trim: 'removed' },
    guess: 'keep',
  });
  return answer === 'trim';
}

function warnOfSerialDates({ name, values }: RawColumn, reading: Reading): void {
  const isNamedAsDate = /date|day$|born|birth|_(at|on)$/i.test(name);
  if (!isNamedAsDate || !values.every((text) => /^[1-5]\d{4}$/.test(text))) return;
  reading.warn(
    `Column ${quote(name)} was read as numbers, but may hold a spreadsheet's serial dates.`,
  );
}

function textCells(
  table: RawTable,
  { index, name, values, spellings, given }: RawColumn,
  nulls: ReadonlySet<string>,
  trims: boolean,
  reading: Reading,
): Cell[] {
  const misfit = given ? undefined : findMisfit(values);
  if (misfit) {
    const line = table.rows.find(({ cells }) => cells[index].trim() === misfit.value)?.line;
    reading.warn(
      `Column ${quote(name)} stays text, since ${quote(misfit.value)} in line ${line} ${misfit.reason}.`,
    );
  }
  return table.rows.map(({ cells }, row) => {
    const text = trims ? cells[index].trim() : cells[index];
    const spelling = spellings[row];
    return spelling !== undefined && nulls.has(spelling) && (spelling !== '' || text === '')
      ? null
      : text;
  });
}

function typedCells(
  table: RawTable,
  column: RawColumn,
  notation: Notation,
  type: ImportType,
  reading: Reading,
): Cell[] {
  const toCell = cellParser(type);
  let isReported = false;
  return table.rows.map(({ line, cells }, row) => {
    const written = cells[column.index].trim();
    if (column.spellings[row] !== undefined || written === '') return null;
    const plain = notation.read(written) ?? (table.types ? written : undefined);
    const cell = plain === undefined ? undefined : toCell(plain);
    if (cell === undefined) {
      throw reading.errorAt(
        line,
        `has ${quote(written)} in column ${quote(column.name)}, which does not fit the type ${type}.`,
      );
    }
    if (!isReported && plain !== written) {
      reading.warn(
        `Read ${quote(written)} in column ${quote(column.name)} as ${cell}, and the others likewise.`,
      );
      isReported = true;
    }
    return cell;
  });
}

/** Most values are already written as PostgreSQL prints them, and big files gain from that. */
const PRINTED_ALIKE: Partial<Record<ImportType, RegExp>> = {
  integer: /^[1-9]\d{0,8}$/,
  numeric: /^-?[1-9]\d{0,30}(?:\.\d{1,30})?$/,
  date: /^\d{4}-\d\d-\d\d$/,
};

/** Gives undefined for a value that the type cannot hold without loss. */
export function cellParser(type: ImportType): (text: string) => Cell | undefined {
  const { parse, format } = typeNamed(type);
  const isWhole = type === 'integer' || type === 'bigint';
  return (text) => {
    if (PRINTED_ALIKE[type]?.test(text)) return text;
    if (type === 'date' && /[ T].*[1-9]/.test(text)) return undefined;
    const plain = isWhole ? text.replace(/\.0*$/, '') : text;
    return unlessFailing(() => format(parse(plain)));
  };
}
