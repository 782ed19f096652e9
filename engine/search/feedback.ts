/** Keeps, for every goal, the database that has come nearest to it. */
import { sizeOf } from './databases.ts';
import type { Random } from './random.ts';
import type { Field, Rows } from './tables.ts';

/** How far a comparison was from equality. For text, one of its sides. */
export interface Gap {
  readonly fields: readonly Field[];
  readonly amount: number | string;
}

export interface Promising {
  readonly rows: Rows;
  readonly gaps: readonly Gap[];
}

interface Best {
  database: Promising;
  size: number;
  distance: number;
  /** How often it has been mutated since it last came nearer. */
  tries: number;
}

const MOST_GAPS = 24;
const MOST_GOALS = 20_000;
/** A database that has just come nearer gets this many turns ahead of the others. */
const TURNS_WHILE_FRESH = 12;
const MOST_FRESH = 40;

/** Hashes two whole numbers to one, which names a goal. */
export function mix(a: number, b: number): number {
  const once = Math.imul(a ^ (a >>> 16), 0x21f0aaad) + b;
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return twice ^ (twice >>> 15);
}

export class Feedback {
  private readonly random: Random;
  private readonly bests = new Map<number, Best>();
  private readonly reached: Best[] = [];
  private unreached: Best[] = [];
  private fresh: Best[] = [];
  private sites = 0;
  private size = 0;
  private gapsSeen = 0;
  private gaps: Gap[] = [];
  private readonly gains = new Map<number, number>();

  constructor(random: Random) {
    this.random = random;
  }

  /** Names a place in a plan, so that its goals are its own. */
  newSite(): number {
    return mix(++this.sites, 0);
  }

  begin(rows: Rows): void {
    this.size = sizeOf(rows);
    this.gapsSeen = 0;
    this.gaps = [];
    if (this.gains.size > 0) this.gains.clear();
  }

  /** The run in progress has come within `distance` of one of a site's goals. 0 is there. */
  note(site: number, goal: number, distance = 0): void {
    // Small integers are the fastest keys. Two goals that collide only share a place.
    const key = mix(site, goal) >> 2;
    const best = this.bests.get(key);
    if (
      best &&
      (distance > best.distance || (distance === best.distance && this.size > best.size))
    ) {
      return;
    }
    if (distance < (this.gains.get(key) ?? Infinity)) this.gains.set(key, distance);
  }

  /** Keeps a fair sample of the run's gaps. */
  noteGap(fields: readonly Field[], amount: Gap['amount']): void {
    const at = ++this.gapsSeen <= MOST_GAPS ? this.gapsSeen - 1 : this.random.below(this.gapsSeen);
    if (at < MOST_GAPS) this.gaps[at] = { fields, amount };
  }

  /** Ends a run that went well. An equally good database takes over, so that the search drifts. */
  keep(rows: Rows): Promising & { gainedByGrowing: boolean } {
    let gainedByGrowing = false;
    const database = { rows, gaps: this.gaps };
    let gainer: Best | undefined;
    for (const [key, distance] of this.gains) {
      const best = this.bests.get(key) ?? this.addGoal(key, database, distance);
      if (!best) continue;
      if (distance < best.distance) {
        gainedByGrowing ||= best.distance < Infinity && this.size > best.size;
        if (distance === 0) this.reach(best);
        best.tries = 0;
        gainer = best;
      }
      best.database = database;
      best.distance = distance;
      best.size = this.size;
    }
    if (gainer) this.fresh = [...this.fresh.slice(-MOST_FRESH), gainer];
    return { ...database, gainedByGrowing };
  }

  /** The database to mutate next. */
  choose(): Promising | undefined {
    const { random, fresh } = this;
    while ((fresh.at(-1)?.tries ?? 0) >= TURNS_WHILE_FRESH) fresh.pop();
    const pool = this.unreached.length > 0 && random.chance(0.4) ? this.unreached : this.reached;
    if (pool.length === 0) return undefined;
    const [one, other] = [random.pick(pool), random.pick(pool)];
    const rested = one.tries <= other.tries ? one : other;
    const best = (random.chance(0.5) ? fresh.at(-1) : undefined) ?? rested;
    best.tries++;
    return best.database;
  }

  private addGoal(key: number, database: Promising, distance: number): Best | undefined {
    if (this.bests.size >= MOST_GOALS) return undefined;
    const best = { database, size: this.size, distance: Infinity, tries: 0 };
    this.bests.set(key, best);
    if (distance > 0) this.unreached.push(best);
    return best;
  }

  private reach(best: Best): void {
    if (best.distance < Infinity) this.unreached = this.unreached.filter((each) => each !== best);
    this.reached.push(best);
  }
}
