import { dropFirst, findLine, makeLine, spanOf, type Line } from './lines.ts';
import { FENCE } from './markup.ts';
import type { Omissions } from './omissions.ts';

const HUNK = /^@@ .*@@/;
const FILE_HEADER =
  /^(?:diff --git |index \w+\.\.|(?:---|\+\+\+) [ab/]|new file mode|\\ No newline)/;
const MARKED_SQL =
  /^(?:[+-] ?(?:statement (?:ok|error)\b|query [A-Z?]+\b)|\+\s*(?:select|create|insert|with)\s)/i;

const provesDiff = ({ text }: Line): boolean => HUNK.test(text) || MARKED_SQL.test(text);

/** The new side of a diff, or the old side if the diff only removes. */
function unmark(section: readonly Line[], omissions: Omissions): Line[] {
  const keptMark = section.some(({ text }) => /^\+(?!\+\+ )/.test(text)) ? '+' : '-';
  return section.flatMap((line) => {
    const [mark] = line.text;
    if (HUNK.test(line.text) || FILE_HEADER.test(line.text)) return [makeLine('', line.start)];
    if (line.text.trimEnd() === '----') return [line];
    if (mark === keptMark) omissions.add('diffMark', spanOf(line));
    if (mark === keptMark || mark === ' ') return [dropFirst(line, 1)];
    if (mark !== '-') return [line];
    omissions.add('removed', spanOf(line));
    return [];
  });
}

/** Takes the + and - marks off each fenced section that is a diff. */
export function removeDiffMarks(lines: readonly Line[], omissions: Omissions): readonly Line[] {
  if (!lines.some(provesDiff)) return lines;
  const sections: Line[][] = [];
  for (let start = 0; start < lines.length;) {
    const end = findLine(lines, start + 1, (line) => FENCE.test(line.text));
    const section = lines.slice(start, end);
    sections.push(section.some(provesDiff) ? unmark(section, omissions) : section);
    start = end;
  }
  return sections.flat();
}
