/** Aggregates that give one column's value from the row in which another is greatest or least. */
import type { Value } from '../types/type.ts';
import { aggregate } from './aggregates.ts';
import { orText, type OverloadMaker } from './define.ts';
import type { Accumulator, AggregateFunction } from './signature.ts';

function picking(
  name: string,
  direction: 1 | -1,
  keepsNulls: boolean,
): [string, OverloadMaker<AggregateFunction>] {
  const make: OverloadMaker<AggregateFunction> = (argTypes) => {
    if (argTypes.length !== 2) return undefined;
    const params = argTypes.map(orText);
    const { compare } = params[1];
    const start = (): Accumulator => {
      let picked: Value = null;
      let best: Value = null;
      return {
        add(value, key) {
          if (key === null || (best !== null && direction * compare(key, best) <= 0)) return;
          picked = value;
          best = key;
        },
        result: () => picked,
      };
    };
    const traits = { fewestValues: 2, dependsOnOrder: true, keepsNulls, picksRow: true };
    return aggregate(name, params, params[0], start, traits);
  };
  return [name, make];
}

export const PICKING = [
  picking('arg_max', 1, false),
  picking('arg_min', -1, false),
  picking('max_by', 1, true),
  picking('min_by', -1, true),
];
