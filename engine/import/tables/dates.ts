/** Dates and times as databases print them and as spreadsheets format them. */
import { dateOf, daysInMonth } from '../../types/calendar.ts';
import { formatDate, MONTH_NAMES } from '../../types/dateText.ts';
import { zeroPadded } from '../../types/text.ts';

export type DateOrder = 'day' | 'month';

const ISO =
  /^(\d{4})-(\d\d)-(\d\d)(?:[ T](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,6}0*)?)?)?$/;
const TIME =
  /(?:,? +|T)(\d\d?):(\d\d)(:\d\d(?:\.\d{1,6})?)?(?:\s?([ap])m)?(?:Z|\+00(?::?00)?| UTC)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_AND_NAME = /^(\d\d?)\.?[- ]([a-z]{3,9})\.?[- ](\d{4}|\d\d)$/i;
const NAME_AND_DAY = /^([a-z]{3,9})\.? (\d\d?),? (\d{4})$/i;
/** As in spreadsheets, 29 is 2029 and 30 is 1930. */
const CENTURY_PIVOT = 30;

export function isoDate(text: string): string | undefined {
  const match = ISO.exec(text);
  const exists = match && isDay(Number(match[1]), Number(match[2]), Number(match[3]));
  return exists ? text : undefined;
}

/** Gives an ISO date or timestamp, or undefined if the text is none in this order. */
export function formattedDate(text: string, order: DateOrder): string | undefined {
  const time = TIME.exec(text);
  const parts = dateParts(text.slice(0, time?.index), order);
  const date = parts && calendarDate(...parts);
  if (!date || !time) return date;
  const [, hours, minutes, seconds = ':00', half] = time;
  const isValid = Number(hours) <= (half ? 12 : 23) && minutes < '60' && seconds < ':60';
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  return isValid ? `${date} ${zeroPadded(hour, 2)}:${minutes}${seconds}` : undefined;
}

/** A spreadsheet's count of days. It is only right from March 1900, which is day 61. */
export function serialDate(text: string): string | undefined {
  const isSerial = /^\d{2,5}$/.test(text) && Number(text) > 60;
  return isSerial ? formatDate(dateOf(1899, 12, 30) + Number(text)) : undefined;
}

function dateParts(
  text: string,
  order: DateOrder,
): [year: string, month: number, day: number] | undefined {
  let match = YEAR_FIRST.exec(text);
  if (match) return [match[1], Number(match[3]), Number(match[4])];
  match = YEAR_LAST.exec(text);
  if (match) {
    const [, first, separator, second, year] = match;
    const isVersionNumber = separator === '.' && year.length === 2 && text.length < 8;
    if (isVersionNumber) return undefined;
    return order === 'day'
      ? [year, Number(second), Number(first)]
      : [year, Number(first), Number(second)];
  }
  match = DAY_AND_NAME.exec(text);
  if (match) return [match[3], monthNamed(match[2]), Number(match[1])];
  match = NAME_AND_DAY.exec(text);
  return match ? [match[3], monthNamed(match[1]), Number(match[2])] : undefined;
}

function monthNamed(name: string): number {
  return MONTH_NAMES.findIndex((month) => month.toLowerCase().startsWith(name.toLowerCase())) + 1;
}

function isDay(year: number, month: number, day: number): boolean {
  if (year < 1 || month < 1 || month > 12 || day < 1) return false;
  return day <= 28 || day <= daysInMonth(year, month);
}

function calendarDate(yearText: string, month: number, day: number): string | undefined {
  let year = Number(yearText);
  if (yearText.length === 2) year += year < CENTURY_PIVOT ? 2000 : 1900;
  return isDay(year, month, day) ? formatDate(dateOf(year, month, day)) : undefined;
}
