import { quoted, refuse } from '../base/failures.ts';
import { BOOLEAN, INTEGER, TEXT } from '../types/index.ts';
import { checkTextLength } from '../types/text.ts';
import { alsoPadded, lastOptional, partial, partialOrNull, readingLetters } from './define.ts';
import { compileRegex, refuseRegex, type Regex } from './regexSyntax.ts';
import type { ScalarFunction } from './signature.ts';

const TEXTS = [TEXT, TEXT] as const;
const LONGEST_PATTERN = 1_000;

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
  return text.search(regexFor(pattern, flags).expression) >= 0;
}

function findMatches(text: string, pattern: string, flags = ''): Iterable<RegExpExecArray> {
  const { expression, findsLongest } = regexFor(pattern, flags);
  if (!findsLongest) refuseRegex('finding text with |, a lazy repeat or a repeated group');
  return text.matchAll(expression);
}

function expand(replacement: string, match: RegExpExecArray): string {
  let length = 0;
  return replacement.replace(/\\([1-9&\\])/g, (_, sign: string) => {
    const part = sign === '\\' ? sign : (match[sign === '&' ? 0 : Number(sign)] ?? '');
    checkTextLength((length += part.length));
    return part;
  });
}

function replace(text: string, pattern: string, replacement: string, flags = ''): string {
  let result = '';
  let end = 0;
  for (const match of findMatches(text, pattern, flags.replaceAll('g', ''))) {
    result += text.slice(end, match.index) + expand(replacement, match);
    end = match.index + match[0].length;
    checkTextLength(result.length + text.length - end);
    if (!flags.includes('g')) break;
  }
  return result + text.slice(end);
}

function countMatches(text: string, pattern: string): number {
  const matches = findMatches(text, pattern)[Symbol.iterator]();
  let count = 0;
  while (!matches.next().done) count++;
  return count;
}

function firstMatch(text: string, pattern: string, group: 0 | 1): string | null {
  const [match] = findMatches(text, pattern);
  return match === undefined ? null : (match[group] ?? match[0]);
}

export const REGEX: readonly ScalarFunction[] = [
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
  // Listed so that two quoted arguments are not taken for a position and a length.
  partial('substring', [...TEXTS, TEXT], TEXT, () =>
    refuse('substring with a SIMILAR pattern is not supported.'),
  ),
].map(readingLetters);
