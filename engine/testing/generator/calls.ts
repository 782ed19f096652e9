/** Aggregates and window functions. Where their order matters, it is nearly always fully set. */
import {
  column,
  direction,
  given,
  literal,
  ofKind,
  pickForm,
  type Scope,
  type Term,
} from './scope.ts';
import type { Kind } from './kinds.ts';
import { fill } from './values.ts';

/** PostgreSQL has no min or max for some types, which then go by their text. */
const byText = (kind: Kind): string[] => [`min(($${kind})::text)@::${kind}`];

/** FILTER and OVER go at the `@`, or else at the end. */
const AGGREGATES: Record<Kind, readonly string[]> = {
  int: [
    'count(*)',
    'count(*)',
    'count($int)',
    'count($same)',
    'sum($same)',
    'sum($int)',
    'min($int)',
    'max($int)',
    'sum($same + 1)',
    'sum($same * 2)',
    'count(1)',
  ],
  numeric: ['sum($numeric)', 'round(avg($int)@, 2)', 'max($numeric)', 'round(var_samp($int)@, 2)'],
  float8: ['sum($float8)', 'min($float8)'],
  text: ['min($text)', 'max($text)'],
  boolean: ['bool_and($boolean)', 'bool_or($boolean)'],
  date: ['min($date)', 'max($date)'],
  timestamptz: ['min($timestamptz)', 'max($timestamptz)'],
  time: ['min($time)', 'max($time)'],
  uuid: byText('uuid'),
  real: ['sum($real)', 'max($real)'],
  bpchar: ['min($bpchar)', 'max($bpchar)'],
  bytea: byText('bytea'),
  mood: ['min($mood)', 'max($mood)'],
  jsonb: byText('jsonb'),
  'int[]': byText('int[]'),
};

function withClauses(call: string, clauses: string): string {
  return call.includes('@') ? call.replace('@', () => clauses) : call + clauses;
}

/** An aggregate of outer columns alone would belong to the outer query. */
const ownRows = (scope: Scope): Scope => ({ ...scope, outer: [], queryDepth: 0, depth: 1 });

function plainCall(kind: Kind, scope: Scope): string {
  const own = scope.writer.vocabulary.aggregates?.[kind] ?? [];
  return fill(pickForm([...AGGREGATES[kind], ...own], scope), kind, scope);
}

function filterOf(scope: Scope): string {
  return (
    scope.dice.maybe(
      0.12 * given('FILTER', scope),
      () => ` FILTER (WHERE ${scope.writer.condition(scope)})`,
    ) ?? ''
  );
}

export function aggregate(kind: Kind, outerScope: Scope): Term {
  const scope = ownRows(outerScope);
  const { dice } = scope;
  const plain = (): string => plainCall(kind, scope);
  const ordered = (): string => {
    const text = `${column('text', scope)} || ''`;
    return `string_agg(${text}, ',' ORDER BY ${text}${direction(scope)})`;
  };
  const gathered = (): string => {
    const item = `(${column('int', scope)} % 4)::int`;
    return `array_agg(${item} ORDER BY ${item}${direction(scope)})`;
  };
  const call = dice.oneOf(
    [8, plain],
    [1, () => plain().replace(/^(\w+)\((?!\*|avg|var)/, '$1(DISTINCT ')],
    [kind === 'text' ? 4 * given('string_agg', scope) : 0, ordered],
    [kind === 'int[]' ? 12 : 0, gathered],
  );
  return { name: '', kind, sql: withClauses(call, filterOf(scope)), local: true };
}

function frame(units: readonly string[], scope: Scope): string {
  const { dice } = scope;
  const start = dice.pick(['UNBOUNDED PRECEDING', '1 PRECEDING', 'CURRENT ROW', '2 PRECEDING']);
  const end = dice.pick(['CURRENT ROW', '1 FOLLOWING', 'UNBOUNDED FOLLOWING']);
  const bounds = dice.pick([
    `${start} AND ${end}`,
    `${start} AND ${end}`,
    '2 PRECEDING AND 1 PRECEDING',
    '1 FOLLOWING AND UNBOUNDED FOLLOWING',
  ]);
  const exclude = dice.maybe(
    0.3 * given('EXCLUDE', scope),
    () => ` EXCLUDE ${dice.pick(['CURRENT ROW', 'GROUP', 'TIES'])}`,
  );
  return ` ${dice.pick(units)} BETWEEN ${bounds}${exclude ?? ''}`;
}

/** `partition` is given, so that the query can also select it for a filter to find. */
export function windowCall(kind: Kind, partition: Term | undefined, outerScope: Scope): Term {
  const scope = ownRows(outerScope);
  const { dice, terms } = scope;
  const over = (order: readonly Term[], framing = ''): string => {
    const keys = order.map(({ sql }) => sql + direction(scope)).join(', ');
    const clauses = [partition && `PARTITION BY ${partition.sql}`, keys && `ORDER BY ${keys}`];
    return ` OVER (${clauses.filter(Boolean).join(' ')}${framing})`;
  };
  const oneKey = [dice.pick(ofKind(terms, 'int')) ?? terms[0]];
  const peerUnits = oneKey[0].kind === 'int' ? ['GROUPS', 'RANGE'] : ['GROUPS'];
  const value = (): string => `${column(kind, scope)}::${kind}`;
  const total = (window: string): string =>
    withClauses(plainCall(kind, scope), filterOf(scope) + window);
  const shift = (): string => {
    const rest = dice.maybe(0.5, () => `, ${literal('int', scope)}, ${literal(kind, scope)}`);
    return `${dice.pick(['lag', 'lead'])}(${value()}${rest ?? ''})`;
  };
  const edge = (): string =>
    dice.pick(['first_value($)', 'last_value($)', 'nth_value($, 2)']).replace('$', value());
  const counts = kind === 'int' ? 1 : 0;
  const sql = dice.oneOf(
    [3, () => total(over(dice.pick([[], oneKey])))],
    [2 * given('GROUPS', scope), () => total(over(oneKey, frame(peerUnits, scope)))],
    [1, () => total(over(terms, frame(['ROWS'], scope)))],
    [counts * 2, () => dice.pick(['rank()', 'dense_rank()']) + over(oneKey)],
    [counts * 2, () => dice.pick(['row_number()', 'ntile(2)']) + over(terms)],
    [1.5, () => shift() + over(terms)],
    [
      1.5,
      () =>
        edge() +
        over(
          terms,
          dice.maybe(0.6, () => frame(['ROWS'], scope)),
        ),
    ],
  );
  return { name: '', kind, sql, local: true };
}
