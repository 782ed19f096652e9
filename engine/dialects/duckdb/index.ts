/** DuckDB 1.4, with its default settings. */
import { Shelf } from '../../functions/shelf.ts';
import { DOUBLE, INTERVAL } from '../../types/index.ts';
import type { SqlType } from '../../types/type.ts';
import { sharing, WINDOW_NAMES } from '../define.ts';
import type { Dialect } from '../dialect.ts';
import { NO_DIALECT, POSTGRES_GRAMMAR } from '../postgres.ts';
import { AGGREGATE_MAKERS, AGGREGATES } from './aggregates.ts';
import { rewrite } from './rewrites.ts';
import { SCALAR_MAKERS, SCALARS } from './scalars.ts';
import { TYPES } from './types.ts';

const isPlain = ({ category }: SqlType): boolean => !['json', 'array', 'bytes'].includes(category);

const shares = sharing(
  [WINDOW_NAMES],
  ['coalesce ifnull if nullif grouping unnest generate_series range count array_agg'],
  ['now current_date current_timestamp date_diff datediff'],
  [
    `+ - * & | abs sign ceil ceiling floor trunc gcd lcm factorial pi greatest least
     length len char_length character_length upper lower ucase lcase left right strpos instr position
     starts_with ends_with contains trim btrim ltrim rtrim lpad rpad replace translate repeat reverse
     ascii chr like ilike regexp_replace make_date year quarter month day dayofmonth hour
     minute min max any_value sum bool_and bool_or bit_and bit_or bit_xor arg_min arg_max argmin argmax`,
    isPlain,
  ],
  [
    `sqrt cbrt exp ln log log10 sin cos tan asin acos atan atan2 degrees radians
     stddev stddev_samp stddev_pop variance var_samp var_pop covar_pop covar_samp`,
    (param) => param === DOUBLE,
  ],
  ['avg /', (param) => param === DOUBLE || param === INTERVAL],
);

export const DUCKDB: Dialect = {
  ...NO_DIALECT,
  name: 'duckdb',
  title: 'DuckDB',
  grammar: {
    ...POSTGRES_GRAMMAR,
    namesIgnoreCase: true,
    ownReadings: new Set([
      ...POSTGRES_GRAMMAR.ownReadings,
      'name-as-alias',
      'try-cast',
      'word-as-join',
    ]),
  },
  types: TYPES,
  functions: {
    own: {
      scalars: new Shelf(SCALARS, SCALAR_MAKERS),
      aggregates: new Shelf(AGGREGATES, AGGREGATE_MAKERS),
    },
    shares,
  },
  rewrite,
  nullsSort: 'last',
  conditions: 'any value',
  inLists: 'item by item',
  nullIfKeepsType: true,
  lagKeepsType: true,
  selectedStrings: 'text',
  havingPrefers: 'alias',
  aliasesReachSubqueries: true,
  distinctSorts: false,
  ordersBeyondDistinct: true,
  setOrderNames: 'any select',
  usingColumns: 'in place',
  alwaysLateral: true,
};
