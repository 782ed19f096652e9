/** Spreads the bits of two whole numbers over one. */
export function mix(a: number, b: number): number {
  const once = Math.imul(a ^ (a >>> 16), 0x21f0aaad) + b;
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return twice ^ (twice >>> 15);
}

export type Weighted<T> = readonly (readonly [weight: number, choice: T])[];

/** The only source of chance in a search, so that its seed fixes its order. */
export class Random {
  private readonly seed: number;
  private drawn = 0;

  constructor(seed: number) {
    this.seed = mix(seed, 1);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return (mix(mix(++this.drawn, this.seed), this.seed) >>> 0) / 2 ** 32;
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
