/** Holds every plan on the optimizer's way against the plan as written. */
import { settingsFor, type Switches } from '../../bugs/settings.ts';
import { compilePlan, type Observer } from '../../execute/run.ts';
import type { ReasonKind } from '../../facts/fact.ts';
import { NullabilityAnalysis } from '../../facts/nullability.ts';
import type { NullabilityRules } from '../../facts/nullabilityRules.ts';
import { againstStep, Judge, type WrittenRun } from '../../judge/judge.ts';
import { MOST_FIRINGS, optimize } from '../../optimize/driver.ts';
import type { Rule } from '../../optimize/rule.ts';
import { ref } from '../../plan/build.ts';
import { outputsOf } from '../../plan/columns.ts';
import type { Plan } from '../../plan/node.ts';
import { titleOf } from '../../plan/printNode.ts';
import { agreesInBatches } from '../batches.ts';

export interface Findings {
  /** A rule's id for each time that it fired. */
  readonly firings: readonly string[];
  readonly steps: number;
  /** The kinds of "never NULL" claim that met a row of the plan as written. */
  readonly claims: ReadonlySet<ReasonKind>;
  /** Some step changed the rows, but an order that SQL leaves open may explain it. */
  readonly isOpen: boolean;
  readonly fault?: string;
}

/** Computes every column that is called "never NULL", even one that nothing reads. */
function falseClaim(
  plan: Plan,
  rules: NullabilityRules,
  subject: WrittenRun,
  tested?: Set<ReasonKind>,
): string | undefined {
  const nullability = new NullabilityAnalysis(plan.root, rules);
  let fault: string | undefined;
  const observer: Observer = (node, read) => {
    const claimed = outputsOf(node).filter((each) => !nullability.output(node, each).nullable);
    const values = claimed.map((column) => read(ref(column)));
    const kinds = tested ? claimed.map((column) => nullability.output(node, column).kind) : [];
    return {
      row() {
        for (const kind of kinds) tested?.add(kind);
        const at = values.findIndex((value) => value() === null);
        if (at >= 0) {
          fault ??= `a "never NULL" column holds NULL: ${claimed[at].name} at the ${titleOf(node)}`;
        }
      },
    };
  };
  compilePlan(plan, { observer, fuses: false })(subject.data, subject.budget);
  return fault;
}

export function checkSteps(subject: WrittenRun, switches: Switches): Findings {
  const { written, data, budget, original } = subject;
  const settings = settingsFor(switches);
  const firings: string[] = [];
  const counting = (rule: Rule): Rule => ({
    ...rule,
    rewrite(match, context) {
      firings.push(rule.id);
      return rule.rewrite(match, context);
    },
  });
  const { steps } = optimize(written, { ...settings, rules: settings.rules.map(counting) });
  const claims = new Set<ReasonKind>();
  let isOpen = false;
  const found = (fault?: string): Findings => ({
    firings,
    steps: steps.length,
    claims,
    isOpen,
    fault,
  });

  if (firings.length > MOST_FIRINGS / 2) {
    return found(
      `The optimizer does not end: ${[...new Set(firings.slice(-20))].sort().join(', ')}`,
    );
  }
  const asWritten = falseClaim(written, settings.nullability, subject, claims);
  if (asWritten) return found(`As written, ${asWritten}`);
  for (const plan of [written, steps.at(-1)?.after ?? written]) {
    if (!agreesInBatches(plan, data, budget, 2)) return found('Batches change the answer');
  }
  for (const step of steps) {
    const { rule, after, failure } = step;
    if (failure) return found(`${rule.id} fails: ${failure.message}`);
    const claim = falseClaim(after, settings.nullability, subject);
    if (claim) return found(`After ${rule.id}, ${claim}`);
    if (original.status !== 'ok') continue;
    const judge = new Judge(againstStep(written, step));
    const { right, doubt, difference, refusal } = judge.rule(data, budget, { left: original });
    isOpen ||= doubt !== undefined;
    if (!difference && !refusal) continue;
    const harm = right.error ? `makes the query fail: ${right.error.message}` : 'changes the rows';
    return found(`${rule.id} ${harm}`);
  }
  return found();
}
