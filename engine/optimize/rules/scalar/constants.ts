import { budgetFor } from '../../../execute/budget.ts';
import { compilePlan } from '../../../execute/run.ts';
import { columnsIn } from '../../../plan/columns.ts';
import type { Column, Expr } from '../../../plan/expression.ts';
import { memoized } from '../../../plan/memo.ts';
import { partsOf, subqueriesIn } from '../../../plan/traverse.ts';
import type { Value } from '../../../types/type.ts';

const NO_DATA = new Map<string, never>();
const BUDGET = { ...budgetFor(NO_DATA), work: 10_000 };

const evaluated = memoized((expr: Expr): { value?: Value } => {
  if (columnsIn(expr).length > 0 || subqueriesIn(expr).length > 0) return {};
  if (partsOf(expr).some(({ kind }) => kind === 'parameter')) return {};
  const column: Column = { id: 0, name: 'constant', type: expr.type };
  const root = { kind: 'values', id: 1, columns: [column], rows: [[expr]] } as const;
  const { rows } = compilePlan({ root, columns: [column], orderedBy: [], nextId: 2 })(
    NO_DATA,
    BUDGET,
  );
  return { value: rows.at(0)?.[0] };
});

/** What the real executor makes of an expression that reads nothing. Nothing, if it fails. */
export function constantValue(expr: Expr): Value | undefined {
  return expr.kind === 'literal' ? expr.value : evaluated(expr).value;
}
