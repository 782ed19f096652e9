/** One plan or two, as they are first shown: the view model of cards, outlines and pictures alike. */
import type { PlanView, StepView } from '../../engine/protocol.ts';
import { nodesOf, nodesOfInterest } from './focus.ts';
import { openingFolds, revealing, stepFolds } from './folding.ts';
import { buildItems, shownItems, type Folded, type TreeItem } from './items.ts';

/** Cards for more nodes than this fit no window. */
const MOST_CARDS = 16;
/** How many nodes may insist on being shown. */
const MOST_WANTED = 25;
const TOY = { nodes: 9, letters: 160 };

export interface Scene {
  readonly plans: readonly PlanView[];
  readonly roots: readonly TreeItem[];
  /** For each plan, the ids of the nodes to start on when it is not all in view. */
  readonly startOn: readonly ReadonlySet<number>[];
  readonly folded: Folded;
  /** It is about one step's change, and not about the whole of each plan. */
  readonly showsStep: boolean;
  readonly unrelated: boolean;
  readonly focusField?: number;
}

function foldsOf(
  roots: readonly TreeItem[],
  startOn: Scene['startOn'],
  showsStep: boolean,
): Folded {
  const wanted = roots.flatMap((root, side) =>
    shownItems(root)
      .filter(({ node }) => startOn[side].has(node.id))
      .slice(0, MOST_WANTED),
  );
  const forSize = new Set(roots.flatMap((root) => [...openingFolds(root)]));
  return new Set([...wanted.reduce(revealing, forSize), ...(showsStep ? stepFolds(roots) : [])]);
}

export function sceneOfPair(view: StepView, showsStep: boolean): Scene {
  const { before, after, focusField, unrelated = false } = view;
  const plans = [before, after];
  const others = [after.root, before.root];
  const roots = plans.map(({ root }, side) =>
    unrelated ? buildItems(root, undefined, `${side}:`) : buildItems(root, others[side]),
  );
  const startOn = plans.map(({ root }, side) => nodesOfInterest(root, others[side], focusField));
  const folded = foldsOf(roots, startOn, showsStep);
  return { plans, roots, startOn, folded, showsStep, unrelated, focusField };
}

export function sceneOfPlan(plan: PlanView): Scene {
  const roots = [buildItems(plan.root)];
  const sensitive = nodesOf(plan.root).filter((node) => node.nullHandling);
  const startOn = [new Set(sensitive.map(({ id }) => id))];
  const folded = foldsOf(roots, startOn, false);
  return { plans: [plan], roots, startOn, folded, showsStep: false, unrelated: false };
}

export function mayFitAsCards({ plans }: Scene): boolean {
  return plans.every(({ root }) => nodesOf(root).length <= MOST_CARDS);
}

/** How far its cards may shrink to fit. A toy's few words can still be read when they are small. */
export function leastCardScale({ plans }: Scene): number {
  const isToy = plans
    .map(({ root }) => nodesOf(root))
    .every(
      (nodes) =>
        nodes.length <= TOY.nodes &&
        nodes.flatMap(({ details }) => details).join('').length <= TOY.letters,
    );
  return isToy ? 0.65 : 0.9;
}
