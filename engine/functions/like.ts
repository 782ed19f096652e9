import { fail } from '../base/failures.ts';
import { checkLimit } from '../base/limits.ts';
import { BOOLEAN, TEXT } from '../types/index.ts';
import { countCharacters, lowerCase, widthAt } from '../types/text.ts';
import type { Value } from '../types/type.ts';
import { alsoPadded, partial, readingLetters } from './define.ts';
import type { ScalarFunction } from './signature.ts';

/** A pattern is a list of code points and these. */
const ANY_TEXT = -1;
const ANY_CHARACTER = -2;
const DANGLING_ESCAPE = -3;

function compile(pattern: string, escape: string, fold: (text: string) => string): number[] {
  if (countCharacters(escape) > 1) fail('The escape of LIKE must be one character, or empty.');
  const steps: number[] = [];
  let escaped = false;
  for (const character of pattern) {
    const literal: boolean = escaped;
    escaped = !literal && character === escape;
    if (escaped) continue;
    if (!literal && character === '%') steps.push(ANY_TEXT);
    else if (!literal && character === '_') steps.push(ANY_CHARACTER);
    else steps.push(fold(character).codePointAt(0) ?? 0);
  }
  if (escaped) steps.push(DANGLING_ESCAPE);
  return steps;
}

/** Only the latest `%` is ever tried again, so there is no exponential backtracking. */
function matches(text: string, steps: readonly number[]): boolean {
  let step = 0;
  let retryStep = -1;
  let retryOffset = 0;
  let wasted = 0;
  for (let offset = 0; offset < text.length;) {
    const expected = steps[step];
    if (expected === DANGLING_ESCAPE) fail('A LIKE pattern must not end with its escape.');
    if (expected === ANY_TEXT) {
      retryStep = ++step;
      retryOffset = offset;
      if (step === steps.length) return true;
    } else if (expected === ANY_CHARACTER || expected === text.codePointAt(offset)) {
      step++;
      offset += widthAt(text, offset);
    } else if (retryStep >= 0) {
      wasted += step - retryStep;
      checkLimit('likeSteps', wasted);
      step = retryStep;
      retryOffset += widthAt(text, retryOffset);
      offset = retryOffset;
    } else {
      return false;
    }
  }
  while (steps[step] === ANY_TEXT) step++;
  return step === steps.length;
}

function isWellFormed(pattern: Value | undefined, escape: Value | undefined): boolean {
  if (typeof pattern !== 'string' || typeof escape !== 'string') return false;
  return escape === '' || (escape.length === 1 && !pattern.endsWith(escape));
}

function overloads(name: string, fold: (text: string) => string): ScalarFunction[] {
  // The pattern is nearly always the same from row to row.
  let last = { pattern: '', escape: '', steps: [] as number[] };
  const run = (text: string, pattern: string, escape = '\\'): boolean => {
    if (pattern !== last.pattern || escape !== last.escape) {
      last = { pattern, escape, steps: compile(pattern, escape, fold) };
    }
    return matches(fold(text), last.steps);
  };
  return [
    {
      ...partial(name, [TEXT, TEXT], BOOLEAN, run),
      isSafeWith: ([, pattern]) => isWellFormed(pattern, '\\'),
    },
    {
      ...partial(name, [TEXT, TEXT, TEXT], BOOLEAN, run),
      isSafeWith: ([, pattern, escape]) => isWellFormed(pattern, escape),
    },
  ];
}

export const LIKE: readonly ScalarFunction[] = [
  ...overloads('like', (text) => text),
  ...overloads('ilike', lowerCase).map(readingLetters),
].flatMap(alsoPadded);
