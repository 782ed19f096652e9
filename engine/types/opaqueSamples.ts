/** Values that PostgreSQL takes for some of the types that we do not model. */
import type { SqlType } from './type.ts';

type Sample = (count: number) => string;

const address: Sample = (count) => `10.0.${count >> 8}.${count % 256}`;

const SAMPLES: readonly (readonly [names: RegExp, sample: Sample])[] = [
  [/\[\]$/, () => '{}'],
  [/^(citext|ltree|tsvector|tsquery|name)$/, (count) => `a${count}`],
  [/^(money|oid)$/, String],
  [/^(inet|cidr)$/, address],
  [/^macaddr8?$/, (count) => count.toString(16).padStart(12, '0')],
  [/^xml$/, (count) => `<a>${count}</a>`],
  [/^hstore$/, (count) => `"a"=>"${count}"`],
  [/^point$/, (count) => `(${count},0)`],
  [/^(int4|int8|num)range$/, (count) => `[${count},${count + 1})`],
  [/^(date|ts|tstz)range$/, (count) => `[${2023 + count}-01-01,${2023 + count}-01-02)`],
  [/^(timetz|time with time zone)$/, (count) => `${count % 24}:00:00+00`],
  [/^interval\(\d\)$/, (count) => `${count} days`],
];

/** From rank 0 on. Nothing, where we know of no valid value. */
export function opaqueSample({ base }: SqlType, rank: number): string | undefined {
  return SAMPLES.find(([names]) => names.test(base.name))?.[1](rank + 1);
}
