/** The functions that SQLite shares with PostgreSQL, and those that it has otherwise. */
import { nullIf } from '../../functions/anyType.ts';
import { Shelf } from '../../functions/shelf.ts';
import { BIGINT, TEXT } from '../../types/index.ts';
import type { Value } from '../../types/type.ts';
import { sharing, WINDOW_NAMES } from '../define.ts';
import type { FunctionTable } from '../dialect.ts';
import { AGGREGATES } from './aggregates.ts';
import { withNulls, type Maker } from './anyValues.ts';
import { CLOCK_TEXT, DATE_FUNCTIONS } from './dates.ts';
import { NUMBER_FUNCTIONS } from './numbers.ts';
import { STRING_FUNCTIONS } from './strings.ts';
import { common } from './types.ts';
import type { Stored } from './values.ts';

function storageClass(value: Stored | null): string {
  if (value === null) return 'null';
  if (typeof value === 'string') return 'text';
  return typeof value === 'bigint' ? 'integer' : 'real';
}

/** MAX or MIN of several arguments. Of equal values, such as 1 and 1.0, `replaces` says which stays. */
function extreme(word: string, replaces: (order: number) => boolean): Maker {
  const name = `${word} of values`;
  return [
    name,
    (types) => {
      const type = common(types);
      if (!type) return undefined;
      return {
        name,
        params: types.map(() => type),
        returns: type,
        nulls: 'strict',
        canFail: false,
        run: (...values: Value[]) =>
          values.reduce((best, value) => (replaces(type.compare(value, best)) ? value : best)),
        spell: (operand) => `${word}(${types.map((_, i) => operand(i)).join(', ')})`,
      };
    },
  ];
}

/** Unlike `=`, it applies no affinity. */
const NULL_IF: Maker = [
  'nullif',
  (types) => {
    const type = types.length === 2 ? common(types) : undefined;
    return type && nullIf(type, type);
  },
];

export const FUNCTIONS: FunctionTable = {
  own: {
    scalars: new Shelf(
      [CLOCK_TEXT],
      [
        ...NUMBER_FUNCTIONS,
        ...STRING_FUNCTIONS,
        ...DATE_FUNCTIONS,
        extreme('max', (order) => order > 0),
        extreme('min', (order) => order <= 0),
        NULL_IF,
        withNulls('typeof', 1, TEXT, storageClass, { nulls: 'never' }),
      ],
    ),
    aggregates: new Shelf([], AGGREGATES),
  },
  shares: sharing(
    [WINDOW_NAMES],
    ['coalesce ifnull iif if count min max now'],
    ['+ - * abs', (param) => param === BIGINT],
  ),
};
