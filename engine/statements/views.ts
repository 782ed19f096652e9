import { lastPart, type View } from '../catalog/catalog.ts';
import type { CreateView } from '../sql/statementSyntax.ts';
import { SqlError } from '../base/error.ts';
import { checkLimit } from '../base/limits.ts';
import { bind } from './evaluate.ts';
import { claimName, dropRelations } from './relations.ts';
import type { Session } from './session.ts';

export function runCreateView(session: Session, statement: CreateView): void {
  const { catalog } = session;
  const { columns, query, source, span } = statement;
  const name = lastPart(statement.name);
  const { create, replaced } = claimName(session, statement.name, statement.ifExists);
  if (!create) return;

  const bound = bind(session, query, false);
  if (bound.reads.has(name)) {
    throw new SqlError('bind', `View "${name}" cannot read itself.`, query.span);
  }
  if (columns.length > bound.columns.length) {
    throw new SqlError(
      'bind',
      `View "${name}" names more columns than its query has.`,
      columns[bound.columns.length].span,
    );
  }
  const depths = [...bound.reads]
    .map((read) => catalog.get(read))
    .map((read) => (read?.kind === 'view' ? read.depth : 0));
  const depth = 1 + depths.reduce((a, b) => Math.max(a, b), 0);
  checkLimit('nesting', depth, span);

  dropRelations(session, replaced, false);
  catalog.add({
    kind: 'view',
    name,
    qualifier: catalog.qualifierFor(statement.name),
    schema: { kind: 'view', name, columns, query, source },
    span,
    reads: bound.reads,
    depth,
    outputs: bound.columns.map((column) => column.name),
  });
}

function checkView(session: Session, view: View): void {
  const missing = [...view.reads].find((name) => !session.catalog.get(name));
  if (missing !== undefined) {
    const message = `View "${view.name}" reads "${missing}", which was dropped. Drop the view too.`;
    throw new SqlError('bind', message, view.span);
  }
  const { columns } = bind(session, view.schema.query, false);
  if (
    columns.length === view.outputs.length &&
    columns.every(({ name }, index) => name === view.outputs[index])
  ) {
    return;
  }
  const message = `The * in view "${view.name}" takes in the columns that its tables have at the end of the setup, as in SQLite. PostgreSQL fixes them when the view is created.`;
  session.note('reading', message, view.span);
}

/** A view is bound each time that it is read, so it must still fit the tables as they ended up. */
export function checkViews(session: Session): void {
  for (const view of session.catalog.views()) checkView(session, view);
}
