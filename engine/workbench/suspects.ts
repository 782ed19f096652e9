/** Which faults could change how one query is optimized, found without optimizing once for each. */
import { unlessFailing } from '../base/error.ts';
import type { Bug } from '../bugs/bug.ts';
import { nullabilityOf } from '../facts/nullability.ts';
import type { NullabilityRules } from '../facts/nullabilityRules.ts';
import { optimize, type OptimizerSettings, type Step } from '../optimize/driver.ts';
import { guardKey, type Guard, type Rule, type RuleContext } from '../optimize/rule.ts';
import { outputsOf } from '../plan/columns.ts';
import type { Plan, PlanNode } from '../plan/node.ts';
import { nodesOf, subqueriesOf } from '../plan/traverse.ts';

/** What a bug, or a guard that is switched off, does to the optimizer. */
export type Fault = Pick<Bug, 'guards' | 'nullability' | 'operator'>;

export interface WatchedRun<Suspect> {
  readonly steps: readonly Step[];
  /** In the order in which they were given. */
  readonly suspects: readonly Suspect[];
  /** Those of them that change what may be NULL. */
  readonly alterFacts: readonly Fault[];
}

/** What may be NULL at these nodes, as text to compare. Nothing, where the rules refuse the plan. */
export function nullabilityAt(
  nodes: readonly PlanNode[],
  { root }: Plan,
  rules: NullabilityRules,
): string | undefined {
  return unlessFailing(() => {
    const analysis = nullabilityOf(root, rules);
    const facts = nodes.flatMap((node) => [
      ...outputsOf(node).map((column) => analysis.output(node, column)),
      ...subqueriesOf(node).map((subquery) => analysis.at(node, subquery)),
    ]);
    return facts.map(({ nullable }) => nullable).join();
  });
}

function changeOf(
  fault: Fault,
  rule: Rule,
  guard: Guard<unknown>,
): NonNullable<Fault['guards']>[number] | undefined {
  return fault.guards?.find(({ key }) => key === guardKey(rule, guard));
}

/** Whether a guard stops this match, and the fault's version of that guard does not. */
function slipsPast(fault: Fault, rule: Rule, match: unknown, context: RuleContext): boolean {
  return rule.guards.some((guard) => {
    const change = changeOf(fault, rule, guard);
    return (
      change && guard.violation(match, context) && !change.replacement?.violation(match, context)
    );
  });
}

/** Whether the step puts in the fault's operator, or fired past a guard that the fault alters. */
export function isStepOf(fault: Fault, { rule, guards }: Step): boolean {
  return (
    rule === fault.operator ||
    guards.some(({ guard, violation }) => violation && changeOf(fault, rule, guard))
  );
}

function alteringFacts(
  faults: readonly Fault[],
  ends: readonly Plan[],
  usual: NullabilityRules,
): Fault[] {
  const factsUnder = (rules: NullabilityRules): string =>
    ends.map((plan) => nullabilityAt(nodesOf(plan.root), plan, rules)).join(' ');
  const usualFacts = factsUnder(usual);
  const recurses = nodesOf(ends[0].root).some(({ kind }) => kind === 'recursive');
  return faults.filter(
    ({ nullability }) =>
      nullability !== undefined &&
      // A model of a recursion's bug may alter other facts on the side, which is not what it is about.
      (recurses || !nullability.workTable) &&
      factsUnder({ ...usual, ...nullability }) !== usualFacts,
  );
}

/** Optimizes once. Each faulty rule looks on at every step, and never takes a turn. */
export function watchRun<Suspect extends Fault>(
  plan: Plan,
  settings: OptimizerSettings,
  faults: readonly Suspect[],
): WatchedRun<Suspect> {
  const seen = new Set<Fault>();
  function onlookersOf(rule: Rule): Rule[] {
    const concerned = faults.filter(
      (fault) => rule === fault.operator || rule.guards.some((each) => changeOf(fault, rule, each)),
    );
    function matches(node: PlanNode, context: RuleContext): never[] {
      const unseen = concerned.filter((fault) => !seen.has(fault));
      for (const match of unseen.length > 0 ? rule.matches(node, context) : []) {
        for (const fault of unseen) {
          if (rule === fault.operator || slipsPast(fault, rule, match, context)) seen.add(fault);
        }
      }
      return [];
    }
    return concerned.length > 0 ? [{ ...rule, matches }] : [];
  }
  const operators = faults.flatMap(({ operator }) => operator ?? []);
  const onlookers = [...operators, ...settings.rules].flatMap(onlookersOf);
  const { steps } = optimize(plan, { ...settings, rules: [...onlookers, ...settings.rules] });
  const alterFacts = alteringFacts(
    faults,
    [plan, steps.at(-1)?.after ?? plan],
    settings.nullability,
  );
  const suspects = faults.filter((fault) => seen.has(fault) || alterFacts.includes(fault));
  return { steps, suspects, alterFacts };
}
