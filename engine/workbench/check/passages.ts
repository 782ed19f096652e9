/** Cuts a file into its statements, each with the comments that belong to it. */
import type { Span } from '../../base/error.ts';
import { spanOver } from '../../base/spans.ts';
import type { Grammar } from '../../sql/grammar.ts';
import { tokenize } from '../../sql/lexer.ts';
import { endOfPrelude } from '../../sql/parse.ts';
import type { Token } from '../../sql/token.ts';

export interface Passage {
  /** From its first token to its last, without the semicolon. */
  readonly span: Span;
  /** The first token after any declarations, which belong to the query that follows them. */
  readonly opening: Token;
  /** What stands between tokens: before it, within it, and on the rest of its last line. */
  readonly gaps: readonly Span[];
}

export function passagesOf(text: string, grammar?: Grammar): Passage[] {
  const passages: Passage[] = [];
  let tokens: Token[] = [];
  let gaps: Span[] = [];
  let done = 0;
  let preludeEnd = 0;

  function close(next: number): void {
    const lineEnd = done + text.slice(done, next).search(/[\r\n]|$/);
    const span = spanOver(tokens.map((token) => ({ span: token })));
    if (span) {
      passages.push({
        span,
        opening: tokens.find(({ start }) => start >= preludeEnd) ?? tokens[0],
        gaps: [...gaps, { start: done, end: lineEnd }],
      });
      [tokens, gaps, done] = [[], [], lineEnd];
    }
  }

  let isEnded = false;
  for (const token of tokenize(text, grammar)) {
    if (isEnded) close(token.start);
    if (tokens.length === 0) preludeEnd = endOfPrelude(text, token);
    gaps.push({ start: done, end: token.start });
    done = token.end;
    if (token.key !== ';') tokens.push(token);
    // A client's command, such as \set, ends with its line.
    isEnded = (token.key === ';' && token.start >= preludeEnd) || token.kind === 'command';
  }
  if (!isEnded) {
    gaps.push({ start: done, end: text.length });
    done = text.length;
  }
  close(text.length);
  return passages;
}
