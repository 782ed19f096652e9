/**
 * A view is kept as text and bound at each use, but it must go on meaning the tables and columns
 * that it meant when it was created. Where a change would break that, its text is rewritten.
 */
import { SqlError, type Span } from '../base/error.ts';
import { checkLimit } from '../base/limits.ts';
import { lastPart, spanOfName } from '../catalog/catalog.ts';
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
import type { Query, SelectItem } from '../sql/syntax.ts';
import {
  joinedItems,
  syntaxParts,
  visibleName,
  type SyntaxNode,
  type SyntaxOf,
} from '../sql/walk.ts';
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

function tablesIn(query: Query): SyntaxOf<'table'>[] {
  const tables = syntaxParts(query).filter((part) => part.kind === 'table');
  return tables.sort((a, b) => b.parts[0].span.start - a.parts[0].span.start);
}

/** Writes other SQL in the place of some of a view's tables, each under the name that it had. */
function rewrite(
  { catalog, dialect }: Session,
  view: View,
  sqlFor: (reference: Reference) => string | undefined,
): void {
  const { query, source } = view.schema;
  const lastFirst = tablesIn(query).map(({ parts, alias }) => ({
    alias,
    reference: view.references.find((it) => it.parts === parts),
  }));
  let { text } = source;
  for (const { alias, reference } of lastFirst) {
    const sql = reference && sqlFor(reference);
    if (!reference || sql === undefined) continue;
    const { start, end } = spanOfName(reference.parts);
    const before = text.slice(0, start - source.start).replace(/\btable\s+$/i, 'SELECT * FROM ');
    const naming = alias ? '' : ` AS ${quoteName(lastPart(reference.parts))}`;
    text = before + sql + naming + text.slice(end - source.start);
  }
  if (text === source.text) return;
  const p = createParser(text, [], 0, dialect.grammar);
  p.lexer.backslashEscapes = source.backslashEscapes;
  const fresh = p.attempt(() => parseDefiningQuery(p));
  if (fresh instanceof SqlError || !p.atKind('end')) {
    const message = 'A table that it reads was changed in a way that it cannot follow.';
    const cause = new SqlError('unsupported', message, view.span);
    return catalog.add({ kind: 'unreadable', ...identityOf(view), cause });
  }
  // Each table's name has become just one other, so they are still in the same order.
  const references = tablesIn(fresh).flatMap(({ parts }, at) => {
    const { reference } = lastFirst[at];
    return reference ? { ...reference, parts } : [];
  });
  const schema = { ...view.schema, query: fresh, source: { ...source, text, start: 0 } };
  catalog.add({ ...view, schema, references });
}

/** Call when a name may have come to mean another relation. */
export function repointViews(session: Session): void {
  const { catalog } = session;
  const sqlFor = ({ parts, target }: Reference): string | undefined => {
    const meant = catalog.get(target);
    const found = catalog.lookUp(parts);
    return !meant || (found.length === 1 && found[0] === meant) ? undefined : sqlNameOf(meant);
  };
  for (const view of catalog.views()) {
    if (view.references.some((it) => sqlFor(it) !== undefined)) rewrite(session, view, sqlFor);
  }
}

/** Whether a `*` or a NATURAL JOIN takes in whatever columns the table has. */
function takesAllColumns(parts: readonly SyntaxNode[], reference: Reference): boolean {
  return parts.some((select) => {
    if (select.kind !== 'select' || !select.from) return false;
    const item = joinedItems(select.from).find(
      (it) => it.kind === 'table' && it.parts === reference.parts,
    );
    if (!item) return false;
    const isCovering = ({ expression }: SelectItem): boolean =>
      expression.kind === 'star' &&
      expression.qualifier.slice(-1).every(({ text }) => text === visibleName(item)?.text);
    const isNatural = syntaxParts(select.from).some((it) => it.kind === 'join' && it.natural);
    return select.items.some(isCovering) || isNatural || Boolean(item.alias?.columns.length);
  });
}

/** In lower case. With `bare`, only those that could be of any table. */
function columnsNamed(parts: readonly SyntaxNode[], bare: boolean): Set<string> {
  const names = parts.flatMap((part) => {
    if (part.kind === 'join') return part.using ?? [];
    return part.kind === 'name' && !(bare && part.parts.length > 1) ? part.parts : [];
  });
  return new Set(names.map(({ text }) => text.toLowerCase()));
}

/** Call when a column was added, moved or renamed from `from`. Views go on as they were. */
export function refitViews(session: Session, table: Table, column: string, from?: string): void {
  const present = columnNamesOf(table);
  const follow = (name: string): string => (name === from ? column : name);
  for (const view of session.catalog.views()) {
    if (!view.references.some(({ target }) => target === table.name)) continue;
    const parts = syntaxParts(view.schema.query);
    const named = columnsNamed(parts, false);
    // The new name may catch one that meant another column, and the old one finds nothing.
    const isDisturbed =
      columnsNamed(parts, true).has(column.toLowerCase()) || named.has(from?.toLowerCase() ?? '');
    rewrite(session, view, (reference) => {
      if (reference.target !== table.name) return undefined;
      const takesAll = takesAllColumns(parts, reference);
      if (!isDisturbed && !takesAll) return undefined;
      const items = reference.columns
        .filter((name) => present.includes(follow(name)))
        .filter((name) => takesAll || named.has(name.toLowerCase()))
        .map((name) =>
          name === from ? `${quoteName(column)} AS ${quoteName(name)}` : quoteName(name),
        );
      return `(SELECT ${items.join(', ') || 'NULL'} FROM ${sqlNameOf(table)})`;
    });
    const after = session.catalog.get(view.name);
    if (from === undefined || after?.kind !== 'view') continue;
    const references = after.references.map((it) =>
      it.target === table.name ? { ...it, columns: it.columns.map(follow) } : it,
    );
    session.catalog.add({ ...after, references });
  }
}
