/**
 * A view is kept as text and bound at each use, but it must go on meaning the tables and columns
 * that it meant when it was created. Where a change would break that, its text is rewritten.
 */
import { SqlError, unlessFailing, type Span } from '../base/error.ts';
import { checkLimit } from '../base/limits.ts';
import { spanOfName } from '../catalog/catalog.ts';
import {
  columnNamesOf,
  identityOf,
  type Identity,
  type Reference,
  type View,
} from '../catalog/relation.ts';
import { sqlNameOf, type ViewSchema } from '../catalog/schema.ts';
import type { Table } from '../catalog/table.ts';
import { quoteName } from '../sql/names.ts';
import { createParser } from '../sql/parser.ts';
import { parseDefiningQuery } from '../sql/statements/createTable.ts';
import { syntaxParts } from '../sql/walk.ts';
import { bind } from './evaluate.ts';
import type { Session } from './session.ts';

type ViewText = Pick<ViewSchema, 'columns' | 'query' | 'source'>;

export function bindView(session: Session, identity: Identity, text: ViewText, span: Span): View {
  const { name, path } = identity;
  const { columns, query, source } = text;
  const bound = bind(session, query, 'view');
  if (bound.reads.has(name)) {
    throw new SqlError('bind', `View "${name}" cannot read itself.`, query.span);
  }
  const extra = columns.at(bound.columns.length);
  if (extra) {
    throw new SqlError('bind', `View "${name}" names more columns than its query has.`, extra.span);
  }
  const references = syntaxParts(query).flatMap((part) => {
    const target = part.kind === 'table' ? bound.resolved.get(part.parts) : undefined;
    if (part.kind !== 'table' || !target) return [];
    return { parts: part.parts, target: target.name, columns: columnNamesOf(target) };
  });
  const depths = [...bound.resolved.values()].map((it) => (it.kind === 'view' ? it.depth : 0));
  const depth = 1 + depths.reduce((a, b) => Math.max(a, b), 0);
  checkLimit('nesting', depth, span);
  return {
    kind: 'view',
    ...identityOf(identity),
    schema: { kind: 'view', name, path, columns, query, source },
    span,
    references,
    reads: bound.reads,
    depth,
    outputs: bound.columns.map((column, at) => columns.at(at)?.text ?? column.name),
    triggers: [],
  };
}

/** Writes other SQL in the place of some of a view's tables, each under the name that it had. */
function rewritten(view: View, sqlFor: (reference: Reference) => string | undefined): ViewText {
  const { query, source, columns } = view.schema;
  const tables = syntaxParts(query).filter((part) => part.kind === 'table');
  let { text } = source;
  const lastFirst = view.references.toSorted(
    (a, b) => b.parts[0].span.start - a.parts[0].span.start,
  );
  for (const reference of lastFirst) {
    const sql = sqlFor(reference);
    if (sql === undefined) continue;
    const { parts } = reference;
    const hasAlias = tables.find((table) => table.parts === parts)?.alias !== undefined;
    const before = text.slice(0, spanOfName(parts).start - source.start);
    const after = text.slice(spanOfName(parts).end - source.start);
    const alias = hasAlias ? '' : ` AS ${quoteName(parts[parts.length - 1].text)}`;
    text = before.replace(/\btable\s+$/i, 'SELECT * FROM ') + sql + alias + after;
  }
  const p = createParser(text, []);
  p.lexer.backslashEscapes = source.backslashEscapes;
  return { columns, query: parseDefiningQuery(p), source: { ...source, text, start: 0 } };
}

/** One that cannot be rewritten stays as it is, and the end of the setup finds what is wrong. */
function rewrite(
  session: Session,
  view: View,
  sqlFor: (it: Reference) => string | undefined,
): void {
  const mended = unlessFailing(() => bindView(session, view, rewritten(view, sqlFor), view.span));
  if (mended) session.catalog.add({ ...mended, triggers: view.triggers });
}

function shallowFirst({ catalog }: Session): View[] {
  return catalog.views().sort((a, b) => a.depth - b.depth);
}

/** Call when a name may have come to mean another relation. */
export function repointViews(session: Session): void {
  const { catalog } = session;
  const sqlFor = ({ parts, target }: Reference): string | undefined => {
    const meant = catalog.get(target);
    const found = catalog.lookUp(parts);
    return !meant || (found.length === 1 && found[0] === meant) ? undefined : sqlNameOf(meant);
  };
  for (const view of shallowFirst(session)) {
    if (view.references.some((it) => sqlFor(it) !== undefined)) rewrite(session, view, sqlFor);
  }
}

/** Whether the view still gives what it gave. A name that has been renamed may find another column. */
function isUndisturbed(session: Session, view: View, renamed: string | undefined): boolean {
  if (renamed && view.schema.source.text.toLowerCase().includes(renamed.toLowerCase())) {
    return false;
  }
  const outputs = unlessFailing(() => bindView(session, view, view.schema, view.span))?.outputs;
  return outputs?.join() === view.outputs.join();
}

/** Call when columns were added, moved or renamed. Views go on seeing them as they were. */
export function refitViews(
  session: Session,
  table: Table,
  renamed?: Readonly<{ from: string; to: string }>,
): void {
  const present = columnNamesOf(table);
  const sqlFor = ({ target, columns }: Reference): string | undefined => {
    if (target !== table.name) return undefined;
    const items = columns.flatMap((name) => {
      if (name === renamed?.from) return `${quoteName(renamed.to)} AS ${quoteName(name)}`;
      return present.includes(name) ? quoteName(name) : [];
    });
    return `(SELECT ${items.join(', ')} FROM ${sqlNameOf(table)})`;
  };
  for (const view of shallowFirst(session)) {
    if (!view.references.some(({ target }) => target === table.name)) continue;
    if (!isUndisturbed(session, view, renamed?.from)) rewrite(session, view, sqlFor);
  }
}
