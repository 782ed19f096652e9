import { distance } from 'fastest-levenshtein';

const sortedLetters = (text: string): string => text.split('').sort().join('');

/** The candidate that `name` is most likely a slip for. */
export function nearName(name: string, candidates: Iterable<string>): string | undefined {
  const typed = name.toLowerCase();
  let nearest: string | undefined;
  let least = Math.min(3, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase();
    const edits = distance(typed, known);
    // Two swapped letters are one slip.
    const slips = edits === 2 && sortedLetters(typed) === sortedLetters(known) ? 1 : edits;
    if (slips < least) {
      nearest = candidate;
      least = slips;
    }
  }
  return nearest;
}

/** A sentence to append to an error message, or nothing. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const near = nearName(name, candidates);
  return near === undefined ? '' : ` Did you mean "${near}"?`;
}
