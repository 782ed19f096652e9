/** How DuckDB writes values as text. */
import type { ArrayValue } from '../../types/array.ts';
import { BOOLEAN, DOUBLE, INTERVAL, REAL, TIME } from '../../types/index.ts';
import type { Interval } from '../../types/intervalValue.ts';
import type { SqlType, Value } from '../../types/type.ts';

function floatText(value: number, type: SqlType): string {
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value > 0 ? 'inf' : '-inf';
  if (Object.is(value, -0)) return '-0.0';
  const shortest = Number(type.format(value));
  const size = Math.abs(shortest);
  if (size !== 0 && (size < 1e-4 || size >= 1e16)) {
    return shortest.toExponential().replace(/(?<=e[+-])\d$/, '0$&');
  }
  return Number.isInteger(shortest) ? `${shortest}.0` : String(shortest);
}

function intervalText({ months, days, micros }: Interval): string {
  const counts = { year: Math.trunc(months / 12), month: months % 12, day: days };
  const parts = Object.entries(counts)
    .filter(([, count]) => count !== 0)
    .map(([unit, count]) => `${count} ${unit}${Math.abs(count) === 1 ? '' : 's'}`);
  const time = `${micros < 0 ? '-' : ''}${TIME.format(Math.abs(micros))}`;
  return (micros !== 0 || parts.length === 0 ? [...parts, time] : parts).join(' ');
}

/** Nothing, for the types whose text we do not imitate. */
export function textOf(type: SqlType): ((value: Value) => string) | undefined {
  if (type === BOOLEAN) return String;
  if (type === DOUBLE || type === REAL) return (value) => floatText(value as number, type);
  if (type === INTERVAL) return (value) => intervalText(value as Interval);
  return ['array', 'json', 'bytes'].includes(type.category) ? undefined : type.format;
}

/** Text that could be taken for a part of the list's own syntax is quoted. */
function itemText(text: string, type: SqlType): string {
  const isUnclear = !type.element && /^(?:null)?$|^\s|\s$|[,'"()[\]{}:=]/i.test(text);
  return isUnclear ? `'${text.replace(/['\\]/g, '\\$&')}'` : text;
}

export function resultText(type: SqlType): ((value: Value) => string) | undefined {
  const { element } = type;
  if (!element) return textOf(type);
  const write = resultText(element.base) ?? element.format;
  const writeItem = (item: Value): string =>
    item === null ? 'NULL' : itemText(write(item), element);
  return (list) => `[${(list as ArrayValue).items.map(writeItem).join(', ')}]`;
}
