/** Finds the dialect differences behind a disagreement, by running the query in that engine's dialect. */
import { SqlError } from '../../base/error.ts';
import { shortened } from '../../base/wording.ts';
import type { Options } from '../../database/report.ts';
import { DIALECT_NAMES } from '../../export/sql/dialect.ts';
import { isSame } from '../../judge/diff.ts';
import type { Trial } from '../../judge/trial.ts';
import type { Setup } from '../../statements/setup.ts';
import type { Parting } from '../portability/model.ts';
import { failureOf, failurePartings, rowPartings } from '../portability/partings.ts';
import { runOn, setupIn, type DialectRun } from '../portability/run.ts';
import { diffReply } from './compare.ts';
import type { KnownDifference, RealEngine, ReplyRows } from './model.ts';

const LONGEST_QUOTE = 40;

export interface Dispute {
  readonly sql: string;
  readonly setup: Setup;
  readonly options: Options;
  readonly trial: Trial;
  readonly theirs: ReplyRows;
}

function titleOf({ kind }: Parting, quote: string): string {
  if (kind === 'null order') return 'NULL order';
  return kind === 'collation' ? 'The comparison of text' : `The meaning of ${quote}`;
}

/** For an imitation that has given just the engine's rows. */
function explained(run: DialectRun, { sql, setup, trial }: Dispute): KnownDifference[] {
  const runs = [{ ...trial, sql, setup }, run] as const;
  const [own, other] = runs.map((each) => each.setup.schema.dialect.title);
  const partings = trial.original.error ? failurePartings(sql, runs) : rowPartings(runs);
  const byTitle = new Map<string, string>();
  for (const parting of partings) {
    const quote = shortened(parting.sql.replaceAll(/\s+/g, ' '), LONGEST_QUOTE);
    byTitle.set(
      titleOf(parting, quote),
      `${quote} ${parting.first} in ${own}, but ${parting.second} in ${other}.`,
    );
  }
  if (byTitle.size === 0) {
    byTitle.set(
      `${other}’s reading of the query`,
      `With ${other} as its dialect, nullscope gives the same rows.`,
    );
  }
  return [...byTitle].map(([title, explanation]) => ({ title, explanation, certain: true }));
}

export function knownDifferences(engine: RealEngine, dispute: Dispute): KnownDifference[] {
  const { sql, setup, options, theirs } = dispute;
  if ((setup.schema.dialect.name ?? 'postgres') === engine) return [];
  const theirSetup = setupIn(engine, setup, options);
  if (theirSetup instanceof SqlError) return [];
  const run = runOn(theirSetup, sql, options);
  const failure = failureOf(run);
  if (failure?.kind === 'unsupported') {
    const title = `A part of ${DIALECT_NAMES[engine]} that is not imitated`;
    return [{ title, explanation: failure.message, certain: false }];
  }
  const isReproduced =
    !(run instanceof SqlError) && !failure && isSame(diffReply(run.original, theirs));
  return isReproduced ? explained(run, dispute) : [];
}
