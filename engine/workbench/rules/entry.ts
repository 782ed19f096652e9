/** A user's rule as the Optimizer panel lists it. */
import { orSqlError, SqlError } from '../../base/error.ts';
import type { Scenario } from '../../database/report.ts';
import { ruleToYaml } from '../../import/rules/ruleFile.ts';
import { plainBodies, substituteOf } from '../../prove/rules/bodies.ts';
import { callablesIn } from '../../prove/rules/candidates.ts';
import { toSqlLiteral } from '../../types/literals.ts';
import { lower } from '../../userRules/lower.ts';
import { optimizerRuleOf } from '../../userRules/optimizerRule.ts';
import { readRule, type ReadRule } from '../../userRules/read.ts';
import type { UserRule } from '../../userRules/rule.ts';
import { sqlNames, valuesTableOf } from '../../userRules/scope.ts';
import { entryOf, type RuleEntry } from '../ruleCatalogue.ts';

/** Two plain rows, and one with NULL in each column. */
function plainInserts(rule: ReadRule): string {
  const table = valuesTableOf(rule);
  if (!table) return '';
  const rowOf = (rank: number, nullAt?: number): string => {
    const cells = table.columns.map(({ type }, i) =>
      toSqlLiteral(i === nullAt ? null : type.parse(type.sample(rank + i)), type),
    );
    return `(${cells.join(', ')})`;
  };
  const rows = [rowOf(0), rowOf(1), ...table.columns.map((_, i) => rowOf(0, i))];
  return `INSERT INTO ${sqlNames([table.name], rule)} VALUES\n  ${rows.join(',\n  ')};`;
}

/** Its columns may be NULL, so that the guards have something to hold back. */
function sampleScenario(rule: ReadRule): Scenario {
  const bodies = new Map(callablesIn(rule).map((each) => [each, plainBodies(each, false)[0]]));
  const { setup, left } = lower(rule, [], {
    substitute: substituteOf(bodies),
    inserts: plainInserts(rule),
  });
  return { setup, query: left, options: { rules: [rule.source] } };
}

/** One that cannot be used is listed too, so that it can be mended or removed. */
export function ownEntryOf(source: UserRule): RuleEntry {
  const text = ruleToYaml(source);
  const rule = orSqlError(() => optimizerRuleOf(source));
  if (!(rule instanceof SqlError)) {
    return { ...entryOf(rule), own: { text, example: sampleScenario(readRule(source)) } };
  }
  const { name } = source;
  return {
    id: name,
    title: name,
    summary: rule.message,
    guards: [],
    hasMatrix: false,
    own: { text },
  };
}
