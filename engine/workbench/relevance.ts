/** Which of the optimizer's switches bear on one query. */
import { unlessFailing } from '../base/error.ts';
import type { Bug } from '../bugs/bug.ts';
import { BUGS } from '../bugs/index.ts';
import { settingsFor, type Switches } from '../bugs/settings.ts';
import { withinStack } from '../database/prepare.ts';
import type { Scenario } from '../database/report.ts';
import { NullabilityAnalysis } from '../facts/nullability.ts';
import { SOUND_RULES, type NullabilityRules } from '../facts/nullabilityRules.ts';
import { optimize, type OptimizerSettings, type Step } from '../optimize/driver.ts';
import { guardKey, type Rule, type RuleContext } from '../optimize/rule.ts';
import { bucketedSemiJoinToLeftJoin } from '../optimize/rules/subquery/bucketedSemiJoinToLeftJoin.ts';
import { outputsOf } from '../plan/columns.ts';
import type { Plan, PlanNode } from '../plan/node.ts';
import { nodesOf, subqueriesOf } from '../plan/traverse.ts';
import type { Playground } from './playground.ts';

export interface Relevance {
  /** The bugs that would change the query's plan, each as the only one that is on. */
  readonly bugs: readonly string[];
  readonly hasBucketedSemiJoin: boolean;
  /** Whether the recursion modes agree on what may be NULL. Absent without a recursive CTE. */
  readonly recursionModes?: 'agree' | 'differ';
}

/** What may be NULL at these nodes, as text to compare. Nothing, where the rules refuse the plan. */
function nullabilityAt(
  nodes: readonly PlanNode[],
  { root }: Plan,
  rules: NullabilityRules,
): string | undefined {
  return unlessFailing(() => {
    const analysis = new NullabilityAnalysis(root, rules);
    const facts = nodes.flatMap((node) => [
      ...outputsOf(node).map((column) => analysis.output(node, column)),
      ...subqueriesOf(node).map((subquery) => analysis.at(node, subquery)),
    ]);
    return facts.map(({ nullable }) => nullable).join();
  });
}

/** Whether a guard stops this match, and the bug's version of that guard does not. */
function slipsPast(bug: Bug, rule: Rule, match: unknown, context: RuleContext): boolean {
  return rule.guards.some((guard) => {
    const change = bug.guards?.find(({ key }) => key === guardKey(rule, guard));
    return (
      change && guard.violation(match, context) && !change.replacement?.violation(match, context)
    );
  });
}

/**
 * Optimizing once for each bug is slow. So one sound run finds those that could fire at all: each
 * faulty rule looks on at every step, and never takes a turn.
 */
function watchSoundRun(
  plan: Plan,
  settings: OptimizerSettings,
): { steps: readonly Step[]; suspects: ReadonlySet<Bug> } {
  const suspects = new Set<Bug>();
  function onlooker(rule: Rule, bug: Bug): Rule {
    return {
      ...rule,
      matches(node, context) {
        const fires = (match: unknown): boolean =>
          rule === bug.operator || slipsPast(bug, rule, match, context);
        if (!suspects.has(bug) && rule.matches(node, context).some(fires)) suspects.add(bug);
        return [];
      },
    };
  }
  const onlookers = BUGS.flatMap((bug) => {
    const isAltered = (rule: Rule): boolean =>
      rule.guards.some((guard) => bug.guards?.some(({ key }) => key === guardKey(rule, guard)));
    const faulty = bug.operator ? [bug.operator] : settings.rules.filter(isAltered);
    return faulty.map((rule) => onlooker(rule, bug));
  });
  const { steps } = optimize(plan, { ...settings, rules: [...onlookers, ...settings.rules] });
  return { steps, suspects };
}

function firesFaultily(bug: Bug, plan: Plan, switches: Switches): boolean {
  const isFaulty = ({ rule, guards }: Step): boolean =>
    rule === bug.operator ||
    guards.some(
      ({ guard, violation }) =>
        violation && bug.guards?.some(({ key }) => key === guardKey(rule, guard)),
    );
  return optimize(plan, settingsFor({ ...switches, bugs: [bug.id] })).steps.some(isFaulty);
}

function recursionModesOn(plan: Plan): Relevance['recursionModes'] {
  const recursions = nodesOf(plan.root).filter(({ kind }) => kind === 'recursive');
  if (recursions.length === 0) return undefined;
  const answers = Object.values(SOUND_RULES).map((rules) => nullabilityAt(recursions, plan, rules));
  return new Set(answers).size === 1 ? 'agree' : 'differ';
}

function relevanceTo(written: Plan, switches: Switches): Relevance {
  const settings = settingsFor({ ...switches, bugs: [] });
  const { steps, suspects } = watchSoundRun(written, settings);
  const plans = [written, ...steps.map(({ after }) => after)];

  const ends = [written, plans[plans.length - 1]];
  const factsUnder = (rules: NullabilityRules): string =>
    ends.map((plan) => nullabilityAt(nodesOf(plan.root), plan, rules)).join(' ');
  const soundFacts = factsUnder(settings.nullability);
  const recursionModes = recursionModesOn(written);
  // A model of a recursion's bug may alter other facts on the side, which is not what it is about.
  const applies = (bug: Bug): boolean =>
    !bug.nullability?.workTable || recursionModes !== undefined;
  const changesPlan = (bug: Bug): boolean =>
    (suspects.has(bug) && firesFaultily(bug, written, switches)) ||
    (bug.nullability !== undefined &&
      factsUnder({ ...settings.nullability, ...bug.nullability }) !== soundFacts);

  return {
    bugs: BUGS.filter(applies)
      .filter(changesPlan)
      .map(({ id }) => id),
    hasBucketedSemiJoin: plans.some(({ root }) =>
      nodesOf(root).some((node) => bucketedSemiJoinToLeftJoin.marksAt?.(node)),
    ),
    recursionModes,
  };
}

/** Nothing, where the query has no plan. */
export function relevanceOf(playground: Playground, scenario: Scenario): Relevance | undefined {
  const trial = playground.trial(scenario);
  return trial && withinStack(() => relevanceTo(trial.written, scenario.options));
}
