/** Going on past a statement that could not be read or run. */
import { SqlError, type Span } from '../base/error.ts';
import { noteAt } from '../base/notes.ts';
import { shortened } from '../base/wording.ts';
import { KnockOnError } from '../catalog/knockOn.ts';
import { effectsOf } from '../sql/effects.ts';
import type { Effect } from '../sql/objectSyntax.ts';
import type { Statement } from '../sql/statementSyntax.ts';
import { Losses } from './losses.ts';
import type { Session } from './session.ts';

const EXCERPT_LENGTH = 50;

/** Leaves a note, unless the cause has one already, and gives the means to record what is unknown for that reason. */
export function noteSkipped(session: Session, span: Span, error: SqlError): Losses {
  if (error instanceof KnockOnError) {
    return new Losses(session, new SqlError('unsupported', error.origin, span));
  }
  const written = session.script.slice(span.start, span.start + 4 * EXCERPT_LENGTH);
  const text = written.slice(0, span.end - span.start).replace(/\s+/g, ' ');
  const excerpt = shortened(text, EXCERPT_LENGTH);
  const line = session.lineOf(span);
  const note = noteAt(error.span ?? span, 'skipped-statement', excerpt, line, error.message);
  const [verb] = text.toLowerCase().split(' ');
  session.addNote({ ...note, topic: verb });
  return new Losses(session, new SqlError('unsupported', note.message, span));
}

function effectsOfStatement(session: Session, statement: Statement): readonly Effect[] {
  if (statement.kind === 'unread') return statement.effects;
  if (statement.kind === 'copy') return [{ kind: 'insert', table: statement.table }];
  if (statement.kind === 'transaction') return [{ kind: 'insert' }];
  return effectsOf(session.script.slice(statement.span.start, statement.span.end));
}

/** `hadRows` is about the table of an UPDATE or DELETE, which may have been half carried out. */
export function skipStatement(
  session: Session,
  statement: Statement,
  error: SqlError,
  hadRows: boolean,
): void {
  const losses = noteSkipped(session, statement.span, error);
  if (hadRows && (statement.kind === 'update' || statement.kind === 'delete')) {
    losses.loseRows(session.catalog.table(statement.table), statement.kind, true);
  }
  // The real database has refused it too, or has dropped what we never had.
  if (statement.kind === 'drop') return;
  losses.apply(effectsOfStatement(session, statement));
}
