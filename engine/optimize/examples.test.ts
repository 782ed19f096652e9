import { describe, expect, it } from 'vitest';
import { openDatabase } from '../open.ts';
import { GUARD_EXAMPLES } from './examples.ts';
import { guardKey } from './rule.ts';
import { RULES } from './rules.ts';

const GUARDS = RULES.flatMap((rule) =>
  rule.guards.map((guard) => ({ key: guardKey(rule, guard), rule: rule.id, ...guard })),
);

const WITHOUT_THE_GUARD = {
  rows: { verdict: 'different', status: 'ok' },
  errors: { verdict: 'different', status: 'error' },
  speed: { verdict: 'same', status: 'ok' },
};

describe('guard examples', () => {
  it('has one for each guard, and no others', () => {
    expect([...GUARD_EXAMPLES.keys()].sort()).toEqual(GUARDS.map(({ key }) => key).sort());
  });

  it.for(GUARDS)('$key protects $protects', ({ key, rule, protects }) => {
    const { setup = '', query = '' } = GUARD_EXAMPLES.get(key) ?? {};
    const database = openDatabase(setup);
    expect(database.analyze(query).verdict).toBe('same');

    const { verdict, optimized, steps, culprit } = database.analyze(query, {
      disabledGuards: [key],
    });
    expect({ verdict, status: optimized.status }).toEqual(WITHOUT_THE_GUARD[protects]);
    const unguarded = steps.filter(({ guards }) => guards.some(({ violation }) => violation));
    expect(unguarded.map((step) => step.rule)).toContain(rule);
    if (culprit !== null) expect(steps[culprit].rule).toBe(rule);
  });
});
