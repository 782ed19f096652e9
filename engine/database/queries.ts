import type { Note } from '../base/notes.ts';
import { evaluatePlan } from '../execute/run.ts';
import { warningsFor } from '../explain/warnings/index.ts';
import { runTrial } from '../judge/trial.ts';
import { optimize } from '../optimize/driver.ts';
import { parseQuery } from '../sql/parse.ts';
import type { Setup } from '../statements/setup.ts';
import { analysisOf, resultOf } from './analysis.ts';
import { notesOf, prepare, withinStack } from './prepare.ts';
import type { Noted, Options, Result, WarnedAnalysis } from './report.ts';

export interface Queries {
  /** Optimized by default. Throws SqlError. */
  query(sql: string, options?: Options): Result & Noted;
  /**
   * Also takes INSERT, UPDATE and DELETE, and changes nothing. Throws SqlError only if the
   * statement cannot be planned as written.
   */
  analyze(sql: string, options?: Options): WarnedAnalysis & Noted;
}

function query(setup: Setup, sql: string, options: Options, notes: Note[]): Result {
  // Rows from a change that was never made would mislead.
  parseQuery(sql, [], setup.schema.dialect.grammar);
  const { plan, settings, budget } = prepare(setup, sql, options, notes);
  if (options.optimize === false) {
    return resultOf(plan, settings.soundNullability, evaluatePlan(plan, setup.data, budget));
  }
  const last = optimize(plan, settings).steps.at(-1);
  if (last?.failure) throw last.failure;
  const final = last?.after ?? plan;
  return resultOf(final, settings.nullability, evaluatePlan(final, setup.data, budget));
}

function analyze(setup: Setup, sql: string, options: Options, notes: Note[]): WarnedAnalysis {
  const { plan, settings, budget } = prepare(setup, sql, options, notes);
  const trial = runTrial(plan, setup.data, settings, budget);
  return { ...analysisOf(trial), warnings: warningsFor(sql, plan, setup) };
}

function noted<Outcome>(setup: Setup, work: (notes: Note[]) => Outcome): Outcome & Noted {
  const notes: Note[] = [];
  return { ...withinStack(() => work(notes)), notes: notesOf(setup, notes) };
}

export function databaseOver(setup: Setup): Queries {
  return {
    query: (sql, options = {}) => noted(setup, (notes) => query(setup, sql, options, notes)),
    analyze: (sql, options = {}) => noted(setup, (notes) => analyze(setup, sql, options, notes)),
  };
}
