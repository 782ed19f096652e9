/**
 * A parameter or an unknown function may give NULL, but to say so each time would be crying wolf.
 * So the checks see a plan in which they never do.
 */
import { sameSpan } from '../../base/spans.ts';
import type { NullBehaviour, ScalarFunction } from '../../functions/signature.ts';
import { isAggregate } from '../../functions/windows.ts';
import { and, isNot, ref } from '../../plan/build.ts';
import { isNullSafe, type Expr, type Parameter } from '../../plan/expression.ts';
import type {
  AggregateCall,
  Join,
  Plan,
  PlanNode,
  TableCall,
  WindowCall,
} from '../../plan/node.ts';
import { mapChildren, mapExpressions, mapOperands, partsOf } from '../../plan/traverse.ts';

const WITHOUT_OWN_NULLS: Partial<Record<NullBehaviour, NullBehaviour>> = {
  maybe: 'never',
  'strict-or-null': 'strict',
  'first-or-null': 'first',
};

function asValue({ text, type, span }: Parameter): Expr {
  const fn: ScalarFunction = {
    name: text,
    params: [],
    returns: type,
    nulls: 'never',
    canFail: false,
    spell: () => text,
    run() {
      throw new Error('A plan for warnings is never run.');
    },
  };
  return { kind: 'call', type, fn, args: [], span };
}

/** As in `$1 IS NULL OR ...`, where the query itself expects a NULL. */
function asksForNull(expr: Expr): boolean {
  return expr.kind === 'is' || (expr.kind === 'compare' && isNullSafe(expr.operator));
}

function trustedExpr(expr: Expr): Expr {
  if (expr.kind === 'parameter') return asValue(expr);
  if (asksForNull(expr)) return expr;
  if (expr.kind === 'coalesce') {
    const last = expr.operands.at(-1);
    return mapOperands(expr, (operand) => (operand === last ? trustedExpr(operand) : operand));
  }
  const mapped = mapOperands(expr, trustedExpr);
  if (mapped.kind !== 'call' || !mapped.fn.opaque) return mapped;
  const { fn } = mapped;
  // NULLIF gives NULL even where an opaque argument keeps it from running.
  const isKnown = fn.opaque?.isConsequence && fn.nulls !== 'maybe';
  return isKnown
    ? mapped
    : { ...mapped, fn: { ...fn, nulls: WITHOUT_OWN_NULLS[fn.nulls] ?? fn.nulls } };
}

function trustedCall<Call extends AggregateCall | WindowCall>(call: Call): Call {
  const { fn } = call;
  const isUnknown = isAggregate(fn) && fn.fewestValues === Infinity;
  return isUnknown ? { ...call, fn: { ...fn, fewestValues: 0 } } : call;
}

function givesUnknownRows({ fn, args }: TableCall): boolean {
  const parts = args.flatMap((arg) => partsOf(arg));
  return (
    fn.opaque !== undefined ||
    parts.some((part) => part.kind === 'parameter' || (part.kind === 'call' && part.fn.opaque))
  );
}

/** Lists that are unnested side by side bind to a full join, but are meant to be equally long. */
function isZip({ type, span, right }: Join): boolean {
  return type === 'full' && right.kind === 'window' && sameSpan(span, right.span);
}

function trustedNode(written: PlanNode): PlanNode {
  const node = mapExpressions(mapChildren(written, trustedNode), trustedExpr);
  if (node.kind === 'join' && isZip(node)) return { ...node, type: 'inner' };
  if (node.kind === 'aggregate') return { ...node, calls: node.calls.map(trustedCall) };
  if (node.kind === 'window') return { ...node, calls: node.calls.map(trustedCall) };
  if (written.kind !== 'tableFunction' || !givesUnknownRows(written)) return node;
  const condition = and(written.columns.map((column) => isNot(ref(column), null)));
  return { kind: 'filter', id: node.id, input: node, condition };
}

export function trustingUnknowns(plan: Plan): Plan {
  return { ...plan, root: trustedNode(plan.root) };
}
