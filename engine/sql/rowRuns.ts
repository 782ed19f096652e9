/** Long runs of literal rows, remembered so that a script need not be read anew after an edit. */
import { bisect } from '../base/bisect.ts';
import { editBetween } from '../base/edits.ts';

/** Fewer are read as quickly as they are looked up. */
const FEWEST_ROWS = 16;

/** Literal rows that follow one another. */
export interface RowRun {
  /** All that the reading of a row depends on, besides its text. */
  readonly format: string;
  readonly starts: readonly number[];
}

/** `count` rows from `at` on, which are written just as those of an earlier run from `from` on. */
export interface Repeat {
  readonly at: number;
  readonly count: number;
  readonly earlier: RowRun;
  readonly from: number;
}

/** A run that starts at the row `at` of its list. Its repeats count from there. */
export interface PlacedRun {
  readonly at: number;
  readonly run: RowRun;
  readonly repeats: readonly Repeat[];
}

export interface KnownScript {
  readonly text: string;
  /** In the order of the text. */
  readonly runs: readonly RowRun[];
}

/** A stretch of the text that was also in the earlier one, `shift` characters sooner. */
interface Kept {
  readonly start: number;
  readonly end: number;
  readonly shift: number;
}

/** One reading of a script, with the help of an earlier version of it. */
export class RowRecall {
  readonly runs: RowRun[] = [];
  private readonly kept: readonly Kept[];
  private readonly earlierRuns: readonly RowRun[];

  constructor(text: string, earlier: KnownScript = { text: '', runs: [] }) {
    const { start, end } = editBetween(earlier.text, text);
    const shift = text.length - earlier.text.length;
    this.kept = [
      { start: 0, end: start, shift: 0 },
      { start: end + shift, end: text.length, shift },
    ];
    this.earlierRuns = earlier.runs;
  }

  /** Nothing, if the run is too short to keep. */
  remember(format: string, starts: readonly number[]): RowRun | undefined {
    if (starts.length < FEWEST_ROWS) return undefined;
    // The parser may have gone back to try another reading.
    while ((this.runs.at(-1)?.starts[0] ?? -1) >= starts[0]) this.runs.pop();
    const run = { format, starts };
    this.runs.push(run);
    return run;
  }

  /** The known rows from `start` on. One more known row follows them, for the reader to go on at. */
  recall(format: string, start: number): (Omit<Repeat, 'at'> & { shift: number }) | undefined {
    const { earlierRuns, kept } = this;
    if (earlierRuns.length === 0) return undefined;
    const stretch = kept.find((each) => each.start <= start && start < each.end);
    if (!stretch) return undefined;
    const { shift, end } = stretch;
    const next = bisect(earlierRuns.length, (i) => earlierRuns[i].starts[0] + shift > start);
    if (next === 0 || earlierRuns[next - 1].format !== format) return undefined;
    const earlier = earlierRuns[next - 1];
    const { starts } = earlier;
    const firstFrom = (offset: number): number =>
      bisect(starts.length, (i) => starts[i] + shift >= offset);
    const from = firstFrom(start);
    // The last row that starts in the stretch may end outside it.
    const count = firstFrom(end) - 2 - from;
    return count > 0 && starts[from] + shift === start
      ? { earlier, from, count, shift }
      : undefined;
  }
}

/** Collects where the rows of one list start. */
export class RowStarts {
  readonly starts: number[] = [];
  readonly runs: PlacedRun[] = [];
  private readonly format: string;
  private readonly memory: RowRecall | undefined;
  private runStart = 0;
  private repeats: Repeat[] = [];

  constructor(format: string, memory: RowRecall | undefined) {
    this.format = format;
    this.memory = memory;
  }

  /** Takes in the known rows from `start` on, if any, and gives the start of the next to read. */
  skipKnown(start: number): number {
    const known = this.memory?.recall(this.format, start);
    if (!known) return start;
    const { earlier, from, count, shift } = known;
    this.repeats.push({ at: this.starts.length - this.runStart, count, earlier, from });
    for (let row = from; row < from + count; row++) this.starts.push(earlier.starts[row] + shift);
    return earlier.starts[from + count] + shift;
  }

  addLiteral(start: number): void {
    this.starts.push(start);
  }

  /** Between runs. */
  addComputed(start: number): void {
    this.runStart = this.starts.push(start);
  }

  endRun(): void {
    const { runStart: at, repeats } = this;
    const run = this.memory?.remember(this.format, this.starts.slice(at));
    if (run) this.runs.push({ at, run, repeats });
    this.runStart = this.starts.length;
    this.repeats = [];
  }
}
