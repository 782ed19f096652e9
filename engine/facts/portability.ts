/** With no dialect chosen: the places where another engine would give another answer. */
import { noteAt, type Note } from '../base/notes.ts';
import type { Data } from '../catalog/schema.ts';
import { sameExpr } from '../plan/equality.ts';
import { isLiteral, type Expr } from '../plan/expression.ts';
import { memoized } from '../plan/memo.ts';
import type { AggregateCall, PlanNode, SortKey } from '../plan/node.ts';
import { nodesOf, partsIn } from '../plan/traverse.ts';
import { isWholeNumber } from '../types/integer.ts';
import type { Value } from '../types/type.ts';
import { NullabilityAnalysis } from './nullability.ts';
import { SOUND_RULES } from './nullabilityRules.ts';

/** The NULLs that an aggregate skips have no place in its order. */
function keysOfCall({ fn, args, orderBy }: AggregateCall): readonly SortKey[] {
  if (!fn.dependsOnOrder) return [];
  return orderBy.filter(({ expr }) => fn.keepsNulls || !args[0] || !sameExpr(args[0], expr));
}

function sortKeysOf(node: PlanNode): readonly SortKey[] {
  if (node.kind === 'sort') return node.keys;
  if (node.kind === 'aggregate') return node.calls.flatMap(keysOfCall);
  return node.kind === 'window' ? node.orderBy : [];
}

function onNullOrder(root: PlanNode): Note | undefined {
  let facts: NullabilityAnalysis | undefined;
  for (const node of nodesOf(root)) {
    for (const { expr, defaultedAt } of sortKeysOf(node)) {
      if (!defaultedAt) continue;
      facts ??= new NullabilityAnalysis(root, SOUND_RULES.fixpoint);
      if (facts.at(node, expr).nullable) return noteAt(defaultedAt, 'null-order');
    }
  }
  return undefined;
}

function dropsFraction(expr: Expr): boolean {
  if (expr.kind !== 'call' || expr.fn.name !== '/' || !isWholeNumber(expr.type)) return false;
  if (expr.args.some((arg) => isLiteral(arg, null))) return false;
  const [dividend, divisor] = expr.args.map((arg) =>
    arg.kind === 'literal' ? BigInt(arg.value as number | bigint) : undefined,
  );
  if (divisor === 1n || divisor === -1n) return false;
  return dividend === undefined || !divisor || dividend % divisor !== 0n;
}

const isEmptyString = (expr: Expr): boolean => expr.type.category === 'text' && isLiteral(expr, '');

/** A table does not change once its setup has run, and each query would read it all again. */
const holdsEmptyString = memoized((values: readonly Value[]) => values.includes(''));

function readsEmptyString(node: PlanNode, data: Data): boolean {
  if (node.kind !== 'scan') return false;
  const stored = data.get(node.table.name)?.columns;
  return node.columns.some(
    ({ type }, i) =>
      type.category === 'text' && stored && holdsEmptyString(stored[node.positions[i]]),
  );
}

/** At most one note of each kind. Without `data`, empty strings are passed over. */
export function portabilityNotes(root: PlanNode, data?: Data): Note[] {
  const nodes = nodesOf(root);
  const parts = partsIn(nodes);
  const division = parts.find(dropsFraction);
  const empty =
    data && (parts.find(isEmptyString) ?? nodes.find((node) => readsEmptyString(node, data)));
  return [
    onNullOrder(root),
    division && noteAt(division.span, 'integer-division'),
    empty && noteAt(empty.span, 'empty-string'),
  ].filter((note) => note !== undefined);
}
