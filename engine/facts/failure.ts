/** What can throw at run time, overflow included. Such a thing must never see a new row. */
import { isAggregate } from '../functions/windows.ts';
import { isSubquery, type Call, type Expr } from '../plan/expression.ts';
import { memoized } from '../plan/memo.ts';
import type { PlanNode, WindowCall } from '../plan/node.ts';
import { readsOpaqueValue } from '../plan/opaqueParts.ts';
import { expressionsOf, inputsOf, operandsOf } from '../plan/traverse.ts';
import { formatValue } from '../types/format.ts';
import { hasAtMostOneRow, matchesAtMostOne } from './keys.ts';

function numberIn(expr: Expr): number {
  return expr.kind === 'literal' ? Number(formatValue(expr.value, expr.type) ?? NaN) : NaN;
}

function callCanFail({ fn, args, template }: Call): boolean {
  if (template) return canFail(template.body);
  if (!fn.canFail) return false;
  return !fn.isSafeWith?.(args.map((arg) => (arg.kind === 'literal' ? arg.value : undefined)));
}

function failsItself(expr: Expr): boolean {
  if (expr.kind === 'call') return callCanFail(expr);
  if (expr.kind === 'cast') return expr.cast.canFail;
  if (expr.kind === 'scalar' && !hasAtMostOneRow(expr.query.root)) return true;
  return readsOpaqueValue(expr) || (isSubquery(expr) && planCanFail(expr.query.root));
}

export const canFail: (expr: Expr) => boolean = memoized(
  (expr) => failsItself(expr) || operandsOf(expr).some(canFail),
);

/** The innermost part to blame, for an expression that can fail. */
export function failingPart(expr: Expr): Expr {
  const operand = operandsOf(expr).find(canFail);
  return operand ? failingPart(operand) : expr;
}

function windowCallCanFail({ fn, args, frame }: WindowCall): boolean {
  const offsets = [frame.start.offset, frame.end.offset].filter((offset) => offset !== undefined);
  if (offsets.some((offset) => !(numberIn(offset) >= 0))) return true;
  if (isAggregate(fn)) return fn.canFail;
  return args.some((arg, i) => fn.takes[i] === 'count' && !(numberIn(arg) >= 1));
}

/** The node itself, its inputs aside. A recursion that may never end counts too. */
export function nodeCanFail(node: PlanNode): boolean {
  if (expressionsOf(node).some(canFail)) return true;
  switch (node.kind) {
    case 'series':
      return !(Math.abs(numberIn(node.step)) > 0);
    case 'tableFunction':
      return node.fn.opaque !== undefined;
    case 'join':
      return node.type === 'single' && !matchesAtMostOne(node.on, node.right);
    case 'aggregate':
      return node.calls.some(({ fn }) => fn.canFail);
    case 'window':
      return node.calls.some(windowCallCanFail);
    case 'limit':
      return expressionsOf(node).some((count) => !(numberIn(count) >= 0));
    default:
      return node.kind === 'recursive';
  }
}

export const planCanFail: (node: PlanNode) => boolean = memoized(
  (node) => nodeCanFail(node) || inputsOf(node).some(planCanFail),
);
