/** Makes strings that meet a pattern, and strings that just miss. */
import RandExp from 'randexp';
import type { Value } from '../types/type.ts';
import type { Random } from './random.ts';

/** Gives a string that matches. `filler` gives text for a wildcard. */
export type Pattern = (random: Random, filler: () => string) => string;

const CHARACTERS = Array.from('aabbcxzAB019 _%-.,@/');
const LONGEST = 300;
const MOST_REPEATS = 2;

function likePattern(source: string, escape: string): Pattern {
  return (random, filler) => {
    let text = '';
    let isEscaped = false;
    for (const character of source) {
      const isLiteral: boolean = isEscaped;
      isEscaped = !isLiteral && character === escape;
      if (isEscaped) continue;
      if (isLiteral || !'%_'.includes(character)) text += character;
      else if (character === '_') text += random.pick(CHARACTERS);
      else if (random.chance(0.6)) text += filler();
    }
    return text;
  };
}

function regexPattern(source: string): Pattern | undefined {
  // Nested counted repeats could ask for a string of any length.
  const repeats = source.match(/(?<=[{,])\d+/g) ?? [];
  if (repeats.reduce((product, count) => product * Math.max(1, Number(count)), 1) > 1e6) {
    return undefined;
  }
  let sampler: RandExp;
  try {
    sampler = new RandExp(source);
  } catch {
    // PostgreSQL's syntax is wider than JavaScript's. The pattern's own text is still tried.
    return undefined;
  }
  sampler.max = MOST_REPEATS;
  return (random) => {
    sampler.randInt = (from, to) => from + random.below(to - from + 1);
    return sampler.gen().slice(0, LONGEST);
  };
}

/** For a call of the function `name`, if it matches text against a pattern. */
export function patternOf(name: string, source?: Value, escape?: Value): Pattern | undefined {
  if (typeof source !== 'string') return undefined;
  if (name === 'like' || name === 'ilike') {
    return likePattern(source, typeof escape === 'string' ? escape : '\\');
  }
  return /~|^regexp/.test(name) ? regexPattern(source) : undefined;
}

export function anyCharacter(random: Random): string {
  return random.pick(CHARACTERS);
}

/** One small change. `piece` is text that may be worked in, and `length` one to aim for. */
export function editedText(text: string, random: Random, piece: string, length: number): string {
  const characters = Array.from(text);
  const at = random.pick([0, characters.length, random.below(characters.length + 1)]);
  const within = Math.min(at, characters.length - 1);
  const spliced = (start: number, count: number, added = ''): string =>
    characters.toSpliced(start, count, added).slice(0, LONGEST).join('');
  const resized = (): string => {
    const missing = Math.min(LONGEST, Math.round(length)) - characters.length;
    return missing > 0 ? spliced(at, 0, 'a'.repeat(missing)) : spliced(within, -missing);
  };
  return random.weighted<() => string>([
    [3, () => spliced(at, 0, anyCharacter(random))],
    [3, () => spliced(within, 1, anyCharacter(random))],
    [3, () => spliced(within, 1)],
    [3, () => spliced(at, 0, piece)],
    [1, () => spliced(at, piece.length, piece)],
    [1, () => spliced(at, 0, ' ')],
    [1, () => text.toUpperCase()],
    [1, () => text.toLowerCase()],
    [2, resized],
  ])();
}
