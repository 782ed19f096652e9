import { RE2JS, RE2JSSyntaxException } from 're2js';
import { fail, quoted, refuse } from '../base/failures.ts';

const LETTER = '\\p{Alphabetic}';
const SPACE = '\\t-\\r \\x85\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000';
const MOST_REPEATS = 255;

/** What each named class and escape stands for between RE2's brackets. */
const CLASSES = new Map([
  ['[:alpha:]', LETTER],
  ['[:alnum:]', `${LETTER}\\p{Nd}`],
  ['[:digit:]', '0-9'],
  ['[:xdigit:]', '0-9A-Fa-f'],
  ['[:lower:]', '\\p{Lowercase}'],
  ['[:upper:]', '\\p{Uppercase}'],
  ['[:space:]', SPACE],
  ['\\d', '0-9'],
  ['\\s', SPACE],
  ['\\w', `${LETTER}\\p{Nd}_`],
  ['\\n', '\\n'],
  ['\\r', '\\r'],
  ['\\t', '\\t'],
]);

const TOKEN =
  /\\.?|\[\^?\]?(?:\[:\w*:\]|\\.|[^\]\\])*\]|\(\?.?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|\{\d|./gsu;
const MEMBER = /\[:\w*:\]|\[[:.=]|\\.|./gsu;
const QUANTIFIER = /^[*+?]|^\{\d.*\}/;

export interface Regex {
  /** It finds the longest of the leftmost matches, in time linear in the text. */
  readonly expression: RE2JS;
  /** With a lazy repeat, PostgreSQL may want another match than the longest. */
  readonly hasLazyRepeat: boolean;
  /** With `|` or a repeated group, PostgreSQL may share a match out otherwise among the groups. */
  readonly hasChoices: boolean;
}

export function refuseRegex(feature: string): never {
  return refuse(`In a regular expression, ${feature} is not supported.`);
}

function member(token: string): string {
  const known = CLASSES.get(token);
  if (known !== undefined) return known;
  if (/^\\[\p{L}\p{N}]|^\[./u.test(token)) refuseRegex(quoted(token));
  return `\\x{${token.replace(/^\\/, '').codePointAt(0)?.toString(16)}}`;
}

function bracket(token: string): string {
  const opening = token.startsWith('[^') ? '[^' : '[';
  const members =
    token.slice(opening.length, -1).match(MEMBER) ??
    fail('Invalid regular expression: a [ is never closed.');
  return `${opening}${members.map((item) => (item === '-' ? item : member(item))).join('')}]`;
}

function translate(token: string): string {
  if (/^\\[DSW]/.test(token)) return `[^${member(token.toLowerCase())}]`;
  if (token.startsWith('[')) return bracket(token);
  if (/^\{\d$/.test(token)) fail('Invalid regular expression: a { is never closed.');
  if (token.startsWith('(?') && token !== '(?:') refuseRegex(quoted(token));
  // RE2 would take a count with a leading zero for plain text.
  if (/^\{\d/.test(token)) return token.replace(/\d+/g, (count) => String(Number(count)));
  return /^[.^$|()*+?]/.test(token) ? token : `[${member(token)}]`;
}

function checkRepeat(token: string, previous = '^'): void {
  if (previous === '^' || previous === '$') {
    fail(`Invalid regular expression: ${quoted(token)} has nothing to repeat.`);
  }
  if (token.match(/\d+/g)?.some((count) => Number(count) > MOST_REPEATS)) {
    fail(`A regular expression can count at most ${MOST_REPEATS} repeats.`);
  }
}

/** Translates the part of PostgreSQL's syntax that RE2 can give the same meaning. */
export function compileRegex(pattern: string, ignoreCase: boolean): Regex {
  const tokens: string[] = pattern.match(TOKEN) ?? [];
  const repeats = tokens.flatMap((token, index) => (QUANTIFIER.test(token) ? [index] : []));
  for (const index of repeats) checkRepeat(tokens[index], tokens[index - 1]);
  const ofGroups = repeats.filter((index) => tokens[index - 1] === ')');
  const flags = RE2JS.LONGEST_MATCH | RE2JS.DOTALL | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
  try {
    return {
      expression: RE2JS.compile(tokens.map(translate).join(''), flags),
      hasLazyRepeat: repeats.some((index) => /.\?$/.test(tokens[index])),
      hasChoices: ofGroups.length > 0 || tokens.includes('|'),
    };
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    // RE2 writes counted repeats out, and gives up where nested counts multiply to over 1,000.
    if (ofGroups.some((index) => tokens[index].startsWith('{'))) {
      refuseRegex('this counted repeat of a group');
    }
    return fail(`Invalid regular expression: ${quoted(pattern)}.`);
  }
}
