/** Every rule's golden cases, and the tables that they run on. */
import { BUCKETS, LOCKERS, PRICES, SHOP } from '../../optimize/examples/tables.ts';
import { runSetup } from '../../statements/setup.ts';
import { CONDITION_CASES } from './conditions.ts';
import { FILTER_CASES } from './filters.ts';
import { MOVE_CASES } from './moves.ts';
import { RELATION_CASES } from './relations.ts';
import { SUBQUERY_CASES } from './subqueries.ts';
import { VALUE_CASES } from './values.ts';

export const GOLDEN_SETUP = runSetup(SHOP + PRICES + LOCKERS + BUCKETS);

export const GOLDEN_CASES = {
  ...CONDITION_CASES,
  ...VALUE_CASES,
  ...SUBQUERY_CASES,
  ...FILTER_CASES,
  ...RELATION_CASES,
  ...MOVE_CASES,
};
