/** The everyday conversions of SQLite's `printf`. */
import { refuse } from '../../base/failures.ts';
import { checkTextLength } from '../../types/text.ts';
import { asInteger, asReal, asText, type Stored } from './values.ts';

const CONVERSION = /%([-+ 0,]*)(\d*)(?:\.(\d+))?l{0,2}(.?)/gs;

/** Beyond these, SQLite's digits are not those of the real's exact value. */
const MOST_DIGITS = 16;

interface Conversion {
  readonly written: string;
  readonly flags: string;
  readonly width: number;
  readonly precision?: number;
  readonly letter: string;
}

function unsupported({ written }: Conversion): never {
  return refuse(`The conversion ${written} of SQLite's printf is not supported.`);
}

function signed(digits: string, isNegative: boolean, conversion: Conversion): string {
  const { flags, width } = conversion;
  if (flags.includes('0') && /[-,]/.test(flags)) unsupported(conversion);
  const sign = isNegative ? '-' : (/[+ ](?!.*[+ ])/.exec(flags)?.[0] ?? '');
  const grouped = flags.includes(',')
    ? digits.replace(/^\d+/, (whole) => BigInt(whole).toLocaleString('en-US'))
    : digits;
  return sign + grouped.padStart(flags.includes('0') ? width - sign.length : 0, '0');
}

function converted(value: Stored | null, conversion: Conversion): string {
  const { letter, precision, width } = conversion;
  if (letter === 'd' || letter === 'i') {
    const whole = asInteger(value ?? 0n);
    const digits = String(whole < 0n ? -whole : whole).padStart(precision ?? 0, '0');
    return signed(digits, whole < 0n, conversion);
  }
  if (letter === 'f' && (precision ?? 0) <= MOST_DIGITS) {
    const real = asReal(value ?? 0);
    const digits = Math.abs(real).toFixed(precision ?? 6);
    const isExact = /^[\d.]+$/.test(digits) && digits.length <= MOST_DIGITS + 1;
    return isExact ? signed(digits, real < 0, conversion) : unsupported(conversion);
  }
  const text = asText(value ?? '');
  // Widths count bytes.
  const isMeasured = (width > 0 || precision !== undefined) && /\P{ASCII}/u.test(text);
  return letter === 's' && !isMeasured ? text.slice(0, precision) : unsupported(conversion);
}

export function printf(format: string, values: readonly (Stored | null)[]): string {
  let next = 0;
  const fill = (
    written: string,
    flags: string,
    size: string,
    places: string | undefined,
    letter: string,
  ): string => {
    if (written === '%%') return '%';
    const [width, precision] = [Number(size), places === undefined ? undefined : Number(places)];
    checkTextLength(Math.max(width, precision ?? 0));
    const text = converted(values.at(next++) ?? null, { written, flags, width, precision, letter });
    return flags.includes('-') ? text.padEnd(width) : text.padStart(width);
  };
  return format.replace(CONVERSION, fill);
}
