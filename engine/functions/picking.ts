/** Aggregates that give one column's value from the row in which another is greatest or least. */
import type { Value } from '../types/type.ts';
import { aggregate } from './aggregates.ts';
import { orText, type OverloadMaker } from './define.ts';
import type { Accumulator, AggregateFunction } from './signature.ts';

class BestRow implements Accumulator {
  private picked: Value = null;
  private best: Value = null;
  private readonly beats: (key: Value, best: Value) => boolean;

  constructor(beats: (key: Value, best: Value) => boolean) {
    this.beats = beats;
  }

  add(value: Value, key: Value): void {
    if (key === null || (this.best !== null && !this.beats(key, this.best))) return;
    this.picked = value;
    this.best = key;
  }

  merge(later: this): void {
    this.add(later.picked, later.best);
  }

  result(): Value {
    return this.picked;
  }
}

export function picking(
  name: string,
  direction: 1 | -1,
  keepsNulls: boolean,
): [string, OverloadMaker<AggregateFunction>] {
  const make: OverloadMaker<AggregateFunction> = (argTypes) => {
    if (argTypes.length !== 2) return undefined;
    const params = argTypes.map(orText);
    const { compare } = params[1];
    const start = (): Accumulator => new BestRow((key, best) => direction * compare(key, best) > 0);
    const traits = { fewestValues: 2, dependsOnOrder: true, keepsNulls, picksRow: true };
    const firstBy = { descending: direction > 0, nulls: 'skipped' } as const;
    return aggregate(name, params, params[0], start, keepsNulls ? { ...traits, firstBy } : traits);
  };
  return [name, make];
}

export const PICKING = [
  picking('arg_max', 1, false),
  picking('arg_min', -1, false),
  picking('max_by', 1, true),
  picking('min_by', -1, true),
];
