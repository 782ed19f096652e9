/** SQLite 3, with its default settings. */
import { POWER } from '../../sql/expressions/precedence.ts';
import { wordSet } from '../../sql/keywords.ts';
import type { Dialect } from '../dialect.ts';
import { NO_DIALECT, POSTGRES_GRAMMAR } from '../postgres.ts';
import { FUNCTIONS } from './functions.ts';
import { rewrite } from './rewrites.ts';
import { TYPES } from './types.ts';

const each = (keys: string, power: number): [string, number][] =>
  [...wordSet(keys)].map((key) => [key, power]);

export const SQLITE: Dialect = {
  ...NO_DIALECT,
  name: 'sqlite',
  title: 'SQLite',
  grammar: {
    ...POSTGRES_GRAMMAR,
    doubleQuotes: 'name or text',
    bracketsQuoteNames: true,
    commentsNest: false,
    namesIgnoreCase: true,
    chainsFromLeft: true,
    hasGlob: true,
    collations: wordSet('nocase binary'),
    powers: new Map([
      ...each('is isnull notnull null in between like glob regexp', POWER.comparison),
      ...each('< <= > >=', POWER.membership + 0.5),
      ...each('|| -> ->>', POWER.exponent),
      ['prefix ~', POWER.sign],
    ]),
    ownReadings: new Set([
      'name-as-alias',
      'comparison-chain',
      'pipes-as-concat',
      'is-between-values',
      'empty-in-list',
      'implicit-recursion',
      'booleans-as-numbers',
      'join-without-on',
      'untyped-column',
      'zero-in-counter',
    ]),
  },
  types: TYPES,
  functions: FUNCTIONS,
  rewrite,
  nullsSort: 'low',
  conditions: 'any value',
  inLists: 'item by item',
  nullIfKeepsType: true,
  severalRows: 'first row',
  ungroupedColumns: 'extreme row',
  aliasesReachSubqueries: true,
  distinctSorts: false,
  ordersBeyondDistinct: true,
  setOrderNames: 'any select',
  usingColumns: 'in place',
  recursiveTypes: 'common',
  primaryKeys: 'row id',
  negativeLimit: 'ignored',
};
