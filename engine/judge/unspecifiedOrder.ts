/** Finds out whether a result, on this data, rests on an order that SQL leaves open. */
import type { Data } from '../catalog/schema.ts';
import { inputsOfCall } from '../execute/aggregateCall.ts';
import type { Budget } from '../execute/budget.ts';
import type { Evaluate, Needed } from '../execute/compiler.ts';
import { compilePlan, type Hooks, type Observer } from '../execute/run.ts';
import { isAggregate } from '../functions/windows.ts';
import { ref } from '../plan/build.ts';
import { outputsOf } from '../plan/columns.ts';
import type { Expr } from '../plan/expression.ts';
import type {
  Aggregate,
  Limit,
  Plan,
  PlanNode,
  SortKey,
  Window,
  WindowCall,
} from '../plan/node.ts';
import { comparisonKey, rowKey } from '../types/keys.ts';
import type { Value } from '../types/type.ts';

export interface Doubt {
  readonly node: PlanNode;
  /** Completes "The difference may rest on ...". */
  readonly reason: string;
}

/** Rows with equal `ties` come in no set order, which matters only if their `shown` differ. */
interface Audit extends Doubt {
  readonly ties: readonly Expr[];
  readonly shown: readonly Expr[];
  /** Only the first tie of each of these groups counts, as under DISTINCT ON. */
  readonly firstOf?: readonly Expr[];
}

/** The sort keys that still order a node's rows. */
export function orderOf(node: PlanNode): readonly SortKey[] {
  if (node.kind === 'sort') return node.keys;
  return node.kind === 'distinct' || node.kind === 'limit' ? orderOf(node.input) : [];
}

const shownBy = (node: PlanNode, needed: Needed): Expr[] =>
  outputsOf(node)
    .filter((column) => needed.has(column))
    .map((column) => ref(column));

export function countsRows({ fn, frame }: WindowCall): boolean {
  if (!isAggregate(fn)) return fn.reads !== 'peers';
  const isWhole =
    frame.start.kind === 'unbounded preceding' && frame.end.kind === 'unbounded following';
  return fn.dependsOnOrder || (frame.unit === 'rows' && !isWhole);
}

function auditWindow(node: Window, needed: Needed): Audit[] {
  const calls = node.calls.filter((call) => needed.has(call.column) && countsRows(call));
  return calls.map(({ fn, args, filter }) => ({
    node,
    reason: `the order in which ${fn.name} sees rows that tie`,
    ties: [...node.partitionBy, ...node.orderBy.map(({ expr }) => expr)],
    shown: [...shownBy(node.input, needed), ...args, ...(filter ? [filter] : [])],
  }));
}

export function keysOfEverySet({ keys, sets }: Aggregate): Aggregate['keys'] {
  return keys.filter(({ column }) => sets?.every((set) => set.includes(column)) ?? true);
}

function auditAggregate(node: Aggregate, needed: Needed): Audit[] {
  const calls = node.calls.filter(({ column, fn }) => needed.has(column) && fn.dependsOnOrder);
  const keys = keysOfEverySet(node);
  return calls.map((call) => ({
    node,
    reason: `the order in which ${call.fn.name} sees its rows`,
    ties: [...keys, ...call.orderBy].map(({ expr }) => expr),
    shown: inputsOfCall(call),
  }));
}

function auditsOf(node: PlanNode, needed: Needed): Audit[] {
  if (node.kind === 'window') return auditWindow(node, needed);
  if (node.kind === 'aggregate') return auditAggregate(node, needed);
  if (node.kind !== 'distinct' && node.kind !== 'limit') return [];
  const ties = orderOf(node.input).map(({ expr }) => expr);
  const common = { node, ties, shown: shownBy(node, needed) };
  if (node.kind === 'limit') {
    return [{ ...common, reason: 'which rows LIMIT or OFFSET keeps, where no ORDER BY decides' }];
  }
  if (outputsOf(node).every((column) => node.keys.includes(column))) return [];
  const firstOf = node.keys.map((key) => ref(key));
  return [{ ...common, firstOf, reason: 'which of several tied rows DISTINCT ON keeps' }];
}

function keyReader(exprs: readonly Expr[], read: (expr: Expr) => Evaluate): () => string {
  const parts = exprs.map((expr) => read(expr));
  const types = exprs.map(({ type }) => type);
  const values = (): Value[] => parts.map((part) => part());
  return () => rowKey(values(), types, comparisonKey);
}

/** Which of its input's rows a LIMIT keeps. */
function keptBy(
  { count, offset, ties }: Limit,
  read: (expr: Expr) => Evaluate,
): (row: number) => boolean {
  const [most, skipped] = [count, offset].map((expr) => expr && read(expr));
  return (row) => {
    const first = Number(skipped?.() ?? 0);
    return row >= first && (ties !== undefined || row < first + Number(most?.() ?? Infinity));
  };
}

function hooksFor(
  audit: Audit,
  read: (expr: Expr) => Evaluate,
  report: (doubt: Doubt) => void,
): Hooks {
  const [tie, shown, group] = [audit.ties, audit.shown, audit.firstOf ?? []].map((exprs) =>
    keyReader(exprs, read),
  );
  const isKept = audit.node.kind === 'limit' ? keptBy(audit.node, read) : undefined;
  const ties = new Map<
    string,
    { shown: string; kept?: boolean; varies: boolean; isCut: boolean }
  >();
  const firstTies = new Map<string, string>();
  let row = 0;
  return {
    start() {
      ties.clear();
      firstTies.clear();
      row = 0;
    },
    row() {
      const key = group() + tie();
      if (!firstTies.has(group())) firstTies.set(group(), key);
      if (audit.firstOf && firstTies.get(group()) !== key) return;
      const kept = isKept?.(row++);
      const first = ties.get(key) ?? { shown: shown(), kept, varies: false, isCut: !isKept };
      ties.set(key, first);
      first.varies ||= first.shown !== shown();
      first.isCut ||= first.kept !== kept;
      if (first.varies && first.isCut) report(audit);
    },
  };
}

/** Compiled once. Gives every place where the data leaves the plan's result open. */
export function compileDoubts(plan: Plan): (data: Data, budget: Budget) => Doubt[] {
  const pending = new Map<PlanNode, Audit[]>();
  const doubts = new Set<Doubt>();
  let firstAudit: Audit | undefined;
  const observer: Observer = (node, read, needed) => {
    const audits = auditsOf(node, needed);
    if ('input' in node && audits.length > 0) pending.set(node.input, audits);
    firstAudit ??= audits.at(0);
    const hooks = (pending.get(node) ?? []).map((audit) =>
      hooksFor(audit, read, (doubt) => doubts.add(doubt)),
    );
    if (hooks.length === 0) return undefined;
    return {
      start: () => hooks.forEach((each) => each.start?.()),
      row: () => hooks.forEach((each) => each.row?.()),
    };
  };
  const run = compilePlan(plan, { observer, drainsLimits: true, withOrder: true });
  return (data, budget) => {
    if (!firstAudit) return [];
    doubts.clear();
    // What could not be read to its end may hide a tie.
    if (run(data, budget).status !== 'ok' && doubts.size === 0) doubts.add(firstAudit);
    return [...doubts];
  };
}

/** Whether a doubt at the node can change which rows the result has, but not how many. */
function sparesRowCount(node: PlanNode, root: PlanNode): boolean {
  if (node.id === root.id) return true;
  const keepsCount =
    root.kind === 'project' ||
    root.kind === 'sort' ||
    root.kind === 'window' ||
    (root.kind === 'limit' && !root.ties);
  return keepsCount && sparesRowCount(node, root.input);
}

/** The open order that may explain a difference, which may be one in the number of rows. */
export function excuseAmong(
  doubts: readonly Doubt[],
  { root }: Plan,
  countsDiffer: boolean,
): Doubt | undefined {
  return doubts.find(({ node }) => !(countsDiffer && sparesRowCount(node, root)));
}
