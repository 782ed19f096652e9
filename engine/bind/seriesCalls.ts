/** Calls such as unnest, which give rows. */
import { findUnmodelled } from '../functions/unmodelled.ts';
import { syntaxChildren, type SyntaxNode } from '../sql/walk.ts';

export function isSeriesFunction(name: string): boolean {
  return name === 'generate_series' || name === 'unnest' || findUnmodelled(name)?.kind === 'table';
}

/** Outside any subquery. */
export function holdsSeries(syntax: SyntaxNode): boolean {
  if (syntax.kind === 'call' && isSeriesFunction(syntax.name.text)) return true;
  return syntax.kind !== 'query' && syntaxChildren(syntax).some(holdsSeries);
}
