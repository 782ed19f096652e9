/** Numbers as databases print them and as spreadsheets format them. */
import type { ImportType } from './model.ts';

export type DecimalMark = '.' | ',';

const PLAIN = /^[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?|inf(?:inity)?)$|^nan$/i;
const GROUPED: Record<DecimalMark, RegExp> = {
  '.': /^[-+]?(?:[1-9]\d{0,2}([, '’])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/,
  ',': /^[-+]?[1-9]\d{0,2}([. '’])\d{3}(?:\1\d{3})*(?:,\d+)?$/,
};
const DIGITS_OF_A_DOUBLE = 17;

export function plainNumber(text: string): string | undefined {
  return PLAIN.test(text) ? text : undefined;
}

/** Gives the number in SQL's spelling, or undefined if it is none under this decimal mark. */
export function formattedNumber(written: string, mark: DecimalMark): string | undefined {
  if (PLAIN.test(written) && (mark === '.' || !written.includes('.'))) return written;
  const text = written
    .replace(/[\u00A0\u2009\u202F]/g, ' ')
    .replace(/^[−–]/, '-')
    .replace(/[－．０-９]/g, (wide) => wide.normalize('NFKC'));
  if (GROUPED[mark].test(text)) {
    const [whole, fraction] = text.split(mark);
    return whole.replace(/[^-\d]/g, '') + (fraction === undefined ? '' : `.${fraction}`);
  }
  if (mark === '.') return plainNumber(text);
  return text.includes('.') ? undefined : plainNumber(text.replace(',', '.'));
}

/** Drops a currency or percent sign, and moves an accountant's minus to the front. */
export function undecorated(text: string): string {
  return text
    .replace(/\s*[\p{Sc}%]\s*/u, '')
    .replace(/^\((.*)\)$/, '-$1')
    .replace(/^([^-]+)-$/, '-$1');
}

/** Postcodes, phone numbers and part numbers, which would be damaged as numbers. */
export function isCode(text: string): boolean {
  return /^[-+]?0\d|^\+\d{7,}$|^\d+[eE]\d+$|^\d+\.$/.test(text);
}

/** The narrowest type that holds every one of these plain numbers exactly. */
export function numberType(numbers: readonly string[]): ImportType {
  if (numbers.some((text) => /[a-z]/i.test(text))) {
    const digits = (text: string): number => text.replace(/e.*|\D/gi, '').replace(/^0+/, '').length;
    const fits = (text: string): boolean =>
      digits(text) <= DIGITS_OF_A_DOUBLE && !/e[-+]?(?:30[89]|3[1-9]\d|[4-9]\d\d)/i.test(text);
    return numbers.every(fits) ? 'double precision' : 'numeric';
  }
  if (numbers.some((text) => text.includes('.'))) return 'numeric';
  const fitIn = (bits: number): boolean =>
    numbers.every((text) => text.length < 10 || BigInt.asIntN(bits, BigInt(text)) === BigInt(text));
  if (fitIn(32)) return 'integer';
  return fitIn(64) ? 'bigint' : 'numeric';
}
