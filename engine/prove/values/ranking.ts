/** Gives the values of one type fractions that are in the same order. */
import { bisect } from '../../base/bisect.ts';
import type { SqlType, Value } from '../../types/type.ts';
import { compareRatios, plus, ratio, times, type Ratio } from '../smt/ratio.ts';

export interface Rank {
  readonly place: Ratio;
  /** The equal values that were met, by their form. */
  readonly values: Value[];
}

/** Wide, so that halving it keeps the places whole for long. */
const GAP = 1024n;

function placeBetween(below: Rank | undefined, above: Rank | undefined): Ratio {
  if (below && above) return times(plus(below.place, above.place), ratio(1n, 2n));
  if (above) return plus(above.place, ratio(-GAP));
  return below ? plus(below.place, ratio(GAP)) : ratio(0n);
}

export class Ranking {
  /** In order. */
  readonly ranks: Rank[] = [];
  private readonly type: SqlType;

  constructor(type: SqlType) {
    this.type = type;
  }

  /** Throws SqlError for a type whose values cannot be compared. */
  rankOf(value: Value): { place: Ratio; form: number } {
    const { ranks } = this;
    const { compare, format } = this.type;
    compare(value, value);
    const at = bisect(ranks.length, (i) => compare(ranks[i].values[0], value) >= 0);
    if (at === ranks.length || compare(ranks[at].values[0], value) !== 0) {
      const place = placeBetween(at > 0 ? ranks[at - 1] : undefined, ranks.at(at));
      ranks.splice(at, 0, { place, values: [] });
    }
    const { place, values } = ranks[at];
    const known = values.findIndex((each) => format(each) === format(value));
    return { place, form: known >= 0 ? known : values.push(value) - 1 };
  }

  /** The known ranks next to a place. `at` is absent where the place is between them. */
  around(place: Ratio): Partial<Record<'below' | 'at' | 'above', Rank>> {
    const { ranks } = this;
    const next = bisect(ranks.length, (i) => compareRatios(ranks[i].place, place) >= 0);
    if (next < ranks.length && compareRatios(ranks[next].place, place) === 0) {
      return { at: ranks[next] };
    }
    return { below: next > 0 ? ranks[next - 1] : undefined, above: ranks.at(next) };
  }
}
