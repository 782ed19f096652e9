/** A dbt model or a warehouse's query has lines that look like prose, or like a setup. */
import { succeeds } from '../../base/error.ts';
import { QUERY_STARTS } from '../../sql/keywords.ts';
import { Lexer, originOf } from '../../sql/lexer.ts';
import { parseQuery } from '../../sql/parse.ts';
import type { Statement } from './statementBuffer.ts';

function isWholeQuery(pasted: string): boolean {
  const first = new Lexer(pasted).next();
  const { isTemplate, isBigQuery } = originOf(pasted);
  // A model with control flow does not parse, and its error says what to paste instead.
  if (isTemplate && (QUERY_STARTS.has(first.key) || pasted.trimStart().startsWith('{'))) {
    return true;
  }
  const mayBeMisread =
    isTemplate || isBigQuery || ['with', 'create', 'declare'].includes(first.key);
  return mayBeMisread && succeeds(() => parseQuery(pasted, []));
}

/** Nothing, unless the paste is one such query and no more. */
export function readWholeQuery(pasted: string): Statement[] | undefined {
  if (!isWholeQuery(pasted)) return undefined;
  const span = { start: 0, end: pasted.length };
  return [{ text: pasted, terminator: '', kind: 'query', head: '', span, codeStart: 0, block: 0 }];
}
