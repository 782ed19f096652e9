/** What was written at the spans of a plan. All that a view does has the span of its name. */
import type { Span } from '../../base/error.ts';
import { keyOf } from '../../explain/warnings/queryText.ts';
import { parseQueryOrChange } from '../../sql/parse.ts';
import { syntaxParts, type SyntaxNode } from '../../sql/walk.ts';
import type { DialectRun } from './run.ts';

export interface Place {
  readonly syntax: SyntaxNode;
  readonly sql: string;
}

/** By the keys of their spans. */
export type Places = ReadonlyMap<string, Place>;

export function placesOf({ sql, setup: { schema } }: DialectRun): Places {
  const query = parseQueryOrChange(sql, [], schema.dialect.grammar);
  return new Map(
    syntaxParts(query).map((syntax) => [
      keyOf(syntax.span),
      { syntax, sql: sql.slice(syntax.span.start, syntax.span.end) },
    ]),
  );
}

export function isWithin(inner: Span, outer: Span): boolean {
  return inner.start >= outer.start && inner.end <= outer.end && keyOf(inner) !== keyOf(outer);
}
