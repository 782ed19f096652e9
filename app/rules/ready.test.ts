import { expect, it } from 'vitest';
import { parseRuleFile } from '../../engine/import/rules/ruleFile.ts';
import { checkRule } from '../../engine/index.ts';
import { ALL_READY_RULES } from './ready.ts';

const BOTH_KEYS = 'l.k never null, r.k never null';

/** `sound`, or the sets of guards that mend it. */
const ANSWERS: Readonly<Record<string, 'sound' | readonly string[]>> = {
  'presto-semi-join': [BOTH_KEYS],
  'presto-semi-join-build-key': ['l.k never null'],
  'presto-semi-join-in-coalesce': [BOTH_KEYS],
  'presto-semi-join-as-filter': 'sound',
  'equals-itself': ['x never null'],
  'one-or-the-other': ['a never null'],
  'factor-and': 'sound',
  'is-not-true-as-not': ['a never null'],
  'empty-between': ['x never null', 'unknown as false'],
  'null-safe-as-plain': [
    's never null, t never null',
    's never null, unknown as false',
    't never null, unknown as false',
  ],
  'function-into-case': ['f strict'],
  'not-in-as-anti-join': ['l.k never null'],
  'exists-as-join': ['r.k unique'],
  'left-join-as-inner': ['p strict'],
  'drop-parent-join': ['child.parent_id never null'],
  'filter-below-union': 'sound',
  'except-as-not-exists': ['s.a never null', 't.a never null'],
  'filter-below-window': ['t.g never null, t.g unique'],
  'case-as-logic': ['c never null'],
  'flag-as-condition': ['x never null', 'unknown as false'],
  'sum-of-case-as-filter': [],
  'union-as-or': 'sound',
  'join-out-of-union': 'sound',
};

it.each(ALL_READY_RULES)('$title', { timeout: 60_000 }, async ({ text }) => {
  const [{ rule }] = parseRuleFile(text);
  const check = await checkRule(rule);
  const isSound = check.verdict === 'proved' || check.verdict === 'bounded';
  const guards = check.verdict === 'unsound' ? check.guards.map((set) => set.join(', ')) : check;
  expect(isSound ? 'sound' : guards).toEqual(ANSWERS[rule.name]);
});
