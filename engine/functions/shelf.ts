import { groupBy } from '../base/groups.ts';
import type { SqlType } from '../types/type.ts';
import type { OverloadMaker } from './define.ts';
import { chooseOverload } from './overloads.ts';
import type { AggregateFunction, ScalarFunction } from './signature.ts';

export type Overload = ScalarFunction | AggregateFunction;

/** Overloads by name: those that are listed, and those that are made to fit the arguments. */
export class Shelf<T extends Overload> {
  private readonly listed: Map<string, T[]>;
  private readonly makers: Map<string, (readonly [string, OverloadMaker<T>])[]>;

  constructor(listed: readonly T[], makers: readonly (readonly [string, OverloadMaker<T>])[] = []) {
    this.listed = groupBy(listed, ({ name }) => name);
    this.makers = groupBy(makers, ([name]) => name);
  }

  has(name: string): boolean {
    return this.listed.has(name) || this.makers.has(name);
  }

  names(): string[] {
    return [...this.listed.keys(), ...this.makers.keys()];
  }

  overloads(name: string): readonly T[] {
    return this.listed.get(name) ?? [];
  }

  make(name: string, argTypes: readonly SqlType[]): T | undefined {
    return (this.makers.get(name) ?? []).map(([, make]) => make(argTypes)).find(Boolean);
  }

  choose(name: string, argTypes: readonly SqlType[]): T | undefined {
    return this.make(name, argTypes) ?? chooseOverload(name, this.overloads(name), argTypes);
  }
}

export interface Shelves {
  readonly scalars: Shelf<ScalarFunction>;
  readonly aggregates: Shelf<AggregateFunction>;
}
