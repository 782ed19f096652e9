import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32';
import { mersenne } from 'pure-rand/generator/mersenne';

export type Weighted<T> = readonly (readonly [weight: number, choice: T])[];

/** The only source of chance in a search, so that its seed fixes its order. */
export class Random {
  private readonly generator;

  constructor(seed: number) {
    this.generator = mersenne(seed);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return uniformFloat32(this.generator);
  }

  below(bound: number): number {
    return Math.floor(this.fraction() * bound);
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  sign(): number {
    return this.chance(0.5) ? 1 : -1;
  }

  /** The list must not be empty. */
  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  pickIfAny<T>(items: readonly T[]): T | undefined {
    return items.length > 0 ? this.pick(items) : undefined;
  }

  weighted<T>(choices: Weighted<T>): T {
    let left = this.fraction() * choices.reduce((sum, [weight]) => sum + weight, 0);
    return (choices.find(([weight]) => (left -= weight) < 0) ?? choices[0])[1];
  }
}
