/** The parts of a plan that we can reason about but cannot run. */
import type { Span } from '../base/error.ts';
import type { Opacity } from '../functions/signature.ts';
import { isAggregate } from '../functions/windows.ts';
import { OPAQUE } from '../types/index.ts';
import { unreadableValue } from '../types/opaque.ts';
import type { Expr, Parameter } from './expression.ts';
import { memoized } from './memo.ts';
import type { PlanNode } from './node.ts';
import { nodesOf, operandsOf, partsIn, partsOf } from './traverse.ts';

export type OpaquePart = Opacity & Readonly<{ span?: Span }>;

/** Whether the expression itself compares or converts a value of an opaque type. */
export function readsOpaqueValue(expr: Expr): boolean {
  const reads =
    ['compare', 'inList', 'quantified'].includes(expr.kind) ||
    (expr.kind === 'cast' && !expr.type.isOpaque);
  return reads && operandsOf(expr)[0].type.isOpaque === true;
}

function opacityOf(expr: Expr): Opacity | undefined {
  if (expr.kind === 'call') return expr.fn.opaque;
  if (expr.kind === 'parameter' && expr.given === undefined) {
    const message = `The parameter ${expr.text} has no value.`;
    return { kind: 'unsupported', message, stopsEveryRun: true, parameter: expr.name };
  }
  if (!readsOpaqueValue(expr)) return undefined;
  // What an opaque call gives is accounted for by that call.
  const named = operandsOf(expr)
    .map((each) => (each.kind === 'cast' ? each.operand : each).type)
    .find((type) => type.isOpaque && type !== OPAQUE);
  return named && { kind: 'unsupported', message: unreadableValue(named.name).message };
}

function ownParts(node: PlanNode): OpaquePart[] {
  if (node.kind === 'tableFunction') {
    return node.fn.opaque ? [{ ...node.fn.opaque, span: node.span }] : [];
  }
  if (node.kind !== 'aggregate' && node.kind !== 'window') return [];
  return node.calls.flatMap(({ fn, span }) =>
    isAggregate(fn) && fn.opaque ? [{ ...fn.opaque, span }] : [],
  );
}

/** In the order of the query's text. */
export const opaquePartsOf = memoized((root: PlanNode): readonly OpaquePart[] => {
  const ofValues = partsIn(nodesOf(root)).flatMap((expr) => {
    const opacity = opacityOf(expr);
    return opacity ? [{ ...opacity, span: expr.span }] : [];
  });
  return [...nodesOf(root).flatMap(ownParts), ...ofValues].sort(byPlace);
});

/** Each use of a parameter, in the order of the query's text. */
export function parametersOf(root: PlanNode): Parameter[] {
  return partsIn(nodesOf(root))
    .filter((expr) => expr.kind === 'parameter')
    .sort(byPlace);
}

function byPlace(a: Readonly<{ span?: Span }>, b: Readonly<{ span?: Span }>): number {
  return (a.span?.start ?? 0) - (b.span?.start ?? 0);
}

/** Whether two evaluations of it may differ, so that it must not be copied. */
export function isVolatile(expr: Expr): boolean {
  return partsOf(expr).some(
    (part) => part.kind === 'call' && part.fn.opaque?.occurrence !== undefined,
  );
}
