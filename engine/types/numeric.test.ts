/** Short values are computed as scaled integers, and must not be told from those of decimal.js. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AGGREGATES } from '../functions/aggregates.ts';
import { exactDecimal } from './exactDecimal.ts';
import { Numeric, NUMERIC } from './numeric.ts';

const digits = (most: number) =>
  fc.string({ unit: fc.constantFrom('0', '9', '9', '1', '5'), maxLength: most, size: 'max' });

const text = fc
  .tuple(fc.constantFrom('', '-'), digits(17), digits(17))
  .map(([sign, whole, fraction]) => `${sign}${whole || 0}.${fraction}`);

const short = (written: string) => NUMERIC.parse(written);
const long = (written: string) =>
  Numeric.exactly(exactDecimal(written), written.split('.')[1].length);

const SETTINGS = { seed: 1, numRuns: 2000 };

test('arithmetic, order, keys and text', () => {
  const outcomes = (a: Numeric, b: Numeric) => [
    ...[a, a.plus(b), a.minus(b), a.times(b), a.negated(), a.fittedTo(30, 3)].map(String),
    a.compare(b) + 0,
    a.key,
    a.times(b).key,
  ];
  const property = fc.property(text, text, (a, b) => {
    expect(outcomes(short(a), short(b))).toEqual(outcomes(long(a), long(b)));
  });
  fc.assert(property, SETTINGS);
});

test('sums, also of merged parts', () => {
  const sum = AGGREGATES.find(({ name, params }) => name === 'sum' && params[0] === NUMERIC)!;
  const property = fc.property(fc.array(text, { minLength: 1 }), fc.nat(9), (texts, cut) => {
    const [first, later] = [sum.start(), sum.start()];
    texts.forEach((each, i) => (i < cut ? first : later).add(short(each), null));
    first.merge!(later);
    const expected = texts.map(long).reduce((a, b) => a.plus(b));
    expect(NUMERIC.format(first.result() as Numeric)).toBe(String(expected));
  });
  fc.assert(property, SETTINGS);
});
