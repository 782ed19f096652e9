import { findLine, isBlank, type Line } from '../../paste/lines.ts';
import { checkNotElided } from '../text/indentation.ts';
import { withText } from '../text/markup.ts';
import { BRANCH, opensVersion } from './tree.ts';

export const HEADING = /^\s*== ((?:Parsed|Analyzed|Optimized) Logical Plan|Physical Plan) ==$/;

/** One line for each operator of the tree at `start`. A string or a narrow window may break one. */
export function takeTreeLines(all: readonly Line[], start: number): { lines: Line[]; end: number } {
  const stop = findLine(all, start, (line) => isBlank(line) || HEADING.test(line.text));
  const run = all.slice(start, stop);
  const startsOperator = (line: Line, index: number): boolean =>
    index === 0 || BRANCH.test(line.text) || opensVersion(run[index - 1]);
  const count = run.findLastIndex(startsOperator) + 1;
  const lines: Line[] = [];
  for (const [index, line] of run.entries()) {
    checkNotElided(line);
    if (index >= count) break;
    if (startsOperator(line, index)) {
      lines.push(line);
    } else {
      const broken = lines.pop()!;
      lines.push(withText(broken, `${broken.text} ${line.text.trim()}`));
    }
  }
  return { lines, end: start + count };
}
