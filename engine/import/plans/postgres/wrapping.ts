/** Joins the lines of a text plan that a terminal or a mail program broke. */
import type { Line } from '../../paste/lines.ts';
import { withText } from '../text/markup.ts';

const NARROWEST_WINDOW = 40;
const ONLY_INDENTATION = /^\s*(?:->)?$/;
const FIGURES_START = /\((?:cost=|actual|never)/;
const OPEN_FIGURES = /\((?:cost=|actual|never)[^()]*$/;

export function withoutWrapping(
  lines: readonly Line[],
  startsAfresh: (line: Line) => boolean,
): Line[] {
  const width = windowWidth(lines);
  const joined: Line[] = [];
  for (const [index, line] of lines.entries()) {
    const last = joined.at(-1);
    const wasFull = last && lines[index - 1].raw.length === width;
    if (last && wasFull && (ONLY_INDENTATION.test(last.text) || !startsAfresh(line))) {
      // The spaces before the break are part of the line.
      const spaces = /\s*$/.exec(lines[index - 1].raw)![0];
      joined[joined.length - 1] = withText(last, last.text + spaces + line.text);
    } else if (last && breaksFigures(last.text, line.text.trim())) {
      const gap = line.text.trim().startsWith('(') ? ' ' : '';
      joined[joined.length - 1] = withText(last, last.text + gap + line.text.trim());
    } else {
      joined.push(line);
    }
  }
  return joined;
}

/** A terminal breaks lines at one column, wherever that falls. No longer line can then exist. */
function windowWidth(lines: readonly Line[]): number | undefined {
  const width = lines.reduce((most, { raw }) => Math.max(most, raw.length), 0);
  const broken = lines.filter(
    ({ raw }, index) => raw.length === width && /^\S/.test(lines.at(index + 1)?.text ?? ''),
  );
  const full = lines.filter(({ raw }) => raw.length === width);
  return width >= NARROWEST_WINDOW && full.length > 1 && broken.length > 0 ? width : undefined;
}

/** Figures are read without regard to their spaces, so it does not matter if one was lost. */
function breaksFigures(before: string, after: string): boolean {
  if (OPEN_FIGURES.test(before)) return /^[\w.= ]*(?:\)|$)/.test(after);
  const tail = /\([a-z]*$/.exec(before)?.[0] ?? '';
  return (tail + after).search(FIGURES_START) === 0;
}
