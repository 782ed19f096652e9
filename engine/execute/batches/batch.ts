/**
 * Many rows at once, as one vector for each column. A short loop over a vector is several times
 * faster than a chain of calls for each row, and its waits for main memory overlap.
 */
import type { Column } from '../../plan/expression.ts';
import type { Value } from '../../types/type.ts';
import { ABSENT } from '../hashChains.ts';

export type Vector = readonly Value[];

/** Never empty, and never changed. */
export interface Batch {
  readonly length: number;
  readonly vectors: ReadonlyMap<Column, Vector>;
}

export type EmitBatch = (batch: Batch) => void;
export type EvaluateAll = (batch: Batch) => Vector;

/** The NULL makes every vector one kind of array to JavaScript, whose loops then test for no other. */
export function emptyVector(length = 0): Value[] {
  const vector = Array<Value>(length || 1);
  vector[0] = null;
  vector.length = length;
  return vector;
}

export function vectorOf({ vectors }: Pick<Batch, 'vectors'>, column: Column): Vector {
  const vector = vectors.get(column);
  if (!vector) throw new Error(`The rows lack the column ${column.name}.`);
  return vector;
}

/** The values in these rows, with NULL for ABSENT. */
export function gather(vector: Vector, rows: Int32Array): Value[] {
  const gathered = emptyVector(rows.length);
  for (let i = 0; i < rows.length; i++) gathered[i] = rows[i] === ABSENT ? null : vector[rows[i]];
  return gathered;
}

/** These rows of the batch, with those of its columns that are needed. */
export function picked(
  { vectors }: Pick<Batch, 'vectors'>,
  rows: Int32Array,
  needed: ReadonlySet<Column>,
): Batch {
  const kept = [...vectors].filter(([column]) => needed.has(column));
  return {
    length: rows.length,
    vectors: new Map(kept.map(([column, vector]) => [column, gather(vector, rows)])),
  };
}

export function withVectors(batch: Batch, more: Iterable<readonly [Column, Vector]>): Batch {
  return { length: batch.length, vectors: new Map([...batch.vectors, ...more]) };
}
