/** PostgreSQL, which the catalogue and the types model as they are. */
import { Shelf } from '../functions/shelf.ts';
import type { Grammar } from '../sql/grammar.ts';
import { wordSet } from '../sql/keywords.ts';
import { commonType, comparisonType } from '../types/casts.ts';
import { UNKNOWN_TYPE } from '../types/index.ts';
import { parseNumber } from '../types/literals.ts';
import type { Dialect } from './dialect.ts';

/** With none chosen: PostgreSQL's meaning, and every engine's spelling. */
export const NO_DIALECT: Dialect = {
  title: 'PostgreSQL',
  types: {
    named: () => undefined,
    number: parseNumber,
    string: UNKNOWN_TYPE,
    heldAs: new Map(),
    common: commonType,
    compared: (left, right) => comparisonType(left.type, right.type),
    cast: () => 'shared',
    standIns: () => [],
  },
  functions: { own: { scalars: new Shelf([]), aggregates: new Shelf([]) }, shares: () => true },
  nullsSort: 'high',
  conditions: 'boolean',
  inLists: 'one type',
  lagKeepsType: false,
  nullIfKeepsType: false,
  selectedStrings: 'open',
  selectedNulls: 'open',
  severalRows: 'error',
  ungroupedColumns: 'error',
  havingPrefers: 'column',
  loneHaving: 'one group',
  aliasesReachSubqueries: false,
  distinctSorts: true,
  ordersBeyondDistinct: false,
  setOrderNames: 'first select',
  usingColumns: 'first',
  alwaysLateral: false,
  recursiveTypes: 'anchor',
  primaryKeys: 'not null',
  negativeLimit: 'error',
};

export const POSTGRES_GRAMMAR: Grammar = {
  doubleQuotes: 'name',
  bracketsQuoteNames: false,
  backslashEscapes: false,
  hashStartsComment: false,
  dashesNeedSpace: false,
  commentsNest: true,
  versionedComments: false,
  keywordSymbols: new Map(),
  powers: new Map(),
  comparesBytes: true,
  ownReadings: new Set(['pipes-as-concat', 'caret-as-power']),
};

/** What the catalogue has from other engines. */
const BORROWED = wordSet(`
  ifnull nvl nvl2 isnull isnotnull if iff iif multiif equal_null tonullable materialize likely
  unlikely truncate len lcase ucase mid instr locate charindex replicate startswith ends_with endswith
  contains year quarter month day dayofmonth hour minute second datepart dateadd adddate subdate
  date_sub timestampadd timestamp_add timestamp_sub datetime_add datetime_sub datediff date_diff
  datetime_diff timestampdiff timestamp_diff timestamp_trunc datetime_trunc string tostring
  logical_and logical_or booland_agg boolor_agg arbitrary count_big count_if countif arg_max arg_min
  argmax argmin max_by min_by stdev stdevp group_concat listagg range numbers
`);

export const POSTGRES: Dialect = {
  ...NO_DIALECT,
  name: 'postgres',
  grammar: POSTGRES_GRAMMAR,
  selectedNulls: 'text',
  functions: { ...NO_DIALECT.functions, shares: (name) => !BORROWED.has(name) },
};
