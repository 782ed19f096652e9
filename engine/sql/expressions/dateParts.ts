/** Date parts that are written bare, as in `dateadd(day, 1, d)`, where they would read as columns. */
import { wordSet } from '../keywords.ts';
import type { Expression } from '../syntax.ts';

/** From the finest to the coarsest. */
const PARTS = [
  ...wordSet(`
    nanosecond microsecond millisecond second minute hour day dayofweek dayofweekiso dayofyear dow
    doy weekday week weekiso isoweek month quarter year isoyear decade century millennium epoch
    epoch_second epoch_millisecond epoch_microsecond epoch_nanosecond
  `),
];

const ABBREVIATIONS = wordSet(
  'ns us ms s ss sec mi min n h hh hr d dd dw dy w wk ww m mm mon q qq qtr y yy yyyy yr',
);

/** The positions where each function may have its part, the likelier first. */
const PLACES = new Map(
  Object.entries({
    'dateadd datediff timeadd timediff timestampadd timestampdiff date_add': { 3: [0] },
    'datepart datename datetrunc date_part': { 2: [0] },
    'date_diff datetime_diff time_diff timestamp_diff': { 3: [2, 0] },
    'date_trunc datetime_trunc time_trunc timestamp_trunc': { 2: [0, 1], 3: [1] },
    last_day: { 2: [1] },
  }).flatMap(([names, places]) =>
    [...wordSet(names)].map((name): [string, Partial<Record<number, number[]>>] => [name, places]),
  ),
);

/** BigQuery also has `WEEK(MONDAY)`. */
function partOf(arg: Expression, isOnlyPlace: boolean): string | undefined {
  if (arg.kind === 'call' && arg.name.text === 'week' && arg.args.at(0)?.kind === 'name') {
    const [day] = arg.args;
    const text = day.kind === 'name' ? day.parts[0].text : '';
    return /^(?:sun|mon|tues|wednes|thurs|fri|satur)day$/.test(text) ? `week(${text})` : undefined;
  }
  if (arg.kind !== 'name' || arg.parts.length > 1) return undefined;
  const { text } = arg.parts[0];
  if (isOnlyPlace && ABBREVIATIONS.has(text)) return text;
  return PARTS.find((part) => text === part || text === `${part}s`);
}

export function withDatePart(name: string, args: Expression[]): Expression[] {
  const places = PLACES.get(name)?.[args.length] ?? [];
  // In `date_trunc('month', day)` the part is given already, and `day` is a column.
  const isGiven = (arg: Expression): boolean =>
    arg.kind === 'string' && /^[a-z_]+$/i.test(arg.value);
  if (places.some((place) => isGiven(args[place]))) return args;
  const found = places.flatMap((place) => {
    const value = partOf(args[place], places.length === 1);
    return value === undefined ? [] : [{ place, value }];
  });
  // Nobody cuts a column called month down to the day.
  const coarseness = ({ value }: { value: string }): number => PARTS.indexOf(value.split('(')[0]);
  if (name.endsWith('trunc')) found.sort((a, b) => coarseness(b) - coarseness(a));
  if (found.length === 0) return args;
  const [{ place, value }] = found;
  return args.with(place, { kind: 'string', value, span: args[place].span });
}
