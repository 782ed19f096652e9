/** A trial as plain data. */
import type { Answer } from '../explain/answer.ts';
import { brokenClaim } from '../explain/brokenClaim.ts';
import { markTable } from '../explain/marks.ts';
import type { Trial } from '../explain/trial.ts';
import { detailOf, headlineOf } from '../explain/verdict.ts';
import type { Warning } from '../explain/warnings/warning.ts';
import { NullabilityAnalysis } from '../facts/nullability.ts';
import type { NullabilityRules } from '../facts/nullabilityRules.ts';
import type { Step } from '../optimize/driver.ts';
import { guardKey } from '../optimize/rule.ts';
import type { Plan } from '../plan/node.ts';
import { formatValue } from '../types/format.ts';
import type { Value } from '../types/type.ts';
import type { Analysis, Outcome, Result, StepReport } from './report.ts';

export function resultOf(
  plan: Plan,
  rules: NullabilityRules,
  rows: readonly (readonly Value[])[],
): Result {
  const { root, columns } = plan;
  const nullability = new NullabilityAnalysis(root, rules);
  return {
    columns: columns.map((column) => ({
      name: column.name,
      type: column.type.name,
      ...(column.declared && { declaredType: column.declared.name }),
      nullable: nullability.output(root, column).nullable,
    })),
    rows: rows.map((row) => columns.map(({ type }, i) => formatValue(row[i], type))),
  };
}

export function outcomeOf(
  plan: Plan,
  rules: NullabilityRules,
  { status, rows, error }: Answer,
): Outcome {
  return {
    ...resultOf(plan, rules, rows),
    status,
    ...(error && { message: error.message, span: error.span }),
  };
}

function stepReport({ rule, account, guards }: Step): StepReport {
  return {
    rule: rule.id,
    title: account.title ?? rule.title,
    explanation: guards.some(({ violation }) => violation)
      ? ['This is how the rule sees it. ', ...account.explanation]
      : account.explanation,
    housekeeping: rule.housekeeping ?? false,
    guards: guards
      .filter(({ guard, violation }) => violation ?? guard.protects === 'rows')
      .map(({ guard, violation }) => ({ requires: guard.requires, violation })),
  };
}

/** The answers may be given with fewer rows than they have. */
export function analysisOf(
  trial: Trial,
  warnings: readonly Warning[],
  original = trial.original,
  optimized = trial.optimized,
): Analysis {
  const { verdict, settings, diff, culprit } = trial;
  const marks = markTable(trial);
  const claim = brokenClaim(trial);
  return {
    verdict,
    headline: headlineOf(trial),
    detail: detailOf(trial, marks, claim),
    original: outcomeOf(trial.written, settings.soundNullability, original),
    optimized: outcomeOf(trial.final, settings.nullability, optimized),
    diff,
    steps: trial.steps.map(stepReport),
    culprit,
    heldBack: trial.withheld.map(({ rule, guard, message, span }) => ({
      rule: rule.id,
      guard: guard.id,
      guardKey: guardKey(rule, guard),
      message,
      span,
    })),
    warnings,
    brokenClaim: claim,
    marks,
  };
}
