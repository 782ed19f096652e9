import { expect, it } from 'vitest';
import { CONDITION_CASES } from '../testing/golden/conditions.ts';
import { FILTER_CASES } from '../testing/golden/filters.ts';
import { golden } from '../testing/golden/harness.ts';
import { RELATION_CASES } from '../testing/golden/relations.ts';
import { SUBQUERY_CASES } from '../testing/golden/subqueries.ts';
import { VALUE_CASES } from '../testing/golden/values.ts';
import { RULES } from './rules.ts';

const CASES = {
  ...CONDITION_CASES,
  ...VALUE_CASES,
  ...SUBQUERY_CASES,
  ...FILTER_CASES,
  ...RELATION_CASES,
};

golden(CASES);

it('has a firing case and a near miss for every rule', () => {
  const covered = Object.keys(CASES).filter(
    (rule) => new Set(CASES[rule].map(({ fires }) => fires)).size === 2,
  );
  expect(covered.sort()).toEqual(RULES.map(({ id }) => id).sort());
});
