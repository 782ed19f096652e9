/** `npm run soundness:rules`: writes docs/proved-rules.md. */
import { writeFileSync } from 'node:fs';
import { loadZ3 } from '../../prove/loadZ3.ts';
import { goldenSteps, UNSOUND, verdictOnStep, verdictOnUnsound, weakestOf } from './ownRewrites.ts';
import { PROVED_RULES, provedRulesPage, ruleTable } from './provedRules.ts';

const z3 = await loadZ3();
const faults: string[] = [];
const counts = new Map<string, number>();

const table = await ruleTable((rule) => {
  const verdicts = goldenSteps(rule).flatMap((step) => {
    const verdict = verdictOnStep(z3, step);
    counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
    if (verdict === 'different') {
      faults.push(`${step.rule.id} is refuted in ${rule.id}'s example.`);
    }
    return step.rule.id === rule.id ? verdict : [];
  });
  return weakestOf(verdicts);
});

const unplanned = UNSOUND.filter((each) => {
  const verdict = verdictOnUnsound(z3, each);
  if (verdict === 'stops planning') {
    return true;
  }
  if (verdict !== 'different') {
    faults.push(`The ${each.kind} ${each.id} is ${verdict}, not refuted.`);
  }
  return false;
});

for (const [verdict, count] of counts) {
  console.log(`${count} steps: ${verdict}`);
}
for (const fault of faults) {
  console.log(fault);
}
if (faults.length === 0) {
  writeFileSync(PROVED_RULES, provedRulesPage(table, unplanned));
}
process.exitCode = faults.length > 0 ? 1 : 0;
