import { unlessFailing } from '../../base/error.ts';
import { parseQueryOrChange } from '../../sql/parse.ts';
import type { Change } from '../../sql/syntax.ts';
import { changesIn, syntaxParts } from '../../sql/walk.ts';

/** Anything longer is data, and too costly to parse twice. */
const MOST_CHARACTERS = 100_000;

function onlyAddsRows(change: Change): boolean {
  if (change.verb !== 'insert' || change.returns || change.onConflict?.kind === 'update') {
    return false;
  }
  const parts = change.rows ? syntaxParts(change.rows) : [];
  return !parts.some(({ kind }) => kind === 'select' || kind === 'parameter');
}

/** Whether the text is one INSERT, UPDATE or DELETE in which there is something to analyse. */
export function isLoneChange(pasted: string): boolean {
  if (pasted.length > MOST_CHARACTERS) return false;
  const query = unlessFailing(() => parseQueryOrChange(pasted, []));
  return query !== undefined && changesIn(query).some(({ change }) => !onlyAddsRows(change));
}
