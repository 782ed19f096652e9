import { makeLine, spanOf, type Line } from './lines.ts';
import type { Omissions } from './omissions.ts';

// oxlint-disable-next-line no-control-regex
export const COLOUR_CODE = /\x1B\[[\d;]*[mK]/g;

/** A session that was logged to a file still has the codes that coloured it. */
export function removeColourCodes(lines: readonly Line[], omissions: Omissions): Line[] {
  return lines.map((line) => {
    if (!line.raw.includes('\x1B[')) return line;
    omissions.add('colour', spanOf(line));
    return makeLine(line.raw.replace(COLOUR_CODE, ''), line.start);
  });
}
