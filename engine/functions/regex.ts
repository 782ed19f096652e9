import type { Matcher } from 're2js';
import { quoted, refuse } from '../base/failures.ts';
import { checkLimit } from '../base/limits.ts';
import { BOOLEAN, INTEGER, TEXT } from '../types/index.ts';
import { checkTextLength } from '../types/text.ts';
import { alsoPadded, lastOptional, partial, partialOrNull, readingLetters } from './define.ts';
import type { Value } from '../types/type.ts';
import { compileRegex, refuseRegex, type Regex } from './regexSyntax.ts';
import type { ScalarFunction } from './signature.ts';

const TEXTS = [TEXT, TEXT] as const;
const LONGEST_PATTERN = 1_000;
const STATES_PER_WORK = 16;

/** The pattern is nearly always the same from row to row. */
let last: { pattern: string; flags: string; regex: Regex } | undefined;

function regexFor(pattern: string, flags: string): Regex {
  if (last?.pattern !== pattern || last.flags !== flags) {
    if (/[^ic]/.test(flags)) refuseRegex(`the flag ${quoted(flags)}`);
    if (pattern.length > LONGEST_PATTERN) refuseRegex(`a length over ${LONGEST_PATTERN}`);
    last = { pattern, flags, regex: compileRegex(pattern, flags.endsWith('i')) };
  }
  return last.regex;
}

function isMatch(text: string, pattern: string, flags = ''): boolean {
  return regexFor(pattern, flags).expression.test(text);
}

function* findMatches(text: string, regex: Regex): Generator<Matcher> {
  if (regex.hasLazyRepeat) refuseRegex('finding text with a lazy repeat');
  const matcher = regex.expression.matcher(text);
  let reread = 0;
  while (matcher.find()) {
    yield matcher;
    // To be sure of the longest match, `a|a*b` reads to the end of the text each time.
    if (regex.hasChoices) checkLimit('regexSteps', (reread += text.length - matcher.end()));
  }
}

function groupOf(match: Matcher, group: number, { hasChoices }: Regex): string {
  if (group > match.groupCount()) return '';
  if (group > 0 && hasChoices) refuseRegex("taking a group's text beside | or a repeated group");
  return match.group(group) ?? '';
}

function expand(replacement: string, match: Matcher, regex: Regex): string {
  let length = 0;
  return replacement.replace(/\\([1-9&\\])/g, (_, sign: string) => {
    const part = sign === '\\' ? sign : groupOf(match, sign === '&' ? 0 : Number(sign), regex);
    checkTextLength((length += part.length));
    return part;
  });
}

function replace(text: string, pattern: string, replacement: string, flags = ''): string {
  const regex = regexFor(pattern, flags.replaceAll('g', ''));
  let result = '';
  let end = 0;
  for (const match of findMatches(text, regex)) {
    result += text.slice(end, match.start()) + expand(replacement, match, regex);
    end = match.end();
    checkTextLength(result.length + text.length - end);
    if (!flags.includes('g')) break;
  }
  return result + text.slice(end);
}

function countMatches(text: string, pattern: string): number {
  const matches = findMatches(text, regexFor(pattern, ''));
  let count = 0;
  while (!matches.next().done) count++;
  return count;
}

function firstMatch(text: string, pattern: string, group: 0 | 1): string | null {
  const regex = regexFor(pattern, '');
  const [match] = findMatches(text, regex);
  return match ? groupOf(match, Math.min(group, match.groupCount()), regex) : null;
}

/** At each character, the matcher may be in each state of the pattern that the text can reach. */
function work(text: Value, pattern: Value): number {
  const { length } = text as string;
  const source = pattern as string;
  const regex = last?.pattern === source ? last.regex : regexFor(source, '');
  const states = Math.min(regex.expression.programSize(), source.length + length);
  return Math.ceil((length * states) / STATES_PER_WORK);
}

const MATCHING: readonly ScalarFunction[] = [
  ...[
    partial('~', TEXTS, BOOLEAN, isMatch),
    partial('!~', TEXTS, BOOLEAN, (text, pattern) => !isMatch(text, pattern)),
    partial('~*', TEXTS, BOOLEAN, (text, pattern) => isMatch(text, pattern, 'i')),
    partial('!~*', TEXTS, BOOLEAN, (text, pattern) => !isMatch(text, pattern, 'i')),
  ].flatMap(alsoPadded),
  ...lastOptional(partial('regexp_like', [...TEXTS, TEXT], BOOLEAN, isMatch)),
  ...lastOptional(partial('regexp_replace', [...TEXTS, ...TEXTS], TEXT, replace)),
  partial('regexp_count', TEXTS, INTEGER, countMatches),
  partialOrNull('regexp_substr', TEXTS, TEXT, (text, pattern) => firstMatch(text, pattern, 0)),
  partialOrNull('substring', TEXTS, TEXT, (text, pattern) => firstMatch(text, pattern, 1)),
];

export const REGEX: readonly ScalarFunction[] = [
  ...MATCHING.map((overload) => ({ ...overload, work })),
  // Listed so that two quoted arguments are not taken for a position and a length.
  partial('substring', [...TEXTS, TEXT], TEXT, () =>
    refuse('substring with a SIMILAR pattern is not supported.'),
  ),
].map(readingLetters);
