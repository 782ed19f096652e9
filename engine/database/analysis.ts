/** A trial as plain data. */
import { groupBy } from '../base/groups.ts';
import { brokenClaim } from '../explain/brokenClaim.ts';
import { markTable } from '../explain/marks.ts';
import { detailOf, headlineOf } from '../explain/verdict.ts';
import { nullabilityOf } from '../facts/nullability.ts';
import type { NullabilityRules } from '../facts/nullabilityRules.ts';
import type { Answer } from '../judge/answer.ts';
import type { Trial } from '../judge/trial.ts';
import type { Step } from '../optimize/driver.ts';
import { guardKey } from '../optimize/rule.ts';
import type { Plan } from '../plan/node.ts';
import { opaquePartsOf, parametersOf } from '../plan/opaqueParts.ts';
import { TEXT } from '../types/index.ts';
import type { Value } from '../types/type.ts';
import type {
  Analysis,
  OpaqueReport,
  Outcome,
  ParameterReport,
  Result,
  StepReport,
} from './report.ts';

export function resultOf(
  plan: Plan,
  rules: NullabilityRules,
  rows: readonly (readonly Value[])[],
): Result {
  const { root, columns, resultText } = plan;
  const formats = columns.map(({ type, declared }) => resultText?.(type, declared) ?? type.format);
  const nullability = nullabilityOf(root, rules);
  return {
    columns: columns.map((column) => ({
      name: column.name,
      type: column.type.name,
      ...(column.declared && { declaredType: column.declared.name }),
      nullable: nullability.output(root, column).nullable,
    })),
    rows: rows.map((row) => formats.map((format, i) => (row[i] === null ? null : format(row[i])))),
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
    ...(error && { message: error.message, kind: error.kind, span: error.span }),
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

/** A view or a CTE is planned at each use, so the same part can come several times. */
function opaqueReports({ root }: Plan): OpaqueReport[] {
  const parts = opaquePartsOf(root)
    .filter(({ isConsequence }) => !isConsequence)
    .map(({ message, span, parameter }) => ({ message, span, parameter }));
  return [...new Map(parts.map((part) => [`${part.span?.start} ${part.message}`, part])).values()];
}

/** A use such as `$1 IS NULL` is text only for want of a better type. */
export function parameterReports(...plans: readonly Plan[]): ParameterReport[] {
  const all = plans.flatMap(({ root }) => parametersOf(root));
  return [...groupBy(all, ({ name }) => name).values()].map((uses) => {
    const { name, text, type } = uses.find((use) => use.type !== TEXT) ?? uses[0];
    return { name, text, type: type.name };
  });
}

/** The answers may be given with fewer rows than they have. */
export function analysisOf(
  trial: Trial,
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
    opaque: opaqueReports(trial.written),
    parameters: parameterReports(trial.written),
    brokenClaim: claim,
    marks,
  };
}
