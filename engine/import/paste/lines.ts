import type { Span } from '../../base/error.ts';

/** A line, or what is left of one, and where it starts in the pasted text. */
export interface Line {
  readonly raw: string;
  /** The same, with an ordinary space for each non-breaking or zero-width one. */
  readonly text: string;
  readonly start: number;
}

export function makeLine(raw: string, start: number): Line {
  return { raw, text: raw.replace(/[\u00A0\u2007\u202F\u200B]/g, ' '), start };
}

/** Where line ends are mixed, a carriage return may be data, so it stays in its line. */
function lineEndOf(pasted: string): string {
  if (/(?<!\r)\n/.test(pasted)) return '\n';
  return pasted.includes('\n') ? '\r\n' : '\r';
}

export function splitLines(pasted: string): Line[] {
  const lineEnd = lineEndOf(pasted);
  let start = pasted.startsWith('\uFEFF') ? 1 : 0;
  return pasted
    .slice(start)
    .split(lineEnd)
    .map((text) => {
      const line = makeLine(text, start);
      start += text.length + lineEnd.length;
      return line;
    });
}

export function dropFirst(line: Line, length: number): Line {
  const { raw, text, start } = line;
  return { raw: raw.slice(length), text: text.slice(length), start: start + length };
}

export function isBlank(line: Line): boolean {
  return !/\S/.test(line.text);
}

export function spanOf(first: Line, last: Line = first): Span {
  return { start: first.start, end: last.start + last.text.length };
}

/** The index of the first line from `start` on that passes `test`, or else the number of lines. */
export function findLine(
  lines: readonly Line[],
  start: number,
  test: (line: Line) => boolean,
): number {
  let index = start;
  while (index < lines.length && !test(lines[index])) index++;
  return index;
}
