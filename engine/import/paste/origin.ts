/** Finds where a place in a script's setup or query came from in the pasted text. */
import type { Span } from '../../base/error.ts';
import type { Statement } from './statementBuffer.ts';

/** A statement, and the offset in the setup or query at which its text ends. */
export interface Placed {
  readonly statement: Statement;
  readonly end: number;
}

export function findOrigin(
  pasted: string,
  placed: readonly Placed[],
  span: Span,
): Span | undefined {
  const holder = placed.find(({ end }) => span.start < end) ?? placed.at(-1);
  if (holder === undefined) return undefined;
  const { text, codeStart, span: whole } = holder.statement;
  const offset = text.length - (holder.end - span.start);

  // Prompts and marks came off the front of lines, so each line is still there, in order.
  let start = whole.start;
  for (const line of text.slice(codeStart, Math.max(offset, codeStart)).split('\n')) {
    const found = pasted.indexOf(line, start);
    if (found < 0) return whole;
    start = found + line.length;
  }
  const [marked] = text.slice(offset, offset + span.end - span.start).split('\n', 1);
  const found = pasted.indexOf(marked, start);
  return found < 0 ? whole : { start: found, end: found + marked.length };
}
