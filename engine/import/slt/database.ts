import { withinStack } from '../../database/prepare.ts';
import { databaseOver } from '../../database/queries.ts';
import type { Result } from '../../database/report.ts';
import type { DialectOption } from '../../dialects/names.ts';
import { Session } from '../../statements/session.ts';
import { runScript } from '../../statements/setup.ts';
import { readPaste } from '../paste/index.ts';

export interface SltDatabase {
  /** Gives the result of the last query, if there is one. Throws SqlError and leaves no trace. */
  run(sql: string): Result | undefined;
}

export function openSltDatabase({ dialect }: DialectOption = {}): SltDatabase {
  const session = new Session({ strict: true, dialect });
  let database = databaseOver(runScript(session, ''));

  function change(sql: string): void {
    const restore = session.catalog.snapshot();
    try {
      database = databaseOver(withinStack(() => runScript(session, sql)));
    } catch (error) {
      restore();
      database = databaseOver(runScript(session, ''));
      throw error;
    }
  }

  return {
    run(sql) {
      const { choices, setup, notes } = readPaste(sql);
      const last = choices.at(-1);
      // A record holds nothing but SQL, so whatever was taken for prose is for the parser to refuse.
      if (last === undefined) change(sql);
      else if (setup !== '') change(setup);
      return last && database.query(setup === '' && notes.length > 0 ? sql : last.query);
    },
  };
}
