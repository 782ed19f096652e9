/**
 * Where each conjunct is tested: as soon as its columns exist, which makes the plan as written
 * feasible on big tables. The choice is data, which the executor runs and others read.
 */
import { addTo } from '../base/groups.ts';
import { canFail, planCanFail } from '../facts/failure.ts';
import { and, conjunctsOf } from '../plan/build.ts';
import { columnsIn, outerColumnsOf, reads, readsOnlyFrom } from '../plan/columns.ts';
import type { Expr } from '../plan/expression.ts';
import { joinGroupOf, type JoinGroup } from '../plan/joinGroup.ts';
import { isJoin, pads, type AnyJoin } from '../plan/joins.ts';
import { memoized } from '../plan/memo.ts';
import type { Filter, Join, PlanNode } from '../plan/node.ts';
import { expressionsOf, mapInputs, nodesOf, subqueriesIn } from '../plan/traverse.ts';
import { filtered, hashKeyOf, UNPLANNED } from './buildSide.ts';

/** One input of a group of filters and inner joins, which is joined to those before it. */
export interface JoinStep {
  /** With a filter inside it for the conjuncts that have `sunk`. */
  readonly input: PlanNode;
  readonly sunk: readonly Expr[];
  /** Tested on the joined rows. One that can fail is only tried, unless the step is the last. */
  readonly conjuncts: readonly Expr[];
  /** Its rows are kept and looked up, rather than streamed. */
  readonly isKept: boolean;
}

function isReady(conjunct: Expr, waiting: readonly PlanNode[]): boolean {
  return !waiting.some((input) => reads(conjunct, input));
}

/** Whether the conjunct looks rows of `input` up by something that is known already. */
function looksUp(conjunct: Expr, input: PlanNode, waiting: readonly PlanNode[]): boolean {
  const key = hashKeyOf(conjunct, input);
  return key !== undefined && columnsIn(key.probe).length > 0 && isReady(key.probe, waiting);
}

/** What changes between runs of the group, or may never end, should stream rather than be kept. */
function mustStream(input: PlanNode): boolean {
  return nodesOf(input).some(({ kind }) => kind === 'workTable' || kind === 'recursive');
}

function joinOrder({ inputs, conjuncts }: JoinGroup): PlanNode[] {
  const order: PlanNode[] = [];
  let waiting = inputs;
  while (waiting.length > 0) {
    const rest = waiting;
    // An input that can fail never jumps the queue: those before it may have no rows.
    const free = rest.filter((input, i) => i === 0 || !planCanFail(input));
    const isNarrowed = (input: PlanNode): boolean => {
      const others = rest.filter((other) => other !== input);
      return conjuncts.some((each) => reads(each, input) && isReady(each, others));
    };
    const next =
      (order.length === 0 ? rest.find(mustStream) : undefined) ??
      free.find((input) => conjuncts.some((each) => looksUp(each, input, rest))) ??
      (order.length > 0 ? free.find(isNarrowed) : undefined) ??
      rest[0];
    order.push(next);
    waiting = rest.filter((input) => input !== next);
  }
  return order;
}

/** What can fail is only tried early, and judged last. */
function isTestedAt(position: number, order: readonly PlanNode[], conjunct: Expr): boolean {
  const lastRead = order.findLastIndex((input) => reads(conjunct, input));
  const isFirstChance = position === Math.max(0, lastRead);
  if (!canFail(conjunct)) return isFirstChance;
  return position === order.length - 1 || (isFirstChance && subqueriesIn(conjunct).length === 0);
}

/** A projection that is in no plan numbers rows for a trace, which must see them all. */
function isOverJoin(node: PlanNode): boolean {
  if (node.kind === 'project') return node.id !== UNPLANNED && isOverJoin(node.input);
  return node.kind === 'join';
}

/** Whether a test of its left side's columns gives the same below it as above it. */
function passesLeftRows(node: PlanNode): node is AnyJoin {
  return isJoin(node) && !pads(node, 'left');
}

/** Hands a join the conjuncts that concern only its left rows. */
function sink(input: PlanNode, conjuncts: readonly Expr[]): Pick<JoinStep, 'input' | 'sunk'> {
  // A lateral subquery must not see new rows just because its select list has moved above the join.
  if (input.kind === 'project' && isOverJoin(input)) {
    const below = sink(input.input, conjuncts);
    return { ...below, input: mapInputs(input, () => below.input) };
  }
  if (!passesLeftRows(input)) return { input, sunk: [] };
  const sunk = conjuncts.filter((each) => !canFail(each) && readsOnlyFrom(each, input.left));
  return { input: sunk.length > 0 ? { ...input, left: filtered(input.left, sunk) } : input, sunk };
}

/** Even a first input is kept if an outer row can look its rows up. */
function isLookedUp(order: readonly PlanNode[], conjuncts: readonly Expr[]): boolean {
  const [first] = order;
  const isSameEachTime = outerColumnsOf(first).length === 0;
  return isSameEachTime && conjuncts.some((each) => looksUp(each, first, order));
}

/** How the filters and inner joins from `top` down run as one. */
export const joinStepsOf = memoized((top: PlanNode): readonly JoinStep[] => {
  const group = joinGroupOf(top);
  const order = joinOrder(group);
  return order.map((written, position) => {
    const tested = group.conjuncts.filter((each) => isTestedAt(position, order, each));
    const { input, sunk } = sink(written, tested);
    const conjuncts = tested.filter((each) => !sunk.includes(each));
    return { input, sunk, conjuncts, isKept: position > 0 || isLookedUp(order, tested) };
  });
});

/** How a filter runs by itself, so that an observer sees every row of its input. */
export function loneStepOf({ input, condition }: Filter): JoinStep {
  const conjuncts = conjunctsOf(condition);
  return { input, sunk: [], conjuncts, isKept: isLookedUp([input], conjuncts) };
}

/** The parts under `node` that run after one of its conjuncts, and so are spared what that drops. */
export function partsAfter(conjunct: Expr, node: PlanNode): (Expr | PlanNode)[] {
  if (node.kind === 'project') return [...expressionsOf(node), ...partsAfter(conjunct, node.input)];
  if (isJoin(node)) return [...expressionsOf(node), node.right, ...partsAfter(conjunct, node.left)];
  if (node.kind !== 'filter') return [];
  const steps = joinStepsOf(node);
  const own = steps.findIndex((step) => [...step.sunk, ...step.conjuncts].includes(conjunct));
  const { input, sunk } = steps[own];
  return [
    ...joinGroupOf(node.input).conjuncts.filter(canFail),
    ...steps.slice(own + 1).map((step) => step.input),
    ...(sunk.includes(conjunct) ? partsAfter(conjunct, input) : []),
  ];
}

/** The joins from `node` down to the inner one at which the conjunct's columns meet, if any does. */
function routeOf(conjunct: Expr, node: PlanNode): Join[] | undefined {
  if (node.kind !== 'join' || !passesLeftRows(node)) return undefined;
  const readsRight = reads(conjunct, node.right);
  if (readsRight && node.type !== 'inner') return undefined;
  if (readsRight && reads(conjunct, node.left)) return [node];
  const below = routeOf(conjunct, readsRight ? node.right : node.left);
  return below && [node, ...below];
}

/**
 * For a run that keeps the written order of the joins: the filter's input, with each chosen
 * conjunct also in the ON of the first join that can test it.
 */
export function placedInJoins(
  filter: Filter,
  isChosen: (conjunct: Expr, route: readonly Join[]) => boolean,
): { input: PlanNode; placed: readonly Expr[] } {
  const added = new Map<PlanNode, Expr[]>();
  for (const conjunct of conjunctsOf(filter.condition)) {
    const route = routeOf(conjunct, filter.input);
    if (route && isChosen(conjunct, route)) addTo(added, route[route.length - 1], conjunct);
  }
  const rebuilt = (node: PlanNode): PlanNode => {
    if (node.kind !== 'join') return node;
    const own = added.get(node);
    return mapInputs(own ? { ...node, on: and([...conjunctsOf(node.on), ...own]) } : node, rebuilt);
  };
  return { input: rebuilt(filter.input), placed: [...added.values()].flat() };
}
