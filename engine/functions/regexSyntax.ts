import { fail, quoted, refuse } from '../base/failures.ts';

const LETTER = '\\p{Alphabetic}';
const SPACE = '\\t-\\r \\x85\\u2000-\\u2006\\u2008-\\u200a\\u2028\\u2029\\u205f\\u3000';
const MOST_REPEATS = 255;

/** What each named class and escape stands for between JavaScript's brackets. */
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
  readonly expression: RegExp;
  /** PostgreSQL takes the longest match and JavaScript the first. True if these are the same. */
  readonly findsLongest: boolean;
}

export function refuseRegex(feature: string): never {
  return refuse(`In a regular expression, ${feature} is not supported.`);
}

function member(token: string): string {
  const known = CLASSES.get(token);
  if (known !== undefined) return known;
  if (/^\\[\p{L}\p{N}]|^\[./u.test(token)) refuseRegex(quoted(token));
  return `\\u{${token.replace(/^\\/, '').codePointAt(0)?.toString(16)}}`;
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
  if (token.startsWith('(?') && token !== '(?:') refuseRegex(quoted(token));
  return /^[.^$|()*+?]|^\{\d/.test(token) ? token : `[${member(token)}]`;
}

/** Refuses a repeated group with choices inside, which JavaScript can take for ever to match. */
function checkRepeats(tokens: readonly string[]): void {
  const hasChoices = [false];
  let closedChoices = false;
  for (const token of tokens) {
    const repeats = QUANTIFIER.test(token);
    if (repeats && closedChoices && !token.startsWith('?')) {
      refuseRegex('repeating a group that has a repeat or | inside');
    }
    if (repeats && token.match(/\d+/g)?.some((count) => Number(count) > MOST_REPEATS)) {
      fail(`A regular expression can count at most ${MOST_REPEATS} repeats.`);
    }
    closedChoices = token === ')' && hasChoices.pop() === true;
    if (token.startsWith('(')) hasChoices.push(false);
    else if (repeats || closedChoices || token === '|') hasChoices[hasChoices.length - 1] = true;
  }
}

/** Translates the part of PostgreSQL's syntax that JavaScript can give the same meaning. */
export function compileRegex(pattern: string, ignoreCase: boolean): Regex {
  const tokens: string[] = pattern.match(TOKEN) ?? [];
  checkRepeats(tokens);
  const source = tokens.map(translate).join('');
  const findsLongest = tokens.every((token, index) =>
    QUANTIFIER.test(token) ? !/.\?$/.test(token) && tokens[index - 1] !== ')' : token !== '|',
  );
  try {
    return { expression: new RegExp(source, ignoreCase ? 'gisu' : 'gsu'), findsLongest };
  } catch {
    return fail(`Invalid regular expression: ${quoted(pattern)}.`);
  }
}
