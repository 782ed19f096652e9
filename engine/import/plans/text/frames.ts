/** Takes off the one-column table that psql and the Presto and Trino CLIs print round a plan. */
import { counted } from '../../../base/wording.ts';
import { dropFirst, findLine, isBlank, spanOf, type Line } from '../../paste/lines.ts';
import { cutOff } from '../errors.ts';
import { indentOf } from './indentation.ts';
import { withText } from './markup.ts';

const HEADING = /^\s*([|│║]\s*|)query plan\s*[|│║]?$/i;
const RULE = /^\s*[-+|=─━═┌┐└┘├┤╔╗╚╝╟╢╠╣╞╡:]{4,}$/;
const FOOTER =
  /^\s*\((\d+) (?:rows?|Zeilen?|lignes?|filas?|linhas?|righe|riga|строк[аи]?|行\S*)\)$/;
const BORDERED = /^(\s*[|│║])(.*?)[|│║+]$/;
/** psql's mark for a line break inside a value. */
const CONTINUED = /[+↵]$/;
const CELL_START = /^\s*(?:[[{]|- Plan:|<explain .*>)\s+[+↵]$/;
const RECORD_HEADING = /^\s*[-─]\[ RECORD \d+ \]/;
const RECORD_LABEL = /^\s*(?:query plan)? [|│]/i;

interface Unframed {
  readonly lines: readonly Line[];
  /** A frame opens but has no footer, so nothing proves that its last lines are there. */
  readonly isOpen: boolean;
}

export function withoutFrames(pasted: readonly Line[]): Unframed {
  if (pasted.some((line) => RECORD_HEADING.test(line.text))) {
    return { lines: joinCellLines(withoutRecordLabels(pasted)), isOpen: false };
  }
  let lines: Line[] = [];
  let isOpen = false;
  let index = 0;
  while (index < pasted.length) {
    const border = HEADING.exec(pasted[index].text)?.[1];
    if (border === undefined || !RULE.test(pasted.at(index + 1)?.text ?? '')) {
      lines.push(pasted[index++]);
      continue;
    }
    if (RULE.test(lines.at(-1)?.text ?? '')) lines.pop();
    const end = findLine(pasted, index + 2, (line) => endsBody(line, border));
    const body = pasted.slice(index + 2, end);
    const isRuled = RULE.test(pasted.at(end)?.text ?? '');
    const footer = pasted.at(isRuled ? end + 1 : end);
    const hasFooter = footer !== undefined && FOOTER.test(footer.text);
    if (hasFooter) checkRowCount(body, footer);
    isOpen ||= !hasFooter && !isRuled;
    lines = lines.concat(border ? body.map(withoutBorders) : body);
    index = isRuled ? end + 1 : end;
  }
  return { lines: joinCellLines(lines.map(withoutFooter)), isOpen };
}

function endsBody({ text }: Line, border: string): boolean {
  return FOOTER.test(text) || HEADING.test(text) || (border !== '' && RULE.test(text));
}

function withoutFooter(line: Line): Line {
  return FOOTER.test(line.text) ? withText(line, '') : line;
}

function checkRowCount(body: readonly Line[], footer: Line): void {
  const stated = Number(FOOTER.exec(footer.text)![1]);
  // A rule can make several plans of one statement, with an empty row before each later root.
  const isRoot = (line: Line | undefined): boolean =>
    line !== undefined && !isBlank(line) && indentOf(line) === indentOf(body[0]);
  const found = body.filter((line, index) => !isBlank(line) || isRoot(body.at(index + 1))).length;
  if (found >= stated) return;
  const evidence = `the footer counts ${counted(stated, 'row')}, but the table has ${found}`;
  throw cutOff(evidence, spanOf(footer));
}

function withoutBorders(line: Line): Line {
  const match = BORDERED.exec(line.text);
  if (match) return withText(dropFirst(line, match[1].length), match[2].trimEnd());
  if (/^\s*[|│║]/.test(line.text)) throw cutOff('this row has no right border', spanOf(line));
  return line;
}

/** The expanded display of `\x`, and the CLIs' vertical one. */
function withoutRecordLabels(lines: readonly Line[]): Line[] {
  return lines
    .filter((line) => !RECORD_HEADING.test(line.text))
    .map((line) => dropFirst(line, RECORD_LABEL.exec(line.text)?.[0].length ?? 0));
}

/** Drops the marks of a value that spans lines, and joins those that `\pset format wrapped` broke. */
function joinCellLines(lines: readonly Line[]): Line[] {
  const marked = lines.filter(({ text }) => /\s[+↵]$/.test(text));
  const isMarked =
    marked.length > lines.length / 2 || marked.some(({ text }) => CELL_START.test(text));
  const joined: Line[] = [];
  for (const line of lines) {
    const text = isMarked ? line.text.replace(CONTINUED, '').trimEnd() : line.text;
    const previous = joined.at(-1);
    if (previous && isMarkedBreak(previous.text, text)) {
      joined[joined.length - 1] = withText(previous, previous.text.slice(0, -1) + text.slice(1));
    } else {
      joined.push(withText(line, text));
    }
  }
  return joined;
}

/** psql's mark is a dot on each side, which the two dots of `cost=0.00..1.00` can resemble. */
function isMarkedBreak(before: string, after: string): boolean {
  if (/=\d+\.\d+\.$/.test(before) && /^\.\d+\.\d/.test(after)) return false;
  return /[.…]$/.test(before) && /^(?:\.(?!\.\.\D|\.\.$)|…)./.test(after);
}
