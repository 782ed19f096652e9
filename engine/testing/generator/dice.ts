/** Random choices, kept as a tree so that a failing case can be made smaller one choice at a time. */
import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32';
import { mersenne } from 'pure-rand/generator/mersenne';

/** From 0 up to 1, where 0 makes the simplest choice. `within` are the choices that it led to. */
export interface Roll {
  value: number;
  within: Roll[];
}

export type Weighted<T> = readonly [weight: number, make: () => T];

export class Dice {
  private rolls: Roll[];
  private used = 0;
  private readonly random: () => number;

  /** Replays `rolls`, and adds to them: at random with a seed, and as zeros without. */
  constructor(rolls: Roll[], seed?: number) {
    this.rolls = rolls;
    const generator = seed === undefined ? undefined : mersenne(seed);
    this.random = () => (generator ? uniformFloat32(generator) : 0);
  }

  private roll(): Roll {
    return (this.rolls[this.used++] ??= { value: this.random(), within: [] });
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.roll().value * (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.roll().value >= 1 - probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)];
  }

  /** The simplest option goes first. One of weight 0 is never taken. */
  oneOf<T>(...options: Weighted<T>[]): T {
    const { value, within } = this.roll();
    let left = value * options.reduce((sum, [weight]) => sum + weight, 0);
    const [, make] = options.find(([weight]) => (left -= weight) < 0) ?? options[0];
    const { rolls, used } = this;
    this.rolls = within;
    this.used = 0;
    const made = make();
    within.length = this.used;
    this.rolls = rolls;
    this.used = used;
    return made;
  }

  maybe<T>(probability: number, make: () => T): T | undefined {
    return this.oneOf([1 - probability, () => undefined], [probability, make]);
  }

  /** Each item past the least is there with the given probability. */
  several<T>(least: number, most: number, probability: number, make: () => T): T[] {
    const items = Array.from({ length: most }, (_, i) =>
      this.maybe(i < least ? 1 : probability, make),
    );
    return items.filter((item) => item !== undefined);
  }
}
