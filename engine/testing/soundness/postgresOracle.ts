/** PostgreSQL as the oracle, which must also agree on the types. */
import type { Answer } from '../../judge/answer.ts';
import { agree } from '../../judge/diff.ts';
import { doubtAbout, type WrittenRun } from '../../judge/judge.ts';
import type { Cell, SqlType } from '../../types/type.ts';
import { valueOf } from '../edgeValues.ts';
import type { Case } from '../generator/index.ts';
import { Postgres } from '../postgres.ts';
import type { Agreement, Oracle } from './oracle.ts';

/** A constraint that the rows obey cannot change a right answer, so this shows up PostgreSQL's bugs. */
const WITHOUT_NOT_NULL = `;
  DO $$ DECLARE found record; BEGIN
    FOR found IN
      SELECT conrelid::regclass AS owner, conname FROM pg_constraint
      WHERE contype IN ('p', 'n') AND conrelid <> 0 AND connamespace = current_schema()::regnamespace
      ORDER BY contype DESC
    LOOP
      EXECUTE format('ALTER TABLE %s DROP CONSTRAINT %I CASCADE', found.owner, found.conname);
    END LOOP;
  END $$;`;

function hasRows(ours: Answer, cells: readonly (readonly Cell[])[]): boolean {
  const rows = cells.map((row) => row.map((text, i) => valueOf({ type: ours.types[i], text })));
  return agree(ours, { ...ours, rows });
}

async function agreementOf(
  each: Case,
  subject: WrittenRun,
  postgres: Postgres,
): Promise<Agreement> {
  const { original } = subject;
  if (each.engineSetup === undefined) return 'not in the engine';
  const theirs = await postgres.query(each.engineSetup, each.query);
  if (theirs instanceof Error) return original.error ? 'both fail' : 'only the engine fails';
  if (original.error && each.mayFail) return 'only we fail, in an open order of evaluation';
  if (original.error) throw new Error(`Only PostgreSQL answers: ${original.error.message}`);
  const types = theirs.columns.map(({ type }) => type).join(', ');
  // The test's PostgreSQL client has only a number for a type that the setup declares.
  const isNamedAlike = (type: SqlType, i: number): boolean =>
    type.labels
      ? theirs.columns[i].type.startsWith('type ')
      : theirs.columns[i].type === type.base.name;
  if (!original.types.every(isNamedAlike)) throw new Error(`PostgreSQL has other types: ${types}`);
  if (hasRows(original, theirs.rows)) return 'same rows';
  if (doubtAbout(subject, theirs.rows.length)) return 'other rows, in an open order';
  const unconstrained = await postgres.query(each.engineSetup + WITHOUT_NOT_NULL, each.query);
  if (!(unconstrained instanceof Error) && hasRows(original, unconstrained.rows)) {
    return 'the engine has our rows only without NOT NULL';
  }
  throw new Error(`PostgreSQL has other rows: ${JSON.stringify(theirs.rows)}`);
}

export function postgresOracle(): Oracle {
  const postgres = new Postgres();
  return {
    title: 'PostgreSQL',
    vocabulary: {},
    agreementOf: (each, subject) => agreementOf(each, subject, postgres),
    close: () => postgres.close(),
  };
}
