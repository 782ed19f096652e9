/** How each flavour writes a value in its expected results. */
import { unlessFailing } from '../../base/error.ts';
import type { ResultColumn } from '../../database/report.ts';
import type { Cell } from '../../types/type.ts';
import { resolveTypeName } from '../../types/typeNames.ts';
import { runnerText, type Flavour } from './runnerText.ts';

const NUMBER = /^-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const FRACTIONAL_TYPE = /^(?:numeric|double|real)/;

/** A value of our result, with what says how a runner would write it. */
export interface Found {
  readonly cell: Cell;
  readonly column: ResultColumn;
  /** The column's letter in the record's header. */
  readonly letter: string;
}

/** The original form, as SQLite's runner prints, sorts and hashes it. */
export function toClassicText({ cell, column, letter }: Found): string {
  if (cell === null) return 'NULL';
  if (cell === '') return '(empty)';
  const text = column.type === 'boolean' ? (cell === 't' ? '1' : '0') : cell;
  if (!NUMBER.test(text) || column.type === 'text') return text.replace(/[^ -~]/gu, '@');
  if (letter === 'R') return Number(text).toFixed(3);
  return letter === 'I' ? text.replace(/\.\d*$/, '').replace(/^-0$/, '0') : text;
}

export function toPlainText({ cell, column }: Found): string {
  if (cell === null) return 'NULL';
  if (cell === '') return '(empty)';
  return column.type === 'boolean' ? String(cell === 't') : cell;
}

/** Nothing for a type that only the setup knows. */
export function toRunnerText(
  cell: string,
  { column }: Found,
  flavour: Flavour,
): string | undefined {
  return unlessFailing(() => {
    const name = column.type.replace('[]', '');
    const { declared } = resolveTypeName({
      name,
      args: [],
      dimensions: Number(name !== column.type),
    });
    return runnerText(declared.parse(cell), declared, flavour);
  });
}

function isSameNumber(actual: string, expected: string): boolean {
  if (!NUMBER.test(actual) || !NUMBER.test(expected)) return false;
  const decimals = /\.(\d+)$/.exec(expected)?.[1].length ?? 0;
  // With three decimals or more, the expected value is taken to have been rounded. With fewer,
  // it may be DataFusion's twelve without their trailing zeros.
  const rounding = 0.5 * 10 ** -(decimals >= 3 ? decimals : 12);
  // It cuts a decimal's quotient off.
  if (decimals >= 3 && actual.startsWith(expected)) return true;
  return Math.abs(Number(actual) - Number(expected)) <= rounding + 1e-12 * Math.abs(Number(actual));
}

/** A pattern that JavaScript cannot read neither matches nor fails to. */
function matchesPattern(text: string, pattern: string): boolean | undefined {
  try {
    return new RegExp(`^(?:${pattern})$`, 's').test(text);
  } catch {
    return undefined;
  }
}

/** Whether `expected` is how any of the three runners would write the cell. */
export function matchesCell(found: Found, expected: string): boolean {
  const { cell } = found;
  if (expected === toPlainText(found)) return true;
  if (cell === null) return false;
  const { type } = found.column;
  const pattern = /^<(!?)REGEX>:(.*)$/s.exec(expected);
  if (pattern !== null) return matchesPattern(cell, pattern[2]) === (pattern[1] === '');
  if (type === 'boolean') {
    return (cell === 't' ? /^(?:1|t|true)$/i : /^(?:0|f|false)$/i).test(expected);
  }
  const flavours = ['datafusion', 'duckdb'] as const;
  if (flavours.some((flavour) => expected === toRunnerText(cell, found, flavour))) {
    return true;
  }
  // DataFusion keeps a date plus an interval a date, and gives no zone to a truncated date.
  if (type.startsWith('timestamp')) {
    const local = cell.replace('+00', '');
    return [local, local.replace(' 00:00:00', ''), local.replace(' ', 'T')].includes(expected);
  }
  if (FRACTIONAL_TYPE.test(type)) return isSameNumber(cell, expected);
  return type !== 'text' && expected.replace(/\.0+$/, '') === cell;
}
