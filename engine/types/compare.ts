import { INTEGER } from './integer.ts';
import type { SqlType, Value } from './type.ts';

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
