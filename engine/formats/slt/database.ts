import { openDatabase } from '../../database/open.ts';
import type { Result } from '../../database/report.ts';
import { readPaste } from '../paste/index.ts';

export interface SltDatabase {
  /** Gives the result of the last query, if there is one. Throws SqlError and leaves no trace. */
  run(sql: string): Result | undefined;
}

export function openSltDatabase(): SltDatabase {
  let script = '';
  let database = openDatabase(script);

  function change(sql: string): void {
    const longer = `${script}${sql}\n;\n`;
    database = openDatabase(longer);
    script = longer;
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
