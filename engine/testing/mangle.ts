/** Damaged SQL, and what may come of reading it. */
import fc from 'fast-check';
import { SqlError } from '../base/error.ts';

const ODD_PIECES = ['', '"', '‘', '/*', '--', '\\', '\0', '\ud83d', '__proto__', '1e999999', '()'];

const split = (text: string): string[] => text.match(/\w+|[^]/g) ?? [];

/** One of the samples with a few of its pieces removed, or replaced by pieces of the `donors`. */
export function mangled(samples: readonly string[], donors = samples): fc.Arbitrary<string> {
  const pieces = fc.oneof(
    fc.constantFrom(...new Set(donors.flatMap(split))),
    fc.constantFrom(...ODD_PIECES),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 1, 2, 4, 1000), pieces), {
    minLength: 1,
    maxLength: 3,
  });
  return fc.tuple(fc.constantFrom(...samples), edits).map(([sample, changes]) => {
    const parts = split(sample);
    for (const [at, removed, piece] of changes) {
      parts.splice(at % (parts.length + 1), removed, piece);
    }
    return parts.join('');
  });
}

/** What may stand in each other's place without a syntax error, as patterns of whole words. */
const KINS = [
  /(?<![\w.'])(?:\w+\.\w+|[a-x]|id|\d+|NULL|TRUE|'\w*'|\w+\((?:\*|[\w.]*)\)(?: OVER \(\))?|\(SELECT [^()]*\))(?![\w.('])/g,
  /\b(?!AS|IN|ON|OVER|FROM)[a-z_]{3,}(?=\()/g,
  /\b(?:(?:LEFT|RIGHT|FULL) )?(?:SEMI |ANTI )?JOIN\b/g,
  /\b(?:UNION|INTERSECT|EXCEPT)(?: ALL)?\b/g,
  /(?<= )(?:[-+*/%=<>]|<>|\|\||AND|OR)(?= )/g,
  /\b(?:ROWS|RANGE|GROUPS)\b/g,
];

/** Mostly still parses, so that it reaches the binder with wrong names, types and places. */
export function muddled(samples: readonly string[]): fc.Arbitrary<string> {
  const donors = KINS.map((kin) => [...new Set(samples.flatMap((each) => each.match(kin) ?? []))]);
  const swap = fc.tuple(fc.constantFrom(0, 0, 0, 0, ...KINS.keys()), fc.nat(), fc.nat());
  const swaps = fc.array(swap, { minLength: 1, maxLength: 2 });
  return fc.tuple(fc.constantFrom(...samples), swaps).map(([sample, changes]) =>
    changes.reduce((text, [kin, at, donor]) => {
      const places = [...text.matchAll(KINS[kin])];
      const place = places.at(at % places.length);
      if (!place) return text;
      const piece = donors[kin][donor % donors[kin].length];
      return text.slice(0, place.index) + piece + text.slice(place.index + place[0].length);
    }, sample),
  );
}

/** What is wrong with the way that `read` fails, if anything. Only a limit needs no span. */
export function faultOf(read: (text: string) => unknown, text: string): unknown {
  try {
    read(text);
    return undefined;
  } catch (error) {
    if (!(error instanceof SqlError)) return error;
    if (!error.span) return error.kind === 'limit' ? undefined : error;
    const { start, end } = error.span;
    return start >= 0 && start <= end && end <= text.length ? undefined : error;
  }
}
