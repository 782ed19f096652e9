/** The functions that SQLite shares with PostgreSQL, and those that it has otherwise. */
import { aggregate } from '../../functions/aggregates.ts';
import { partial, partialOrNull, total } from '../../functions/define.ts';
import { Shelf } from '../../functions/shelf.ts';
import type { ScalarFunction, Accumulator } from '../../functions/signature.ts';
import { BIGINT, DOUBLE, INTEGER, TEXT } from '../../types/index.ts';
import {
  addInt64,
  divideInt64,
  multiplyInt64,
  remainderInt64,
  subtractInt64,
  type Int64,
} from '../../types/integer.ts';
import {
  concatenation,
  foldingLike,
  isNumber,
  isText,
  nullingExtreme,
  sharing,
  WINDOW_NAMES,
} from '../define.ts';
import type { FunctionTable } from '../dialect.ts';

import { textOf, TYPES } from './types.ts';

const BIGINTS = [BIGINT, BIGINT] as const;

/** SQLite knows the case of ASCII letters only. */
const lower = (text: string): string => text.replace(/[A-Z]+/g, (word) => word.toLowerCase());
const upper = (text: string): string => text.replace(/[a-z]+/g, (word) => word.toUpperCase());

const SCALARS: readonly ScalarFunction[] = [
  partial('+', [INTEGER, INTEGER], BIGINT, addInt64),
  partial('-', [INTEGER, INTEGER], BIGINT, subtractInt64),
  partial('*', [INTEGER, INTEGER], BIGINT, multiplyInt64),
  partialOrNull('/', BIGINTS, BIGINT, (a, b) => (b === 0 ? null : divideInt64(a, b))),
  partialOrNull('/', [INTEGER, INTEGER], BIGINT, (a, b) => (b === 0 ? null : divideInt64(a, b))),
  partialOrNull('/', [DOUBLE, DOUBLE], DOUBLE, (a, b) => (b === 0 ? null : a / b)),
  partialOrNull('%', BIGINTS, BIGINT, (a, b) => (b === 0 ? null : remainderInt64(a, b))),
  total('lower', [TEXT], TEXT, lower),
  total('upper', [TEXT], TEXT, upper),
];

function wholeSum(): Accumulator {
  let sum: Int64 | null = null;
  return {
    add(value: Int64): void {
      sum = addInt64(sum ?? 0, value);
    },
    result: () => sum,
  };
}

export const FUNCTIONS: FunctionTable = {
  own: {
    scalars: new Shelf(SCALARS, [
      concatenation('||', 'strict', textOf),
      concatenation('concat', 'never', textOf),
      concatenation('concat_ws', 'first', textOf),
      foldingLike(lower, ''),
      nullingExtreme('greatest', TYPES),
      nullingExtreme('least', TYPES),
    ]),
    aggregates: new Shelf([aggregate('sum', [BIGINT], BIGINT, wholeSum, { canFail: true })]),
  },
  shares: sharing(
    [WINDOW_NAMES],
    ['coalesce ifnull iif if nullif likely unlikely count min max'],
    ['+ - * abs sum', isNumber],
    ['avg', (param) => param === DOUBLE],
    ['length instr replace trim btrim ltrim rtrim', isText],
  ),
};
