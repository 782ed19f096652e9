/**
 * Filters and the inner joins under them, run as one. Each conjunct is applied as soon as its
 * columns exist and equalities are hashed, which makes the plan as written feasible on big tables.
 */
import { canFail, planCanFail } from '../facts/failure.ts';
import { conjunctsOf } from '../plan/build.ts';
import { columnsIn, dependsOn, emits, outerColumnsOf, reads } from '../plan/columns.ts';
import type { Expr } from '../plan/expression.ts';
import type { Filter, Join, PlanNode } from '../plan/node.ts';
import { nodesOf, subqueriesIn } from '../plan/traverse.ts';
import { buildFor, filtered, hashKeyOf, isRead, UNPLANNED } from './buildSide.ts';
import { needing, type Compiler, type Emit, type Needed, type Source } from './compiler.ts';
import { testAll } from './conjuncts.ts';
import { eachMatch } from './join.ts';
import { Index } from './joinIndex.ts';

interface Group {
  readonly inputs: PlanNode[];
  readonly conjuncts: Expr[];
}

export function isPlainInnerJoin(node: PlanNode): boolean {
  return node.kind === 'join' && node.type === 'inner' && !dependsOn(node.right, node.left);
}

function flatten(node: PlanNode, group: Group): Group {
  if (node.kind === 'filter') {
    flatten(node.input, group).conjuncts.push(...conjunctsOf(node.condition));
  } else if (node.kind === 'join' && isPlainInnerJoin(node)) {
    flatten(node.right, flatten(node.left, group)).conjuncts.push(...conjunctsOf(node.on));
  } else {
    group.inputs.push(node);
  }
  return group;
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

function joinOrder({ inputs, conjuncts }: Group): PlanNode[] {
  const order: PlanNode[] = [];
  let waiting = inputs;
  while (waiting.length > 0) {
    const rest = waiting;
    // An input that can fail never jumps the queue: those before it may have no rows.
    const free = rest.filter((input, i) => i === 0 || !planCanFail(input));
    const isNarrowed = (input: PlanNode): boolean =>
      conjuncts.some(
        (each) =>
          reads(each, input) &&
          isReady(
            each,
            rest.filter((other) => other !== input),
          ),
      );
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

/** The conjuncts to apply after each input. What can fail is only tried early, and judged last. */
function schedule(order: readonly PlanNode[], conjuncts: readonly Expr[]): Expr[][] {
  const stages = order.map((): Expr[] => []);
  const last = order.length - 1;
  for (const conjunct of conjuncts) {
    const ready = Math.max(
      0,
      order.findLastIndex((input) => reads(conjunct, input)),
    );
    if (canFail(conjunct)) stages[last].push(conjunct);
    const triedEarly = ready < last && subqueriesIn(conjunct).length === 0;
    if (!canFail(conjunct) || triedEarly) stages[ready].push(conjunct);
  }
  return stages;
}

/** A projection that is in no plan numbers rows for a trace, which must see them all. */
function isOverJoin(node: PlanNode): boolean {
  if (node.kind === 'project') return node.id !== UNPLANNED && isOverJoin(node.input);
  return node.kind === 'join';
}

/** Hands a join that keeps its left rows the conjuncts that concern only those. */
function sink(
  input: PlanNode,
  conjuncts: readonly Expr[],
): { node: PlanNode; rest: readonly Expr[] } {
  // A lateral subquery must not see new rows just because its select list has moved above the join.
  if (input.kind === 'project' && isOverJoin(input)) {
    const { node, rest } = sink(input.input, conjuncts);
    return { node: { ...input, input: node }, rest };
  }
  const keepsLeft =
    input.kind === 'markJoin' ||
    (input.kind === 'join' && input.type !== 'right' && input.type !== 'full');
  if (!keepsLeft) return { node: input, rest: conjuncts };
  const sinks = (conjunct: Expr): boolean =>
    !canFail(conjunct) && columnsIn(conjunct).every((column) => emits(input.left, column));
  const node = { ...input, left: filtered(input.left, conjuncts.filter(sinks)) };
  return { node, rest: conjuncts.filter((conjunct) => !sinks(conjunct)) };
}

function compileStreamed(
  compiler: Compiler,
  input: PlanNode,
  conjuncts: readonly Expr[],
  early: boolean,
  needed: Needed,
  emit: Emit,
): Source {
  const { node, rest } = compiler.fuses ? sink(input, conjuncts) : { node: input, rest: conjuncts };
  if (rest.length === 0) return compiler.node(node, needed, emit);
  const test = testAll(compiler, rest, early);
  return compiler.node(node, needing(needed, rest), () => !test() || emit());
}

export function compileJoinGroup(
  compiler: Compiler,
  top: Filter | Join,
  needed: Needed,
  emit: Emit,
): Source {
  const group =
    compiler.fuses || top.kind === 'join'
      ? flatten(top, { inputs: [], conjuncts: [] })
      : { inputs: [top.input], conjuncts: [...conjunctsOf(top.condition)] };
  const order = joinOrder(group);
  const stages = schedule(order, group.conjuncts);
  const isLookedUp =
    outerColumnsOf(order[0]).length === 0 &&
    stages[0].some((each) => looksUp(each, order[0], order));
  let next = emit;
  let wanted = needed;
  for (let i = order.length - 1; i >= 0; i--) {
    const early = i < order.length - 1;
    if (i === 0 && !isLookedUp) {
      return compileStreamed(compiler, order[0], stages[0], early, wanted, next);
    }
    const { side, rest } = buildFor(compiler, order[i], wanted, stages[i]);
    next = eachMatch(
      new Index(compiler, side, rest, { early, loads: isRead(order[i], wanted) }),
      next,
    );
    wanted = needing(wanted, stages[i]);
  }
  return next;
}
