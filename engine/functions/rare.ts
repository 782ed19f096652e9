/** The part of the catalogue that the page fetches only once a scenario needs it. */
import { arrayAgg, ARRAYS } from './arrays.ts';
import { BYTES } from './bytes.ts';
import { DATE_DIFFERENCES } from './dateDifference.ts';
import { JSON_AGGREGATES, JSON_BUILDERS, JSON_READERS } from './json.ts';
import { PICKING } from './picking.ts';
import { Shelf, type Shelves } from './shelf.ts';
import { STATISTICS } from './statistics.ts';
import { TO_CHAR } from './toChar.ts';

const SHELVES: Shelves = {
  scalars: new Shelf([TO_CHAR, DATE_DIFFERENCES, JSON_READERS, BYTES].flat(), [
    ...ARRAYS,
    ...JSON_BUILDERS,
  ]),
  aggregates: new Shelf(STATISTICS, [...PICKING, ...JSON_AGGREGATES, ['array_agg', arrayAgg]]),
};

export function rareShelves(): Shelves {
  return SHELVES;
}
