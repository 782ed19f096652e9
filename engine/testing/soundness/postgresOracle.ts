/** PostgreSQL as the oracle, which must also agree on the types. */
import { agree } from '../../judge/diff.ts';
import { doubtAbout, type WrittenRun } from '../../judge/judge.ts';
import type { SqlType } from '../../types/type.ts';
import { valueOf } from '../edgeValues.ts';
import type { Case } from '../generator/index.ts';
import { Postgres } from '../postgres.ts';
import type { Agreement, Oracle } from './oracle.ts';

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
  const rows = theirs.rows.map((row) =>
    row.map((text, i) => valueOf({ type: original.types[i], text })),
  );
  if (agree(original, { ...original, rows })) return 'same rows';
  if (doubtAbout(subject, rows.length)) return 'other rows, in an open order';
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
