/** The plans before and after a step, with what changed between them. */
import { nullabilityOf } from '../facts/nullability.ts';
import type { NullabilityRules } from '../facts/nullabilityRules.ts';
import type { Trial } from '../judge/trial.ts';
import { outputsOf } from '../plan/columns.ts';
import type { Column } from '../plan/expression.ts';
import type { Plan, PlanNode } from '../plan/node.ts';
import { detailsOf, titleOf } from '../plan/printNode.ts';
import { childrenOf, nodesOf } from '../plan/traverse.ts';
import { planView, type Annotations } from './planView.ts';
import type { NodeView, StepView } from './view.ts';
import { watchPlan } from './watch.ts';

interface Placed {
  readonly node: PlanNode;
  readonly parent?: number;
}

function placesOf(root: PlanNode): ReadonlyMap<number, Placed> {
  const children = nodesOf(root).flatMap((parent) =>
    childrenOf(parent).map((node) => ({ node, parent: parent.id })),
  );
  return new Map([{ node: root }, ...children].map((placed) => [placed.node.id, placed]));
}

function wording(node: PlanNode): string {
  const ownColumns =
    node.kind === 'scan' || node.kind === 'project' ? outputsOf(node).map(({ id }) => id) : [];
  return JSON.stringify([titleOf(node), detailsOf(node), ownColumns]);
}

/** A filter that has other neighbours both above and below has moved. */
function hasChanged(here: Placed, there: Placed): boolean {
  const below = ({ node }: Placed): number | undefined => childrenOf(node).at(0)?.id;
  const hasMoved =
    here.node.kind === 'filter' && here.parent !== there.parent && below(here) !== below(there);
  return hasMoved || (here.node !== there.node && wording(here.node) !== wording(there.node));
}

function changeIn(
  own: PlanNode,
  other: PlanNode,
  alone: 'added' | 'removed',
): (node: PlanNode) => NodeView['change'] {
  const [here, there] = [own, other].map(placesOf);
  return ({ id }) => {
    const [mine, theirs] = [here.get(id), there.get(id)];
    if (!mine || !theirs) return alone;
    return hasChanged(mine, theirs) ? 'changed' : undefined;
  };
}

function annotate(
  plan: Plan,
  rules: NullabilityRules,
  { data, budget, settings }: Trial,
  runs: boolean,
): Annotations {
  const nullability = nullabilityOf(plan.root, rules);
  if (!runs) return { nullability };
  const isSuspected = (node: PlanNode, column: Column): boolean =>
    rules !== settings.soundNullability && !nullability.output(node, column).nullable;
  return {
    nullability,
    watched: watchPlan(plan, data, budget, isSuspected),
  };
}

export function stepView(trial: Trial, query: string, index: number | 'all'): StepView {
  const { settings, steps, culprit, written } = trial;
  const step = index === 'all' ? undefined : steps.at(index);
  const [before, after] = step ? [step.before, step.after] : [written, trial.final];
  const earlier = annotate(
    before,
    step ? settings.nullability : settings.soundNullability,
    trial,
    true,
  );
  const later = annotate(after, settings.nullability, trial, !(step ?? steps.at(-1))?.failure);
  const isGuilty = culprit !== null && (!step || index === culprit);
  const removal = changeIn(before.root, after.root, 'removed');
  const addition = changeIn(after.root, before.root, 'added');
  const isMiscounted = ({ id }: PlanNode): boolean => {
    const [was, is] = [earlier, later].map(({ watched }) => watched?.get(id));
    // A node that was never asked for its rows has no count to differ from.
    if (!was?.runs || !is?.runs) return false;
    return was.count !== is.count;
  };
  // Over all steps, sound rewrites change counts too, so only the result's count tells.
  const isWrong = (node: PlanNode): boolean =>
    isGuilty && (step !== undefined || node === after.root) && isMiscounted(node);
  return {
    before: planView(
      before,
      { query, written },
      { ...earlier, marks: (node) => ({ change: removal(node) }) },
    ),
    after: planView(
      after,
      { query, written },
      {
        ...later,
        marks: (node) => ({ change: addition(node), rowsWrong: isWrong(node) }),
      },
    ),
    focusField: step?.account.focus?.id,
  };
}
