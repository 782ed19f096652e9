/** How long `checkRule` takes on each ready rule, its guards included. */
import { ALL_READY_RULES } from '../app/rules/ready.ts';
import { parseRuleFile } from '../engine/import/rules/ruleFile.ts';
import { checkRule } from '../engine/index.ts';
import { loadZ3 } from '../engine/prove/loadZ3.ts';
import { median, medianTime, report } from './measure.ts';

const RUNS = 3;
const TARGET_MS = 1000;

// The solver starts once for any number of rules.
await loadZ3();

const measured = [];
for (const { text } of ALL_READY_RULES) {
  const [{ rule }] = parseRuleFile(text);
  const { verdict } = await checkRule(rule);
  const ms = Math.round(await medianTime(RUNS, () => checkRule(rule)));
  measured.push({ rule: rule.name, verdict, ms });
}

console.table(measured);
report('the median rule', median(measured.map(({ ms }) => ms)), TARGET_MS, ' ms');
