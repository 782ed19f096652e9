/** For each guard, a query on which it matters. The driver never loads this. */
import { EXPRESSION_EXAMPLES } from './examples/expressions.ts';
import { MOVE_EXAMPLES } from './examples/moves.ts';
import { RELATION_EXAMPLES } from './examples/relations.ts';
import { SUBQUERY_EXAMPLES } from './examples/subqueries.ts';
import type { GuardExample } from './examples/tables.ts';

/**
 * By `rule/guard`. With just that guard off, the query gives other rows or an error, as the guard's
 * `protects` says. Where it says `speed`, the rule fires and the answer stays right.
 */
export const GUARD_EXAMPLES: ReadonlyMap<string, GuardExample> = new Map([
  ...EXPRESSION_EXAMPLES,
  ...SUBQUERY_EXAMPLES,
  ...RELATION_EXAMPLES,
  ...MOVE_EXAMPLES,
]);
