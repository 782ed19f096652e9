import { listKey } from './array.ts';
import { INTEGER } from './integer.ts';
import type { SqlType, Value } from './type.ts';

/** Gives two rows the same text just when they are not distinct. */
export function rowKeyFor(types: readonly SqlType[]): (row: readonly Value[]) => string {
  return (row) => listKey(row, (index) => types[index]);
}

export type ComparisonOperator = '=' | '<>' | '<' | '<=' | '>' | '>=';

type Holds = (a: Value, b: Value) => boolean;

const BETWEEN_INTEGERS: Record<ComparisonOperator, (a: number, b: number) => boolean> = {
  '=': (a, b) => a === b,
  '<>': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

/** The test of two values that are not NULL. */
export function comparisonTest(operator: ComparisonOperator, type: SqlType): Holds {
  if (type === INTEGER) return BETWEEN_INTEGERS[operator] as Holds;
  const order = type.compare;
  const isPlain = type.equalMeansIdentical;
  switch (operator) {
    case '=':
      return isPlain ? (a, b) => a === b : (a, b) => order(a, b) === 0;
    case '<>':
      return isPlain ? (a, b) => a !== b : (a, b) => order(a, b) !== 0;
    case '<':
      return (a, b) => order(a, b) < 0;
    case '<=':
      return (a, b) => order(a, b) <= 0;
    case '>':
      return (a, b) => order(a, b) > 0;
    case '>=':
      return (a, b) => order(a, b) >= 0;
  }
}
