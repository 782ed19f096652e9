import type { Engine, ImportedNode } from '../model.ts';
import { operatorOf } from './operators.ts';
import { describeSqliteStep } from './sqliteSteps.ts';

const ADDED_TEST =
  'The optimizer adds tests for NOT NULL where it infers that a NULL could not reach the result, so this one may not be in the query.';

/** A sentence or two on what the operator does. Undefined for one that we do not know. */
export function descriptionOf(node: ImportedNode, engine: Engine): string | undefined {
  if (engine === 'sqlite') return describeSqliteStep(node);
  const operator = operatorOf(node);
  const mayBeInferred =
    (engine === 'spark' || engine === 'mysql') &&
    operator?.kind === 'filter' &&
    node.details.some(({ value }) => /\bisnotnull\(| is not null\)/.test(value));
  return mayBeInferred ? `${operator.description} ${ADDED_TEST}` : operator?.description;
}
