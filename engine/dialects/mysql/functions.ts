/** The functions that MySQL shares with PostgreSQL, and those that it has otherwise. */
import { orText, type OverloadMaker } from '../../functions/define.ts';
import { lacking, opaqueFunction } from '../../functions/opaque.ts';
import { Shelf } from '../../functions/shelf.ts';
import { REAL } from '../../types/index.ts';
import { isNumber, isText, nullingExtreme, sharing, WINDOW_NAMES } from '../define.ts';
import type { FunctionTable } from '../dialect.ts';
import { AGGREGATES } from './aggregates.ts';
import { isTemporal } from './casts.ts';
import { CASELESS_TEXT } from './collation.ts';
import { DATE_FUNCTIONS } from './dates.ts';
import { INTEGER_ARITHMETIC, NUMBER_FUNCTIONS } from './numbers.ts';
import { STRING_FUNCTIONS } from './strings.ts';
import { TYPES } from './types.ts';

/** Of equal values GREATEST gives the last. Text beside a date would be compared as a date. */
function extreme(name: 'greatest' | 'least'): [string, OverloadMaker] {
  const [, makePlain] = nullingExtreme(name, TYPES);
  const make: OverloadMaker = (types) => {
    if (types.some(isTemporal) && types.includes(CASELESS_TEXT)) {
      return opaqueFunction(name, types.map(orText), lacking(`MySQL's ${name} of a date and text`));
    }
    const fn = makePlain(types);
    if (!fn || name === 'least') return fn;
    return { ...fn, run: (...values) => fn.run(...values.toReversed()) };
  };
  return [name, make];
}

/** The ORDER BY of GROUP_CONCAT takes a NULL for 0 or for empty text. */
const zeroIfNull: OverloadMaker = ([given]) => {
  const type = orText(given);
  const zero = isNumber(type) ? type.parse('0') : isText(type) ? '' : null;
  return {
    name: 'zero if null',
    params: [type],
    returns: type,
    nulls: zero === null ? 'strict' : 'never',
    canFail: false,
    run: (value) => value ?? zero,
    spell: (operand) => operand(0),
  };
};

export const FUNCTIONS: FunctionTable = {
  own: {
    scalars: new Shelf(INTEGER_ARITHMETIC, [
      ...NUMBER_FUNCTIONS,
      ...STRING_FUNCTIONS,
      ...DATE_FUNCTIONS,
      extreme('greatest'),
      ['zero if null', zeroIfNull],
      extreme('least'),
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
