/** The functions that MySQL shares with PostgreSQL, and those that it has otherwise. */
import { aggregate } from '../../functions/aggregates.ts';
import { partial, partialOrNull, total, type OverloadMaker } from '../../functions/define.ts';
import { chooseScalar } from '../../functions/index.ts';
import { Shelf } from '../../functions/shelf.ts';
import type { Accumulator, ScalarFunction } from '../../functions/signature.ts';
import { BIGINT, DOUBLE, INTEGER, NUMERIC, TEXT } from '../../types/index.ts';
import { addInt64, multiplyInt64, remainderInt64, subtractInt64 } from '../../types/integer.ts';
import { Numeric } from '../../types/numeric.ts';
import { utf8Length } from '../../types/text.ts';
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
import { folded } from './collation.ts';
import { textOf, TYPES } from './types.ts';

/** The default of `div_precision_increment`. */
const MORE_PLACES = 4;

function quotient(a: Numeric, b: Numeric): Numeric {
  return Numeric.rounded(a.dividedBy(b).value, a.scale + MORE_PLACES);
}

function decimalMean(): Accumulator {
  let sum = Numeric.of(0);
  let count = 0;
  return {
    add(value: Numeric): void {
      sum = sum.plus(value);
      count++;
    },
    result: () => (count === 0 ? null : quotient(sum, Numeric.of(count))),
  };
}

/** Integers of any width are added and multiplied in 64 bits. */
function ofIntegers(name: string, run: typeof addInt64): ScalarFunction {
  return partial(name, [INTEGER, INTEGER], BIGINT, run);
}

const SCALARS: readonly ScalarFunction[] = [
  ofIntegers('+', addInt64),
  ofIntegers('-', subtractInt64),
  ofIntegers('*', multiplyInt64),
  ...['%', 'mod'].map((name) =>
    partialOrNull(name, [BIGINT, BIGINT], BIGINT, (a, b) =>
      b === 0 ? null : remainderInt64(a, b),
    ),
  ),
  total('length', [TEXT], INTEGER, utf8Length),
];

/** Exact numbers are divided as decimals, and all others as doubles. By zero it is NULL. */
const division: OverloadMaker = (types) => {
  if (types.length !== 2 || !types.every(isNumber)) return undefined;
  return types.some(({ floatDigits }) => floatDigits)
    ? partialOrNull('/', [DOUBLE, DOUBLE], DOUBLE, (a, b) => (b === 0 ? null : a / b))
    : partialOrNull('/', [NUMERIC, NUMERIC], NUMERIC, (a, b) =>
        b.value.isZero() ? null : quotient(a, b),
      );
};

const mean: OverloadMaker<ReturnType<typeof aggregate>> = ([type, ...rest]) =>
  rest.length === 0 && isNumber(type) && !type.floatDigits
    ? aggregate('avg', [NUMERIC], NUMERIC, decimalMean)
    : undefined;

/** An integer stays exact, where PostgreSQL would round it as a double. */
const roundingWhole = (name: string): [string, OverloadMaker] => [
  name,
  (types) =>
    types[0] === INTEGER || types[0] === BIGINT
      ? chooseScalar(name, types.with(0, NUMERIC))
      : undefined,
];

export const FUNCTIONS: FunctionTable = {
  own: {
    scalars: new Shelf(SCALARS, [
      ['/', division],
      ...['round', 'floor', 'ceil', 'ceiling'].map(roundingWhole),
      concatenation('concat', 'strict', textOf),
      concatenation('concat_ws', 'first', textOf),
      foldingLike(folded, '\\'),
      nullingExtreme('greatest', TYPES),
      nullingExtreme('least', TYPES),
    ]),
    aggregates: new Shelf([], [['avg', mean]]),
  },
  shares: sharing(
    [WINDOW_NAMES],
    ['coalesce ifnull if isnull nullif grouping count min max datediff timestampdiff'],
    ['year quarter month day dayofmonth date'],
    ['+ - * abs sum round floor ceil ceiling', isNumber],
    ['avg', (param) => param === DOUBLE],
    ['upper lower ucase lcase char_length character_length replace reverse ltrim rtrim', isText],
  ),
};
