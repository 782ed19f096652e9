/** MySQL limits the bytes that a key and a row could take, going by their declared types. */
import type { TableSchema } from '../../catalog/schema.ts';
import type { Storage } from './storage.ts';

const KEY_BYTES = 3072;
const KEY_COLUMNS = 16;
const ROW_BYTES = 65_535;
const BYTES_A_CHARACTER = 4;
/** No other type that we write takes more. It also covers a VARCHAR's length and NULL bit. */
const OTHER_BYTES = 32;
/** Leaves room for rows that the reader adds. */
const ROOMY_WIDTH = 255;

export const MYSQL_COLLATION = 'utf8mb4_0900_bin';

type TextType = Pick<Storage, 'type' | 'text'>;

const LONGTEXT: TextType = { type: 'LONGTEXT', text: undefined };

function varchar(width: number, longest: number): TextType {
  return { type: `VARCHAR(${width})`, text: { width, longest } };
}

/** A VARCHAR where one will do, since MySQL's TEXT cannot be part of a key. */
export function mysqlText(texts: readonly string[]): TextType {
  const longest = texts.reduce((most, text) => Math.max(most, Array.from(text).length), 1);
  if (longest * BYTES_A_CHARACTER > KEY_BYTES) return LONGTEXT;
  return varchar(Math.max(longest, ROOMY_WIDTH), longest);
}

function bytesOf(columns: readonly Storage[]): number {
  return columns.reduce(
    (sum, { text }) => sum + (text ? text.width * BYTES_A_CHARACTER : OTHER_BYTES),
    0,
  );
}

export function fitsMysqlKey(columns: readonly Storage[]): boolean {
  return (
    columns.length <= KEY_COLUMNS &&
    bytesOf(columns) <= KEY_BYTES &&
    columns.every(({ type }) => type !== LONGTEXT.type && type !== 'json')
  );
}

function fitsRow(columns: readonly Storage[]): boolean {
  return bytesOf(columns) + columns.length * OTHER_BYTES <= ROW_BYTES;
}

function narrowed(column: Storage): Storage {
  const { text } = column;
  return text ? { ...column, ...varchar(text.longest, text.longest) } : column;
}

/** Narrows text columns to their values, where a key or the row would else be too wide. */
export function fittedToMysql(table: TableSchema, roomy: readonly Storage[]): Storage[] {
  const keys = [...table.keys, ...table.foreignKeys].map(({ columns }) => columns);
  const crowded = keys.filter((key) => !fitsMysqlKey(key.map((at) => roomy[at]))).flat();
  const isRowCrowded = !fitsRow(roomy);
  const fitted = roomy.map((column, at) =>
    isRowCrowded || crowded.includes(at) ? narrowed(column) : column,
  );
  if (fitsRow(fitted)) return fitted;
  const keyed = new Set(keys.flat());
  return fitted.map((column, at) =>
    column.text && !keyed.has(at) ? { ...column, ...LONGTEXT } : column,
  );
}
