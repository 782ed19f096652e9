/** What a statement's comments say to us: its name, and the traps to be silent about. */
import { SqlError, type Span } from '../../base/error.ts';
import { didYouMean } from '../../base/nearName.ts';
import { WARNING_CODES, type WarningCode } from '../../explain/warnings/warning.ts';
import type { Passage } from './passages.ts';

const SQLC_NAME = /--[ \t]*name:[ \t]*(\S+)/;
/** To the end of the line or comment, or to the `--` before a remark. */
const DIRECTIVE = /(?<=(?:--|\/\*|#)[ \t]*)nullscope:(.*?)(?=\s--|\*\/|$)/gim;

export function warningCode(text: string, span?: Span): WarningCode {
  const code = WARNING_CODES.find((each) => each === text);
  if (code) return code;
  const hint = didYouMean(text, WARNING_CODES) || ` The codes are ${WARNING_CODES.join(', ')}.`;
  throw new SqlError('syntax', `No warning has the code "${text}".${hint}`, span);
}

function codesIn(directive: string, span: Span): WarningCode[] {
  const [verb, ...codes] = directive.split(/[\s,]+/).filter(Boolean);
  if (verb?.toLowerCase() !== 'ignore' || codes.length === 0) {
    const message = 'A comment for nullscope must read "nullscope: ignore CODE".';
    throw new SqlError('syntax', message, span);
  }
  return codes.map((code) => warningCode(code, span));
}

/** Throws SqlError, since a misspelt comment would otherwise seem to work. */
export function ignoredIn(text: string, { gaps }: Passage): WarningCode[] {
  return gaps.flatMap((gap) =>
    [...text.slice(gap.start, gap.end).matchAll(DIRECTIVE)].flatMap((match) => {
      const start = gap.start + match.index;
      return codesIn(match[1], { start, end: start + match[0].length });
    }),
  );
}

/** As sqlc's `-- name: GetAuthor :one` gives it. */
export function nameOf(text: string, { gaps: [before] }: Passage): string | undefined {
  return SQLC_NAME.exec(text.slice(before.start, before.end))?.[1];
}
