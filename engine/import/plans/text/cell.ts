/** MySQL and Spark give a whole plan as one value, which each client frames in its own way. */
import { dropFirst, type Line } from '../../paste/lines.ts';
import { withText } from './markup.ts';

/** A table's left border, the label of a vertical display, or a program's quoted string. */
const OPENING = /^(\s*)(?:\| ?|EXPLAIN: |["'](?=-> |== ))/;
const RULE = /^\s*\+-+\+$/;
const PLAN_START = /^\s*(?:-> |== )/;
const ESCAPED_BREAK = /(?<!\\)\\n/;

export function withoutCellFrame(pasted: readonly Line[]): Line[] {
  const isBordered = pasted.some(({ text }) => /^\s*\|/.test(text));
  const lines = pasted.map((line) => withoutBorders(line, isBordered));
  // Among the lines of a plan, `\n` is part of a string.
  const standsAlone = (index: number): boolean =>
    [lines[index - 1], lines[index + 1]].every((line) => !line || !PLAN_START.test(line.text));
  return lines.flatMap((line, index) =>
    PLAN_START.test(line.text) && standsAlone(index) ? withBreaksRestored(line) : line,
  );
}

/** The plan starts under a table's rule, and no rule closes it. */
export function hasOpenCell(lines: readonly Line[]): boolean {
  const lastRule = lines.findLastIndex(({ text }) => RULE.test(text));
  return lastRule >= 0 && /^\s*\| ?(?:-> |== )/.test(lines.at(lastRule + 1)?.text ?? '');
}

function withoutBorders(line: Line, isBordered: boolean): Line {
  if (RULE.test(line.text)) return withText(line, '');
  const [opening = '', margin = ''] = OPENING.exec(line.text) ?? [];
  const rest = dropFirst(line, opening.length);
  const text = isBordered ? rest.text.replace(/\|$/, '') : rest.text;
  return withText(rest, (margin + text).trimEnd());
}

/** Batch mode and `show()` print a line break as `\n`. */
function withBreaksRestored(line: Line): Line[] {
  let offset = 0;
  return line.text.split(ESCAPED_BREAK).map((text) => {
    const part = withText(dropFirst(line, offset), text.replaceAll('\\\\', '\\').trimEnd());
    offset += text.length + String.raw`\n`.length;
    return part;
  });
}
