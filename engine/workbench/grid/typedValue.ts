/** Reads numbers and dates as people write them. It never guesses between two readings. */
import { SqlError } from '../../base/error.ts';
import { formattedDate } from '../../import/tables/dates.ts';
import type { Convention } from '../../import/tables/model.ts';
import { formattedNumber, plainNumber, undecorated } from '../../import/tables/numbers.ts';
import { quote } from '../../import/tables/reading.ts';
import { isWholeNumber } from '../../types/integer.ts';
import type { SqlType } from '../../types/type.ts';

/** A date whose first two numbers are a day and a month in some order, and the time after it. */
const YEAR_LAST = /^(\d\d?[-/.]\d\d?[-/.](\d{4}|\d\d))(?!\d),?(.*)$/;

/** Gives SQL's spelling. What it cannot read is left as it is, for the type to judge. */
export function readTyped(text: string, type: SqlType, known: readonly Convention[]): string {
  if (type.category === 'number') return readNumber(text.trim(), type, known);
  return type.category === 'moment' ? readDate(text.trim(), known) : text;
}

/** The one that is known to hold, or else both. */
function possible<Each extends Convention>(both: Each[], known: readonly Convention[]): Each[] {
  const held = both.filter((each) => known.includes(each));
  return held.length > 0 ? held : both;
}

function onlyReading(
  text: string,
  readings: readonly (string | undefined)[],
  advice: string,
): string | undefined {
  const [first, second] = new Set(readings.filter((reading) => reading !== undefined));
  if (second === undefined) return first;
  throw new SqlError('runtime', `${quote(text)} may be ${first} or ${second}. ${advice}`);
}

function readNumber(text: string, type: SqlType, known: readonly Convention[]): string {
  const bare = undecorated(text);
  const plain = plainNumber(bare);
  const hasComma = known.includes(',') && !known.includes('.');
  if (plain !== undefined && !hasComma) return plain;
  // The grid shows a decimal point, so that is a reading under any convention.
  const readings = [plain, ...possible(['.', ','], known).map((it) => formattedNumber(bare, it))];
  const whole = readings.filter((reading) => !reading?.includes('.'));
  const fitting = isWholeNumber(type.base) && whole.some(Boolean) ? whole : readings;
  const advice = `Write it with a decimal ${hasComma ? 'comma' : 'point'}, and no mark between thousands.`;
  return onlyReading(text, fitting, advice) ?? text;
}

function readDate(text: string, known: readonly Convention[]): string {
  const match = YEAR_LAST.exec(text);
  if (!match) return formattedDate(text, 'day') ?? text;
  const [, date, year, time] = match;
  const orders = possible(['day', 'month'], known);
  // Where nothing is known, 24-02-01 may start with its year too.
  if (orders.length > 1 && year.length === 2) return text;
  const readings = orders.map((order) => formattedDate(date, order));
  const reading = onlyReading(date, readings, 'Write it as YYYY-MM-DD.');
  if (reading !== undefined) return reading + time;
  const how = orders.length === 1 ? ` when read ${orders[0]} first, as this table's dates are` : '';
  throw new SqlError('runtime', `${quote(date)} is not a date${how}.`);
}
