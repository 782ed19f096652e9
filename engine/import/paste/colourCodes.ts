import stripAnsi from 'strip-ansi';
import { makeLine, spanOf, type Line } from './lines.ts';
import type { Omissions } from './omissions.ts';

/** A session that was logged to a file still has the codes that coloured it. */
export function removeColourCodes(lines: readonly Line[], omissions: Omissions): Line[] {
  return lines.map((line) => {
    const plain = stripAnsi(line.raw);
    if (plain === line.raw) return line;
    omissions.add('colour', spanOf(line));
    return makeLine(plain, line.start);
  });
}
