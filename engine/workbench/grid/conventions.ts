/** A column's convention is kept as a comment in its definition, so it travels with the setup. */
import type { Convention } from '../../import/tables/model.ts';
import { tokenAfter } from './script.ts';
import { definitionOf, type Target } from './sources.ts';

export const CONVENTION_COMMENTS: ReadonlyMap<Convention, string> = new Map([
  ['day', '/* day first */'],
  ['month', '/* month first */'],
  [',', '/* decimal comma */'],
  ['.', '/* decimal point */'],
]);

function notedFor(target: Target, position: number): Convention[] {
  const { text } = target.script;
  const span = definitionOf(target, position)?.span;
  const written = span ? text.slice(span.start, tokenAfter(text, span.end).start) : '';
  return [...CONVENTION_COMMENTS].flatMap(([convention, comment]) =>
    written.includes(comment) ? [convention] : [],
  );
}

/** The column's own, or else those of its table's other columns. */
export function conventionsOf(target: Target, position: number): Convention[] {
  const own = notedFor(target, position);
  return own.length > 0 ? own : target.schema.columns.flatMap((_, at) => notedFor(target, at));
}
