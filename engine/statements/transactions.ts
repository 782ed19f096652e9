import { SqlError } from '../base/error.ts';
import type { Transaction } from '../sql/statementSyntax.ts';
import { dropTransient } from './relations.ts';
import type { Session } from './session.ts';

export function runTransaction(session: Session, { action, savepoint }: Transaction): void {
  const { savepoints, catalog } = session;
  if (action === 'commit') {
    session.savepoints = [];
    dropTransient(session);
  } else if (action === 'rollback') {
    const at = savepoints.findLastIndex(({ name }) => name === savepoint);
    if (at < 0) {
      throw savepoint === undefined
        ? new SqlError('unsupported', 'ROLLBACK without BEGIN is not supported.')
        : new SqlError('bind', `There is no savepoint "${savepoint}".`);
    }
    savepoints[at].rollBack();
    session.knownDefaults.clear();
    session.savepoints = savepoint === undefined ? [] : savepoints.slice(0, at + 1);
  } else if (action === 'savepoint' || savepoints.length === 0) {
    savepoints.push({ name: savepoint, rollBack: catalog.snapshot() });
  }
}
