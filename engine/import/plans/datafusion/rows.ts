/** The rows of DataFusion's EXPLAIN, from the CLI's table or from one of its test files. */
import { dropFirst, isBlank, spanOf, type Line } from '../../paste/lines.ts';
import { cutOff } from '../errors.ts';
import { checkNotElided } from '../text/indentation.ts';
import { withText } from '../text/markup.ts';

export interface PlanRow {
  readonly type: string;
  readonly heading: Line;
  readonly cell: Line[];
}

const ROW_TYPE =
  /(?:(?:initial_|analyzed_)?(?:logical|physical)_plan(?:_\w+| after \S+)?|Plan with (?:Full )?Metrics)/
    .source;
const TABLE_START = new RegExp(String.raw`^\s*\| *${ROW_TYPE} *\|`);
const TABLE_ROW = /^(\s*\|([^|]*)\| ?)(.*)$/;
const RULE = /^\s*\+[-+=]+\+$/;
const TEST_HEADING = new RegExp(String.raw`^\s*(${ROW_TYPE})(?:[ \t]+|$)`);
/** Test files number the lines and write their indentation as dashes. */
const TEST_PREFIX = /^\s*(?:\d{2,}\)(-*)|(-{2,})(?=[A-Z]\w*(?:Exec\b|:| Join:|$)))/;

export function readTableRows(lines: readonly Line[]): PlanRow[] {
  const rows: PlanRow[] = [];
  let isOpen = false;
  for (const line of lines.filter((each) => !isBlank(each))) {
    isOpen ||= TABLE_START.test(line.text);
    if (!isOpen) continue;
    if (RULE.test(line.text)) {
      isOpen = false;
      continue;
    }
    checkNotElided(line);
    const [, prefix, type, rest] = TABLE_ROW.exec(line.text) ?? [];
    if (!rest?.endsWith('|')) throw cutOff('this row of the table is not whole', spanOf(line));
    if (type.trim()) rows.push({ type: type.trim(), heading: line, cell: [] });
    rows.at(-1)!.cell.push(withText(dropFirst(line, prefix.length), rest.slice(0, -1).trimEnd()));
  }
  const last = rows.at(-1);
  // The final physical plan ends in a blank row, which proves as much as the border does.
  if (last && isOpen && !(last.type === 'physical_plan' && isBlank(last.cell.at(-1)!))) {
    throw cutOff('the table has no bottom border', spanOf(last.cell.at(-1)!));
  }
  return rows;
}

export function readTestRows(lines: readonly Line[]): PlanRow[] {
  const rows: PlanRow[] = [];
  let row: PlanRow | undefined;
  for (const line of lines) {
    const heading = TEST_HEADING.exec(line.text);
    if (heading) {
      const rest = dropFirst(line, heading[0].length);
      row = { type: heading[1], heading: line, cell: isBlank(rest) ? [] : [rest] };
      rows.push(row);
    } else if (isBlank(line)) {
      if (row?.cell.length) row = undefined;
    } else if (row) {
      row.cell.push(line);
    } else if (rows.length > 0 && /^\s*\d{2,}\)-/.test(line.text)) {
      row = rows.at(-1)!;
      row.cell.push(line);
    }
  }
  return rows;
}

/** Turns `02)--Filter` into an indented line, and checks that no number is skipped. */
export function withoutTestPrefixes(lines: readonly Line[]): Line[] {
  let previous = 0;
  return lines.map((line) => {
    const match = TEST_PREFIX.exec(line.text);
    if (!match) return line;
    const number = parseInt(match[0], 10);
    if (number > previous + 1) {
      throw cutOff('the numbered line before this one is missing', spanOf(line));
    }
    previous = number || previous;
    const rest = dropFirst(line, match[0].length);
    return withText(rest, ' '.repeat((match[1] ?? match[2]).length) + rest.text);
  });
}
