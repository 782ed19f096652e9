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
