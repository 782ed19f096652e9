import { orSqlError, SqlError, type Span } from '../base/error.ts';
import { identityOf, type Unreadable, type View } from '../catalog/relation.ts';
import type { CreateView } from '../sql/statementSyntax.ts';
import { claimName, dropRelations } from './relations.ts';
import type { Session } from './session.ts';
import { bindView, repointViews } from './viewReferences.ts';

export function runCreateView(session: Session, statement: CreateView): void {
  const { catalog } = session;
  const claim = claimName(session, statement.name, statement.ifExists);
  if (!claim) return;
  const identity = catalog.identityFor(claim.place);
  if (identity.path) repointViews(session);
  const view = orSqlError(() => bindView(session, identity, statement, statement.span));
  if (view instanceof SqlError) {
    // It is tried again at the end, and only then is a slip an error.
    const mayWait = view.kind === 'bind' && !session.isTentative && claim.replaced.length === 0;
    if (session.options.strict || !(mayWait || session.forgives(view))) throw view;
  }
  dropRelations(session, claim.replaced, false);
  catalog.add(
    view instanceof SqlError
      ? { kind: 'unreadable', ...identity, cause: view, pending: statement }
      : view,
  );
  if (identity.path) repointViews(session);
}

function giveUp(session: Session, view: View | Unreadable, cause: SqlError, span: Span): void {
  if (!session.forgives(cause)) throw cause;
  session.catalog.add({ kind: 'unreadable', ...identityOf(view), cause });
  session.note(cause.span ?? span, 'skipped-view', view.name, cause.message);
}

/** Gives those that still cannot be read, each with the cause. */
function retryPending(session: Session): Unreadable[] {
  const { catalog } = session;
  let waiting = catalog.all().filter((relation) => relation.kind === 'unreadable');
  for (let count = Infinity; waiting.length < count;) {
    count = waiting.length;
    waiting = waiting.flatMap((relation) => {
      const { pending } = relation;
      if (!pending) return [];
      const view = orSqlError(() => bindView(session, relation, pending, pending.span));
      if (view instanceof SqlError) return { ...relation, cause: view };
      catalog.add(view);
      return [];
    });
  }
  return waiting;
}

function checkView(session: Session, view: View): void {
  const missing = [...view.reads].find((name) => !session.catalog.get(name));
  if (missing !== undefined) {
    const message = `View "${view.name}" reads "${missing}", which was dropped. Drop the view too.`;
    throw new SqlError('bind', message, view.span);
  }
  session.catalog.add({
    ...bindView(session, view, view.schema, view.span),
    triggers: view.triggers,
  });
}

/** A view is bound each time that it is read, so it must still fit the tables as they ended up. */
export function checkViews(session: Session): void {
  for (const view of retryPending(session)) {
    if (view.pending) giveUp(session, view, view.cause, view.pending.span);
  }
  for (const view of session.catalog.views().toSorted((a, b) => a.depth - b.depth)) {
    const failure = orSqlError(() => checkView(session, view));
    if (failure instanceof SqlError) giveUp(session, view, failure, view.span);
  }
}
