/** A rule with its report and its words: what the page shows, and what the exports are made from. */
import { withinStack } from '../../database/prepare.ts';
import type { DialectOption } from '../../dialects/names.ts';
import { examineRule } from '../../prove/rules/examine.ts';
import type { Prover } from '../../prove/rules/inquiry.ts';
import type { RuleReport } from '../../prove/rules/model.ts';
import { wordsFor, type RuleWords } from '../../prove/rules/wording.ts';
import { readRule } from '../../userRules/read.ts';
import type { UserRule } from '../../userRules/rule.ts';

export interface RuleAnswer extends RuleWords, DialectOption {
  readonly rule: UserRule;
  readonly report: RuleReport;
}

/** Throws SqlError. */
export function answerRule(rule: UserRule, prover?: Prover): RuleAnswer {
  const report = withinStack(() => examineRule(readRule(rule), prover));
  return { rule, report, ...wordsFor(report, rule) };
}
