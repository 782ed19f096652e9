import { divisionByZero, fail, invalidInput, outOfRange, quoted } from '../base/failures.ts';
import { FRACTION_STEPS, tidied } from './line.ts';
import { trimInput, zeroPadded } from './text.ts';
import { defineType } from './type.ts';

export const DOUBLE_DIGITS = 15;

const DECIMAL = /^[+-]?(\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** Reads NaN and the infinities, which double precision and numeric spell alike. */
export function readNonFinite(text: string): number | undefined {
  if (/^nan$/i.test(text)) return NaN;
  if (!/^[+-]?inf(inity)?$/i.test(text)) return undefined;
  return text.startsWith('-') ? -Infinity : Infinity;
}

/** `narrow` rounds to the type's own precision. */
export function parseFloating(text: string, type: string, narrow: (x: number) => number): number {
  const trimmed = trimInput(text);
  const match = DECIMAL.exec(trimmed);
  if (match === null) return readNonFinite(trimmed) ?? invalidInput(type, text);
  const value = narrow(Number(trimmed));
  if (!Number.isFinite(value) || (value === 0 && /[1-9]/.test(match[1]))) {
    fail(`The value ${quoted(text)} is out of range for type ${type}.`, 'out-of-range');
  }
  return value;
}

/** Whether `text` lies exactly halfway between `size` and the next double. */
function isHalfway(text: string, size: number): boolean {
  const [mantissa, exponent] = text.split('e');
  const digits = mantissa.replace('.', '');
  const exact = BigInt(digits.padEnd(Number(exponent) + 1, '0'));
  return exact !== BigInt(size) && Number(exact - 1n) !== Number(exact + 1n);
}

/** Unlike JavaScript, PostgreSQL takes no digits that read back only by breaking a tie (1e23). */
function shortestExponential(size: number): string {
  let text = size.toExponential();
  if (size <= Number.MAX_SAFE_INTEGER) return text;
  for (let places = 0; Number(text) !== size || isHalfway(text, size); places++) {
    text = size.toExponential(places);
  }
  return text;
}

function formatDouble(value: number): string {
  if (value === 0) return Object.is(value, -0) ? '-0' : '0';
  const size = Math.abs(value);
  if (!Number.isFinite(size) || (size >= 1e-4 && size < 1e15)) return String(value);
  const text = shortestExponential(size).replace(/\d+$/, (power) => zeroPadded(Number(power), 2));
  return value < 0 ? `-${text}` : text;
}

/** NaN equals itself and is greater than every number. */
export function compareDoubles(a: number, b: number): number {
  if (a < b) return -1;
  if (a > b) return 1;
  return Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

export function roundHalfToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** Finite operands must not give an infinite result. */
export function checkOverflow(result: number, a: number, b = 0): number {
  if (Math.abs(result) !== Infinity || !Number.isFinite(a) || !Number.isFinite(b)) return result;
  return outOfRange('double precision');
}

/** Nor may finite operands other than zero give a product or a power of zero. */
export function checkRange(result: number, a: number, b = 1): number {
  if (result === 0 && a !== 0 && b !== 0 && Number.isFinite(a) && Number.isFinite(b)) {
    outOfRange('double precision');
  }
  return checkOverflow(result, a, b);
}

export function addDoubles(a: number, b: number): number {
  return checkOverflow(a + b, a, b);
}

export function divideDoubles(a: number, b: number): number {
  if (b === 0 && !Number.isNaN(a)) divisionByZero();
  return checkRange(a / b, a, b);
}

export const DOUBLE = defineType<number>({
  name: 'double precision',
  category: 'number',
  floatDigits: DOUBLE_DIGITS,
  equalMeansIdentical: false,
  parse: (text) => parseFloating(text, 'double precision', Number),
  format: formatDouble,
  compare: compareDoubles,
  sample: String,
  line: { steps: FRACTION_STEPS, placeOf: Number, valueAt: tidied },
  oddSamples: ['-0', '0.1', '0.00001', '0.30000000000000004', 'NaN', 'Infinity', '-Infinity'],
});
