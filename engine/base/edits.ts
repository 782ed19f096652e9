/** Small changes to a text, given by their places in it. */
import type { Span } from './error.ts';

/** Puts `text` in place of a span. */
export interface Edit extends Span {
  readonly text: string;
}

export function insertAt(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

/** What stays and what is put in, by turns. Insertions at one offset keep their order. */
export function piecesAfter(text: string, edits: readonly Edit[]): string[] {
  const pieces: string[] = [];
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    pieces.push(text.slice(done, edit.start), edit.text);
    done = Math.max(done, edit.end);
  }
  return [...pieces, text.slice(done)];
}

/** The most, up to `most`, for which all stretches `match`. Long ones compare far faster. */
function matchingLength(most: number, match: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const step of [65_536, 256, 1]) {
    while (length + step <= most && match(length, length + step)) length += step;
  }
  return length;
}

/** The one edit that makes `after` of `before`, and leaves all that they start and end with. */
export function editBetween(before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  const start = matchingLength(
    shorter,
    (from, to) => before.slice(from, to) === after.slice(from, to),
  );
  const fromEnd = (text: string, from: number, to: number): string =>
    text.slice(text.length - to, text.length - from);
  const tail = matchingLength(
    shorter - start,
    (from, to) => fromEnd(before, from, to) === fromEnd(after, from, to),
  );
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}
