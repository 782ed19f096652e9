/** What the Rules tab shows of a rule before anything is run: its plans and its possible guards. */
import { SqlError } from '../../base/error.ts';
import { planView } from '../../explain/planView.ts';
import type { PlanView, StepView } from '../../explain/view.ts';
import { NullabilityAnalysis } from '../../facts/nullability.ts';
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import {
  parseRuleFile,
  readFiledRule,
  withConditions,
  type FiledRule,
} from '../../import/rules/ruleFile.ts';
import { candidatesFor } from '../../prove/rules/candidates.ts';
import { runSetup } from '../../statements/setup.ts';
import { lower, planUnder } from '../../userRules/lower.ts';
import { whyNotInOptimizer } from '../../userRules/optimizerRule.ts';
import type { ReadRule } from '../../userRules/read.ts';
import type { UserRule } from '../../userRules/rule.ts';
import type { RuleText } from '../links/linkSchema.ts';
import { caught } from '../playground.ts';
import type { Problem } from '../report.ts';

export interface GuardChoice {
  readonly condition: string;
  readonly isChosen: boolean;
}

export interface RuleOutline {
  /** Its conditions are in their one spelling, which its report uses too. */
  readonly rule: UserRule;
  /** Those that might mend it, and its own. */
  readonly choices: readonly GuardChoice[];
  readonly plans: StepView;
  readonly notInOptimizer?: string;
}

export type RuleReading = Readonly<
  { /** Of all the rules in the text. */ names: readonly string[] } & (
    | { outline: RuleOutline; problem?: undefined }
    | { outline?: undefined; problem: Pick<Problem, 'message' | 'span'> }
  )
>;

function plansOf(rule: ReadRule): StepView {
  const { setup, left, right } = lower(rule, rule.when);
  const loaded = runSetup(setup);
  const drawn = (query: string): PlanView => {
    const plan = planUnder(loaded, query);
    const nullability = new NullabilityAnalysis(plan.root, SOUND_RULES.conservative);
    return planView(plan, { query, written: plan }, { nullability });
  };
  return { before: drawn(left), after: drawn(right), unrelated: true };
}

function outlineOf(rule: ReadRule): RuleOutline {
  const when = [...new Set(rule.when.map(({ text }) => text))];
  const all = new Set([...candidatesFor(rule).map(({ text }) => text), ...when]);
  return {
    rule: { ...rule.source, when },
    choices: [...all].map((condition) => ({ condition, isChosen: when.includes(condition) })),
    plans: plansOf(rule),
    notInOptimizer: whyNotInOptimizer(rule),
  };
}

const chosenAmong = (rules: readonly FiledRule[], { at = 0 }: RuleText): FiledRule =>
  rules[at] ?? rules[0];

/** Never throws for a bad rule. */
export function readRuleText(ruleText: RuleText): RuleReading {
  let names: string[] = [];
  const outline = caught(() => {
    const rules = parseRuleFile(ruleText.text);
    names = rules.map(({ rule }) => rule.name);
    return outlineOf(readFiledRule(chosenAmong(rules, ruleText), ruleText.text));
  });
  if (!(outline instanceof SqlError)) return { names, outline };
  return { names, problem: { message: outline.message, span: outline.span } };
}

/** The text with some conditions added to its rule, or taken out. Throws SqlError. */
export function switchConditions(
  ruleText: RuleText,
  conditions: readonly string[],
  on: boolean,
): string {
  const filed = chosenAmong(parseRuleFile(ruleText.text), ruleText);
  const own = readFiledRule(filed, ruleText.text).when.map(({ text }) => text);
  const switched = on
    ? [...new Set([...own, ...conditions])]
    : own.filter((each) => !conditions.includes(each));
  return withConditions(ruleText.text, filed, switched);
}
