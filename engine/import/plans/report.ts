/** Pasted plans in, everything that the page and the command show out, as plain data. */
import { orSqlError, SqlError, type Span } from '../../base/error.ts';
import type { StepReport } from '../../database/report.ts';
import type { PlanView, StepView } from '../../explain/view.ts';
import type { Phrase } from '../../plan/phrase.ts';
import { importPlan } from './index.ts';
import { matchPlans } from './match.ts';
import { nodesOf, printProperty, type Engine, type ImportedPlan } from './model.ts';
import { viewDifference, viewPlan, type EnginePlan } from './planView.ts';
import { describeDifference, reportStep, stepsOf } from './steps.ts';

const ENGINE_NAMES: Record<Engine, string> = {
  postgres: 'PostgreSQL',
  duckdb: 'DuckDB',
  datafusion: 'DataFusion',
  presto: 'Presto',
  trino: 'Trino',
  sqlite: 'SQLite',
  mysql: 'MySQL',
  spark: 'Spark',
};

export interface PlanOverview {
  readonly engine: string;
  /** In the final plan. */
  readonly operators: number;
  readonly steps: readonly StepReport[];
  /** How many stages left the plan as it was, and so are not steps. */
  readonly unchangedStages: number;
  readonly summary: readonly string[];
  readonly warnings: readonly string[];
}

export type PlanReading =
  | Readonly<{ ok: true; overview: PlanOverview }>
  | Readonly<{ ok: false; message: string; span?: Span }>;

export interface PlanDifference {
  readonly titles: Readonly<{ before: string; after: string }>;
  readonly view: StepView;
  readonly description: Phrase;
}

/** A step's index, the first stage against the last, or the last alone. */
export type StageChoice = number | 'all' | 'final';

export interface PastedPlans {
  /** One for each pasted text. */
  readonly readings: readonly PlanReading[];
  /** One of these is present when every text could be read. */
  readonly single?: Readonly<{ title: string; plan: PlanView }>;
  readonly difference?: PlanDifference;
}

/** Shows one plan at the chosen step, or the final stages of two against each other. */
export function reportPlans(texts: readonly string[], choice: StageChoice): PastedPlans {
  const attempts = texts.map((text) => orSqlError(() => importPlan(text)));
  const readings = attempts.map((each): PlanReading => {
    if (each instanceof SqlError) return { ok: false, message: each.message, span: each.span };
    return { ok: true, overview: overviewOf(each) };
  });
  const plans = attempts.filter((each): each is ImportedPlan => !(each instanceof SqlError));
  if (plans.length === 0 || plans.length < texts.length) return { readings };
  if (plans.length > 1) return { readings, difference: comparePlans(plans[0], plans[1]) };
  const difference = choice === 'final' ? undefined : stepDifference(plans[0], choice);
  return difference ? { readings, difference } : { readings, single: finalPlan(plans[0]) };
}

function finalStage({ engine, stages }: ImportedPlan): EnginePlan {
  return { engine, root: stages.at(-1)!.root };
}

export function overviewOf(plan: ImportedPlan): PlanOverview {
  const steps = stepsOf(plan.stages).map(reportStep);
  return {
    engine: ENGINE_NAMES[plan.engine],
    operators: nodesOf(finalStage(plan).root).length,
    steps,
    unchangedStages: plan.stages.length - 1 - steps.length,
    summary: plan.summary.map(printProperty),
    warnings: plan.warnings,
  };
}

export function finalPlan(plan: ImportedPlan): NonNullable<PastedPlans['single']> {
  return { title: plan.stages.at(-1)!.name, plan: viewPlan(finalStage(plan)) };
}

export function comparePlans(first: ImportedPlan, second: ImportedPlan): PlanDifference {
  const titles = { before: 'First plan', after: 'Second plan' };
  return differenceOf(finalStage(first), finalStage(second), titles);
}

/** Undefined where there is no such step. */
export function stepDifference(
  { engine, stages }: ImportedPlan,
  choice: number | 'all',
): PlanDifference | undefined {
  const steps = stepsOf(stages);
  const whole = steps.length > 0 ? { before: stages[0], after: stages.at(-1)! } : undefined;
  const step = choice === 'all' ? whole : steps.at(choice);
  if (!step) return undefined;
  const { before, after } = step;
  const { rule } = reportStep(step);
  const titles =
    rule === after.name
      ? { before: before.name, after: after.name }
      : { before: `Before ${rule}`, after: `After ${rule}` };
  return differenceOf({ engine, root: before.root }, { engine, root: after.root }, titles);
}

function differenceOf(
  before: EnginePlan,
  after: EnginePlan,
  titles: PlanDifference['titles'],
): PlanDifference {
  const matching = matchPlans(before.root, after.root);
  const description = describeDifference(before.root, after.root, matching);
  return { titles, view: viewDifference(before, after, matching), description };
}
