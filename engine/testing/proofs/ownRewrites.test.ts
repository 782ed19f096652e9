import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadZ3 } from '../../prove/loadZ3.ts';
import {
  goldenSteps,
  quickVerdictOnStep,
  UNSOUND,
  verdictOnUnsound,
  weakestOf,
} from './ownRewrites.ts';
import { PROVED_RULES, ruleTable } from './provedRules.ts';

const z3 = await loadZ3();
const page = readFileSync(PROVED_RULES, 'utf8');

test('no rule’s step is refuted, and docs/proved-rules.md has each one’s verdict', async () => {
  const table = await ruleTable((rule) => {
    const own = goldenSteps(rule).filter((step) => step.rule.id === rule.id);
    const verdict = weakestOf(own.map((step) => quickVerdictOnStep(z3, step)));
    expect(verdict, rule.id).not.toBe('different');
    return verdict;
  });
  expect(page, 'npm run soundness:rules writes it').toContain(table);
});

// The script tries them all.
const SOME_UNSOUND = UNSOUND.filter((_, i) => i % 10 === 0);

test.for(SOME_UNSOUND)('the solver refutes the $kind $id', (each) => {
  const isExcepted = page.split('## What is refuted')[1].includes(`\`${each.id}\``);
  expect(verdictOnUnsound(z3, each)).toBe(isExcepted ? 'stops planning' : 'different');
});
