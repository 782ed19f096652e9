/** The functions that MySQL shares with PostgreSQL, and those that it has otherwise. */
import { Shelf } from '../../functions/shelf.ts';
import { REAL } from '../../types/index.ts';
import { isNumber, nullingExtreme, sharing, WINDOW_NAMES } from '../define.ts';
import type { FunctionTable } from '../dialect.ts';
import { AGGREGATES } from './aggregates.ts';
import { DATE_FUNCTIONS } from './dates.ts';
import { INTEGER_ARITHMETIC, NUMBER_FUNCTIONS } from './numbers.ts';
import { STRING_FUNCTIONS } from './strings.ts';
import { TYPES } from './types.ts';

export const FUNCTIONS: FunctionTable = {
  own: {
    scalars: new Shelf(INTEGER_ARITHMETIC, [
      ...NUMBER_FUNCTIONS,
      ...STRING_FUNCTIONS,
      ...DATE_FUNCTIONS,
      nullingExtreme('greatest', TYPES),
      nullingExtreme('least', TYPES),
    ]),
    aggregates: new Shelf([], AGGREGATES),
  },
  shares: sharing(
    [WINDOW_NAMES],
    ['coalesce ifnull if isnull nullif grouping count min max'],
    ['now current_timestamp localtimestamp sysdate utc_timestamp current_date curdate curtime'],
    // A FLOAT is only stored: all arithmetic on it is in doubles.
    ['+ - * abs sum', (param) => isNumber(param) && param !== REAL],
  ),
};
