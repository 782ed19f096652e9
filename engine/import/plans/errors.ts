import { SqlError, type Span } from '../../base/error.ts';
import { numeral } from '../../base/wording.ts';

/** Later passes recurse over the tree. */
export const MOST_LEVELS = 1_000;

export function unreadable(message: string, span: Span): SqlError {
  return new SqlError('syntax', message, span);
}

/** `evidence` is a clause, such as "this join has one input". */
export function cutOff(evidence: string, span: Span): SqlError {
  return unreadable(`The plan is cut off: ${evidence}. Paste the whole output.`, span);
}

export function tooDeep(span: Span): SqlError {
  const most = numeral(MOST_LEVELS);
  return new SqlError('limit', `This is past the limit of ${most} levels in a plan.`, span);
}

/** The same error, opening with the number of the line where its span starts. */
export function withLineNumber(error: SqlError, pasted: string): SqlError {
  const line = pasted.slice(0, error.span?.start ?? 0).split(/\r\n?|\n/).length;
  return new SqlError(error.kind, `Line ${line}: ${error.message}`, error.span);
}
