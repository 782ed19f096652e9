/** What is written in a box, with the wrapping undone as far as centred text allows. */
import type { Box } from './boxes.ts';
import { isUnclosed } from './brackets.ts';

export interface BoxEntry {
  readonly key: string;
  readonly values: string[];
}

const DIVIDER = /^[─-][─ -]{3,}$/;
const LABEL = /^(.+?):(?: (.*))?$/;
/** A word is broken only when it starts this near the start of its line. */
const LAST_SPLIT = 9;
const JOINER = String.raw`(?:AND|OR|NOT|IS|IN|FROM|DISTINCT|WHEN|THEN|ELSE|AS|BETWEEN|OVER)`;
const ENDS_OPEN = new RegExp(String.raw`(?:[=<>+*/,.]|\b${JOINER})$`);
const STARTS_OPEN = new RegExp(String.raw`^(?:[=<>!,.)]|(?:${JOINER}|END|ASC|DESC|NULLS)\b)`);

/** The operator's name, and the lines under it with a blank one for each divider. */
export function splitHeading({ lines }: Box): { name: string; body: string[] } {
  const divider = lines.findIndex((line) => DIVIDER.test(line));
  const end = divider < 0 ? lines.findIndex((line) => line !== '') + 1 : divider;
  const body = lines.slice(end).map((line) => (DIVIDER.test(line) ? '' : line));
  return { name: lines.slice(0, end).join(''), body };
}

/** Groups lines under the `Key:` that they follow. */
export function readEntries(body: readonly string[], width: number): BoxEntry[] {
  const entries: BoxEntry[] = [];
  let entry: BoxEntry | undefined;
  let previous = '';
  for (const line of body) {
    const value = entry?.values.at(-1);
    const label = LABEL.exec(line);
    if (line === '') {
      entry = undefined;
    } else if (entry && value !== undefined && continues(value, previous, line, width)) {
      entry.values[entry.values.length - 1] = value + gapBetween(previous, line, width) + line;
    } else if (label && !isUnclosed(label[1]) && entry?.values.length !== 0) {
      entry = { key: label[1], values: label[2] ? [label[2]] : [] };
      entries.push(entry);
    } else if (entry) {
      entry.values.push(line);
    } else {
      entry = { key: '', values: [line] };
      entries.push(entry);
    }
    previous = line;
  }
  return entries;
}

function continues(value: string, previous: string, line: string, width: number): boolean {
  const isWordBroken = breaksWord(previous, width) && !LABEL.test(line);
  return isUnclosed(value) || isWordBroken || ENDS_OPEN.test(previous) || STARTS_OPEN.test(line);
}

function breaksWord(line: string, width: number): boolean {
  return line.length >= width - 1 && /^\w+$/.test(line.slice(LAST_SPLIT));
}

function gapBetween(previous: string, line: string, width: number): string {
  const isCall = /[a-z_\d]$/.test(previous) && line.startsWith('(');
  const isTight = /[([.]$/.test(previous) || /^[)\],.]/.test(line);
  return breaksWord(previous, width) || isCall || isTight ? '' : ' ';
}
