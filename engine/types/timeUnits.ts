const SPELLINGS = {
  microsecond: 'microseconds us usec usecs usecond useconds',
  millisecond: 'milliseconds ms msec msecs msecond mseconds',
  second: 'seconds s sec secs',
  minute: 'minutes m min mins',
  hour: 'hours h hr hrs',
  day: 'days d',
  week: 'weeks w',
  month: 'months mon mons',
  quarter: 'quarters qtr',
  year: 'years y yr yrs',
  decade: 'decades dec decs',
  century: 'centuries c cent',
  millennium: 'millennia mil mils',
} as const;

export type TimeUnit = keyof typeof SPELLINGS;

const UNITS = new Map(
  Object.entries(SPELLINGS).flatMap(([unit, others]) =>
    [unit, ...others.split(' ')].map((word) => [word, unit as TimeUnit] as const),
  ),
);

export function findTimeUnit(word: string): TimeUnit | undefined {
  return UNITS.get(word.toLowerCase());
}

/** Each unit's size, in the part of an interval that holds it. */
export const UNIT_SIZES: Record<TimeUnit, readonly [number, 'months' | 'days' | 'micros']> = {
  microsecond: [1, 'micros'],
  millisecond: [1_000, 'micros'],
  second: [1_000_000, 'micros'],
  minute: [60_000_000, 'micros'],
  hour: [3_600_000_000, 'micros'],
  day: [1, 'days'],
  week: [7, 'days'],
  month: [1, 'months'],
  quarter: [3, 'months'],
  year: [12, 'months'],
  decade: [120, 'months'],
  century: [1_200, 'months'],
  millennium: [12_000, 'months'],
};

/** Short forms that SQL Server, Snowflake and Redshift share. They disagree on `m`, `w` and `y`. */
const SHORT_FORMS = new Map(
  Object.entries({
    yy: 'y',
    yyyy: 'y',
    qq: 'qtr',
    q: 'qtr',
    mm: 'mon',
    wk: 'w',
    dd: 'd',
    hh: 'h',
    mi: 'm',
    ss: 's',
  }),
);

/** A unit of `dateadd` and its kin, where every engine that has the word means the same by it. */
export function findPortableUnit(word: string): TimeUnit | undefined {
  const unit = /^[mwy]$/i.test(word)
    ? undefined
    : findTimeUnit(SHORT_FORMS.get(word.toLowerCase()) ?? word);
  return unit === 'decade' || unit === 'century' || unit === 'millennium' ? undefined : unit;
}
