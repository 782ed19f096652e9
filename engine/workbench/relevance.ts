/** Which of the optimizer's switches bear on one query. */
import type { Bug } from '../bugs/bug.ts';
import { BUGS } from '../bugs/index.ts';
import { settingsFor, type Switches } from '../bugs/settings.ts';
import { withinStack } from '../database/prepare.ts';
import type { Scenario } from '../database/report.ts';
import { SOUND_RULES } from '../facts/nullabilityRules.ts';
import { optimize } from '../optimize/driver.ts';
import { bucketedSemiJoinToLeftJoin } from '../optimize/rules/subquery/bucketedSemiJoinToLeftJoin.ts';
import type { Plan } from '../plan/node.ts';
import { nodesOf } from '../plan/traverse.ts';
import type { Playground } from './playground.ts';
import { isStepOf, nullabilityAt, watchRun } from './suspects.ts';

export interface Relevance {
  /** The bugs that would change the query's plan, each as the only one that is on. */
  readonly bugs: readonly string[];
  readonly hasBucketedSemiJoin: boolean;
  /** Whether the recursion modes agree on what may be NULL. Absent without a recursive CTE. */
  readonly recursionModes?: 'agree' | 'differ';
}

function firesFaultily(bug: Bug, plan: Plan, switches: Switches): boolean {
  const { steps } = optimize(plan, settingsFor({ ...switches, bugs: [bug.id] }));
  return steps.some((step) => isStepOf(bug, step));
}

function recursionModesOn(plan: Plan): Relevance['recursionModes'] {
  const recursions = nodesOf(plan.root).filter(({ kind }) => kind === 'recursive');
  if (recursions.length === 0) return undefined;
  const answers = Object.values(SOUND_RULES).map((rules) => nullabilityAt(recursions, plan, rules));
  return new Set(answers).size === 1 ? 'agree' : 'differ';
}

function relevanceTo(written: Plan, switches: Switches): Relevance {
  const settings = settingsFor({ ...switches, bugs: [] });
  const { steps, suspects, alterFacts } = watchRun(written, settings, BUGS);
  const plans = [written, ...steps.map(({ after }) => after)];
  return {
    bugs: suspects
      .filter((bug) => alterFacts.includes(bug) || firesFaultily(bug, written, switches))
      .map(({ id }) => id),
    hasBucketedSemiJoin: plans.some(({ root }) =>
      nodesOf(root).some((node) => bucketedSemiJoinToLeftJoin.marksAt?.(node)),
    ),
    recursionModes: recursionModesOn(written),
  };
}

/** Nothing, where the query has no plan. */
export function relevanceOf(playground: Playground, scenario: Scenario): Relevance | undefined {
  const trial = playground.trial(scenario);
  return trial && withinStack(() => relevanceTo(trial.written, scenario.options));
}
