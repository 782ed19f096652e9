/** An aggregate over each row's frame, with as little as possible added anew for each row. */
import type {
  Accumulator,
  AggregateFunction,
  Stretch,
  WindowRows,
} from '../functions/signature.ts';
import type { WindowCall } from '../plan/node.ts';
import type { Value } from '../types/type.ts';
import type { Meter } from './budget.ts';
import { KeyTable } from './keyTable.ts';

interface Feed {
  /** An accumulator that has seen no row. */
  readonly start: () => Accumulator;
  readonly add: (accumulator: Accumulator, row: number) => void;
}

/** Up to this many rows, adding them all again is cheaper than merging. */
const SHORT_STRETCH = 4;

/**
 * A stretch that moves forward, kept as two parts: an accumulator for each tail of the older rows,
 * and one for the newer rows. Once the older rows have all left, the newer ones take their place,
 * so each row is added twice at most, and nothing is ever subtracted.
 */
class SlidingStretch {
  private readonly feed: Feed;
  /** From the shortest, which has only the row before `middle`. */
  private tails: Accumulator[] = [];
  private newer: Accumulator;
  private middle = 0;
  private end = 0;

  constructor(feed: Feed) {
    this.feed = feed;
    this.newer = feed.start();
  }

  addTo(total: Accumulator, [start, end]: Stretch): void {
    if (end - start <= SHORT_STRETCH) {
      for (let row = start; row < end; row++) this.feed.add(total, row);
      return;
    }
    // A RANGE of months can step back a little.
    const stepsBack = start < this.middle - this.tails.length || end < this.end;
    if (start > this.middle || stepsBack) this.restart(start, end);
    for (; this.end < end; this.end++) this.feed.add(this.newer, this.end);
    if (start < this.middle) total.merge?.(this.tails[this.middle - start - 1]);
    total.merge?.(this.newer);
  }

  private restart(start: number, end: number): void {
    this.tails = [];
    for (let row = end - 1; row >= start; row--) {
      const tail = this.feed.start();
      const shorter = this.tails.at(-1);
      this.feed.add(tail, row);
      if (shorter) tail.merge?.(shorter);
      this.tails.push(tail);
    }
    this.newer = this.feed.start();
    this.middle = this.end = end;
  }
}

function merging(feed: Feed): (frame: readonly Stretch[]) => Value {
  const sliding: SlidingStretch[] = [];
  return (frame) => {
    const total = feed.start();
    frame.forEach((stretch, i) => (sliding[i] ??= new SlidingStretch(feed)).addTo(total, stretch));
    return total.result();
  };
}

/** Adds a frame's rows one by one. A frame that only grew at its end goes on from the last. */
function inOrder(feed: Feed): (frame: readonly Stretch[]) => Value {
  let total = feed.start();
  let [from, next] = [0, 0];
  return (frame) => {
    const [[first, last]] = frame;
    const goesOn = frame.length === 1 && first === from && last >= next;
    if (!goesOn) total = feed.start();
    for (const [start, end] of frame) {
      for (let row = goesOn ? next : start; row < end; row++) feed.add(total, row);
    }
    [from, next] = [first, Math.max(first, last)];
    return total.result();
  };
}

/** `passes` tells for each row whether the call's FILTER lets it in. */
export function aggregated(
  fn: AggregateFunction,
  call: WindowCall,
  { frames, args }: WindowRows,
  passes: readonly boolean[],
  meter: Meter,
): (row: number) => Value {
  const seen = call.distinct ? new KeyTable(meter, call.args) : undefined;
  const [values, seconds] = [args.at(0), args.at(1)];
  const skipsNulls = !fn.keepsNulls || call.ignoreNulls;
  let current = 0;
  const key = args.map((column) => () => column[current]);
  const feed: Feed = {
    start() {
      seen?.clear();
      return fn.start();
    },
    add(accumulator, row) {
      meter.work(1);
      const value = values ? values[row] : true;
      if ((value === null && skipsNulls) || !passes[row]) return;
      current = row;
      if (!seen || seen.isNew(key)) accumulator.add(value, seconds?.[row] ?? null);
    },
  };
  const { start, exclude } = call.frame;
  const onlyGrows = start.kind === 'unbounded preceding' && exclude === 'no others';
  const merges = !onlyGrows && !seen && 'merge' in fn.start();
  const valueOf = merges ? merging(feed) : inOrder(feed);
  return (row) => valueOf(frames(row));
}
