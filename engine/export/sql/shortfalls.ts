/** What an engine lacks of a query, or means otherwise by it, and no respelling mends. */
import type { Plan, PlanNode } from '../../plan/node.ts';
import { inputsOf } from '../../plan/traverse.ts';
import { wordSet } from '../../sql/keywords.ts';
import type { Query } from '../../sql/syntax.ts';
import type { Setup } from '../../statements/setup.ts';
import { castTargetIn } from './casts.ts';
import { departuresOf } from './departures.ts';
import { DIALECT_NAMES, type Dialect } from './dialect.ts';
import { Features } from './features.ts';

export interface Shortfall {
  /** Whether the engine refuses the query, rather than reading it otherwise. */
  readonly isFatal: boolean;
  readonly remark: string;
}

type Test = (query: Features) => boolean;

const FUNCTIONS_MYSQL_LACKS = wordSet(`age array_agg array_length array_to_string bool_and bool_or
  cardinality cbrt chr corr covar_pop covar_samp date_part date_trunc every factorial gcd
  generate_series initcap lcm make_date mode num_nonnulls num_nulls percentile_cont percentile_disc
  split_part starts_with string_agg string_to_array strpos to_char to_date to_timestamp translate
  trunc unnest`);

const MYSQL_CAST_TARGETS = wordSet('char decimal json real time');

const isLimited = (query: Query): boolean => query.limit !== undefined;

/** Its subqueries aside. */
function aggregates(node: PlanNode): boolean {
  return node.kind === 'aggregate' || inputsOf(node).some(aggregates);
}

/** Each name completes "MySQL has no ...". */
export const MYSQL_LACKS: Readonly<Record<string, Test>> = {
  'FULL JOIN': (query) => query.has('join', ({ type }) => type === 'full'),
  'SEMI or ANTI JOIN': (query) =>
    query.has('join', ({ type }) => type.endsWith('semi') || type.endsWith('anti')),
  'NULLS FIRST or NULLS LAST': ({ orderItems }) => orderItems.some(({ nulls }) => nulls),
  'DISTINCT ON': (query) => query.has('select', ({ distinctOn }) => distinctOn),
  QUALIFY: (query) => query.has('select', ({ qualify }) => qualify),
  'GROUP BY ALL': (query) => query.has('select', ({ groupBy }) => groupBy?.items === 'all'),
  'CUBE or GROUPING SETS': (query) =>
    query.has(
      'select',
      ({ groupBy }) =>
        typeof groupBy?.items === 'object' &&
        groupBy.items.some(({ kind }) => kind === 'cube' || kind === 'groupingSets'),
    ),
  'FILTER on an aggregate': (query) => query.has('call', ({ filter }) => filter),
  'DISTINCT in a window function': (query) =>
    query.has('call', ({ over, distinct }) => over && distinct),
  'IGNORE NULLS': (query) => query.has('call', ({ ignoreNulls }) => ignoreNulls),
  'GROUPS or EXCLUDE in a frame': ({ nodes }) =>
    nodes
      .flatMap((node) => (node.kind === 'window' ? node.calls : []))
      .some(({ frame }) => frame.unit === 'groups' || frame.exclude !== 'no others'),
  ILIKE: (query) => query.has('like', ({ operator }) => operator === 'ilike'),
  'BETWEEN SYMMETRIC': (query) => query.has('between', ({ symmetric }) => symmetric),
  '~ for regular expressions': (query) => query.uses('~', '!~', '~*', '!~*'),
  arrays: (query) => query.has('array') || query.expressions.some(({ type }) => type.element),
  'interval values': (query) =>
    query.has('cast', ({ type, intervalUnit }) => type.name === 'interval' && !intervalUnit),
  'FETCH FIRST': (query) => query.words.has('fetch'),
  'OFFSET without LIMIT': (query) => query.has('query', ({ limit }) => limit && !limit.count),
  'LIMIT in the subquery of IN, ANY or ALL': (query) =>
    query.has('inQuery', (part) => isLimited(part.query)) ||
    query.has('quantified', ({ source }) => source.kind === 'query' && isLimited(source)),
  'subquery in FROM without an alias': (query) => query.has('derived', ({ alias }) => !alias),
  'IS NULL for a row': (query) => query.has('is', ({ operand }) => operand.kind === 'row'),
  'aggregate in a recursive term': ({ nodes }) =>
    nodes.some((node) => node.kind === 'recursive' && aggregates(node.term.root)),
};

export function mysqlLacks(query: Features): string[] {
  const functions = query.all('call').map(({ name }) => name.text);
  const casts = query
    .all('cast')
    // In `DATE '2024-02-29'` the type comes first, and is no cast's target.
    .filter(({ type, operand }) => type.span.start >= operand.span.end)
    .map(({ type }) => type)
    .filter((type) => !castTargetIn(type, 'mysql') && !MYSQL_CAST_TARGETS.has(type.name));
  return [
    ...Object.keys(MYSQL_LACKS).filter((name) => MYSQL_LACKS[name](query)),
    ...functions.filter((name) => FUNCTIONS_MYSQL_LACKS.has(name)).map((name) => `${name}()`),
    ...casts.map(({ name }) => `cast to ${name}`),
  ];
}

export function shortfallsOf(sql: string, plan: Plan, setup: Setup, dialect: Dialect): Shortfall[] {
  const features = new Features(sql, plan, setup.schema);
  const name = DIALECT_NAMES[dialect];
  const lacks = new Set(dialect === 'mysql' ? mysqlLacks(features) : []);
  const departures = departuresOf(features, setup.schema.dialect, dialect);
  return [
    ...[...lacks].map((what) => ({
      isFatal: true,
      remark: `${name} has no ${what}, so it will refuse this query.`,
    })),
    ...departures.map((does) => ({
      isFatal: false,
      remark: `${name} ${does}, so its answer may differ.`,
    })),
  ];
}
