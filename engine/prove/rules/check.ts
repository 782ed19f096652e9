/** The library's `checkRule`. */
import type { DialectOption } from '../../dialects/names.ts';
import { readRule, type ReadRule } from '../../userRules/read.ts';
import type { UserRule } from '../../userRules/rule.ts';
import { loadZ3 } from '../loadZ3.ts';
import { prove } from '../prove.ts';
import { examineRule } from './examine.ts';
import type { RuleExample, RuleReport } from './model.ts';
import { truthTableOf } from './truthTable.ts';

export type RuleCheck = {
  /** Conditions of the rule that can each go, as long as the others stay. */
  unneeded: string[];
} & (
  | { verdict: 'proved'; provisos: readonly string[] }
  | { verdict: 'bounded'; rows: number; provisos: readonly string[] }
  | { verdict: 'unknown'; reason: string }
  | {
      verdict: 'unsound';
      example: Pick<RuleExample, 'setup' | 'left' | 'right'>;
      /** Each minimal set of conditions with which the rule is proved or bounded. */
      guards: string[][];
      /** Sets with which no counterexample is known, and no proof. */
      unproved: string[][];
    }
);

/** Loads the solver, unless a truth table decides the rule. */
export async function examineInFull(rule: ReadRule): Promise<RuleReport> {
  const bySelf = truthTableOf(rule, rule.when) && examineRule(rule);
  if (bySelf && !bySelf.wantsSolver) return bySelf;
  const z3 = await loadZ3();
  return examineRule(rule, (setup, contest) => prove(z3, setup, contest));
}

export function checkOf(report: RuleReport): RuleCheck {
  const unneeded = report.spare.map(({ condition }) => condition);
  switch (report.verdict) {
    case 'proved':
      return { verdict: 'proved', provisos: report.provisos, unneeded };
    case 'bounded':
      return { verdict: 'bounded', rows: report.rows, provisos: report.provisos, unneeded };
    case 'unknown':
      return { verdict: 'unknown', reason: report.reason, unneeded };
    case 'unsound': {
      const { setup, left, right } = report.example;
      const setsThatAre = (isOpen: boolean): string[][] =>
        report.mends
          .filter(({ outcome }) => (outcome.verdict === 'unknown') === isOpen)
          .map(({ conditions }) => [...conditions]);
      const [guards, unproved] = [setsThatAre(false), setsThatAre(true)];
      return { verdict: 'unsound', example: { setup, left, right }, guards, unproved, unneeded };
    }
  }
}

/** Rejects with an SqlError whose `place` names the text that its span is in. */
export async function checkRule(rule: UserRule, options?: DialectOption): Promise<RuleCheck> {
  return checkOf(await examineInFull(readRule(rule, options)));
}
