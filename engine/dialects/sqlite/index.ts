/** SQLite 3, with its default settings. */
import { POWER } from '../../sql/expressions/precedence.ts';
import { wordSet } from '../../sql/keywords.ts';
import type { Expression } from '../../sql/syntax.ts';
import type { Dialect } from '../dialect.ts';
import { NO_DIALECT, POSTGRES_GRAMMAR } from '../postgres.ts';
import { renamed } from '../rewriting.ts';
import { FUNCTIONS } from './functions.ts';
import { TYPES } from './types.ts';

const each = (keys: string, power: number): [string, number][] =>
  [...wordSet(keys)].map((key) => [key, power]);

const EXTREMES = new Map(Object.entries({ max: 'greatest', min: 'least' }));

/** With several arguments, MAX and MIN are no aggregates. */
function rewrite(syntax: Expression): Expression | undefined {
  if (syntax.kind !== 'call' || syntax.args.length < 2) return undefined;
  const name = EXTREMES.get(syntax.name.text);
  return name === undefined ? undefined : renamed(syntax, name);
}

export const SQLITE: Dialect = {
  ...NO_DIALECT,
  name: 'sqlite',
  title: 'SQLite',
  grammar: {
    ...POSTGRES_GRAMMAR,
    doubleQuotes: 'name or text',
    bracketsQuoteNames: true,
    commentsNest: false,
    powers: new Map([
      ...each('is isnull notnull null in between like glob regexp', POWER.comparison),
      ...each('< <= > >=', POWER.membership + 0.5),
      ...each('|| -> ->>', POWER.exponent),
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
  ordersBeyondDistinct: true,
  setOrderNames: 'any select',
  usingColumns: 'in place',
};
