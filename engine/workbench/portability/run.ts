/** A query as written, run in one dialect. */
import { SqlError } from '../../base/error.ts';
import { prepare } from '../../database/prepare.ts';
import type { Options } from '../../database/report.ts';
import { dialectNamed } from '../../dialects/index.ts';
import type { DialectName } from '../../dialects/names.ts';
import { translateSetup } from '../../export/sql/setup.ts';
import { compileAnswer } from '../../judge/answer.ts';
import type { WrittenRun } from '../../judge/judge.ts';
import { runSetup, type Setup } from '../../statements/setup.ts';
import { caught } from '../playground.ts';

export interface DialectRun extends WrittenRun {
  readonly sql: string;
  readonly setup: Setup;
}

/** Tables that one dialect's statements made can be given to another, which could not read those. */
export function setupIn(dialect: DialectName, own: Setup, options: Options): Setup | SqlError {
  if (own.schema.dialect === dialectNamed(dialect)) return own;
  const load = (text: string): Setup => runSetup(text, { now: options.now, dialect });
  const asWritten = caught(() => load(own.text));
  if (!(asWritten instanceof SqlError)) return asWritten;
  return caught(() => {
    const statements = translateSetup(own, dialect, '', { ...options, hasDefaultCollation: true });
    return load(statements.map(({ sql }) => `${sql};\n`).join(''));
  });
}

export function runOn(
  setup: Setup,
  sql: string,
  { budget: scale, parameters, now }: Options,
): DialectRun | SqlError {
  return caught(() => {
    const { plan, budget } = prepare(setup, sql, { budget: scale, parameters, now }, []);
    const original = compileAnswer(plan)(setup.data, budget);
    return { sql, setup, written: plan, data: setup.data, budget, original };
  });
}
