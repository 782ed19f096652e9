import type { Property } from '../model.ts';

const MILLISECONDS_IN = new Map([
  ['ns', 1e-6],
  ['us', 1e-3],
  ['µs', 1e-3],
  ['ms', 1],
  ['s', 1_000],
  ['m', 60_000],
  ['h', 3_600_000],
]);

/** Undefined for `?`, `NaN` and whatever else is not a plain number. */
export function readNumber(text: string | undefined): number | undefined {
  const number = text?.trim() ? Number(text.replaceAll(',', '')) : NaN;
  return Number.isFinite(number) ? number : undefined;
}

export function readMilliseconds(text: string | undefined): number | undefined {
  const [, amount, unit] = /^([\d.]+) ?(\p{L}+)/u.exec(text ?? '') ?? [];
  const factor = MILLISECONDS_IN.get(unit);
  return factor === undefined ? undefined : Number(amount) * factor;
}

/** Reads `Key: value`, or else gives the whole text as a value. */
export function readProperty(text: string): Property {
  const match = /^([A-Za-z][\w ./-]*):(?: +(.*))?$/s.exec(text);
  return match ? { key: match[1], value: match[2] ?? '' } : { key: '', value: text };
}
