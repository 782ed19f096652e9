/** MySQL 9, with its default collation, and its default mode but for ONLY_FULL_GROUP_BY. */
import { POWER } from '../../sql/expressions/precedence.ts';
import type { Dialect } from '../dialect.ts';
import { NO_DIALECT } from '../postgres.ts';
import { FUNCTIONS } from './functions.ts';
import { rewrite } from './rewrites.ts';
import { TYPES } from './types.ts';

export const MYSQL: Dialect = {
  ...NO_DIALECT,
  name: 'mysql',
  title: 'MySQL',
  grammar: {
    doubleQuotes: 'text',
    bracketsQuoteNames: false,
    backslashEscapes: true,
    hashStartsComment: true,
    dashesNeedSpace: true,
    commentsNest: false,
    versionedComments: true,
    keywordSymbols: new Map(Object.entries({ '||': 'or', '&&': 'and' })),
    powers: new Map(
      Object.entries({ '&': POWER.other + 0.3, '<<': POWER.other + 0.6, '>>': POWER.other + 0.6 }),
    ),
    comparesBytes: false,
    namesIgnoreCase: true,
    fullIsAlias: true,
    joinsStrings: true,
    hexIsBytes: true,
    hasCastWords: true,
    lacks: new Set(['distinct from', 'nulls last']),
    ownReadings: new Set([
      'name-as-alias',
      'comparison-chain',
      'count-of-several',
      'isnull-as-test',
      'caret-as-power',
      'regexp',
      'dual',
      'booleans-as-numbers',
      'join-without-on',
    ]),
  },
  types: TYPES,
  functions: FUNCTIONS,
  rewrite,
  nullsSort: 'low',
  conditions: 'any value',
  inLists: 'item by item',
  nullIfKeepsType: true,
  ungroupedColumns: 'any row',
  havingPrefers: 'alias',
  loneHaving: 'filter',
  usingColumns: 'first, then the kept side',
  ordersBeyondDistinct: true,
  aliasesReachSubqueries: true,
};
