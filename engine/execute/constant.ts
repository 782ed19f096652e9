/** What the real executor makes of an expression that reads nothing. */
import { columnsIn } from '../plan/columns.ts';
import type { Column, Expr } from '../plan/expression.ts';
import { memoized } from '../plan/memo.ts';
import { partsOf, subqueriesIn } from '../plan/traverse.ts';
import type { Value } from '../types/type.ts';
import { budgetFor } from './budget.ts';
import { compilePlan } from './run.ts';

const NO_DATA = new Map<string, never>();
const BUDGET = { ...budgetFor(NO_DATA), work: 10_000 };

const evaluated = memoized((expr: Expr): { value?: Value; readsParameter?: boolean } => {
  if (expr.kind === 'literal') return { value: expr.value };
  if (columnsIn(expr).length > 0 || subqueriesIn(expr).length > 0) return {};
  const column: Column = { id: 0, name: 'constant', type: expr.type };
  const root = { kind: 'values', id: 1, columns: [column], rows: [[expr]] } as const;
  const run = compilePlan({ root, columns: [column], orderedBy: [], nextId: 2 });
  const readsParameter = partsOf(expr).some(({ kind }) => kind === 'parameter');
  return { value: run(NO_DATA, BUDGET).rows.at(0)?.[0], readsParameter };
});

/** With its parameters as given for this run. Nothing, if it fails or reads a row. */
export function givenValue(expr: Expr): Value | undefined {
  return evaluated(expr).value;
}

/** The same, if it holds for every run, as a plan must. */
export function constantValue(expr: Expr): Value | undefined {
  const { value, readsParameter } = evaluated(expr);
  return readsParameter ? undefined : value;
}
