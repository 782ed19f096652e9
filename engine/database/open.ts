import { evaluatePlan } from '../execute/run.ts';
import { runTrial } from '../explain/trial.ts';
import { warningsFor } from '../explain/warnings/index.ts';
import { optimize } from '../optimize/driver.ts';
import { runSetup, type Setup } from '../statements/setup.ts';
import { analysisOf, resultOf } from './analysis.ts';
import { prepare, withinStack } from './prepare.ts';
import type { Analysis, Options, Result } from './report.ts';

export interface Database {
  /** Optimized by default. Throws SqlError. */
  query(sql: string, options?: Options): Result;
  /** Throws SqlError only if the query cannot be planned as written. */
  analyze(sql: string, options?: Options): Analysis;
}

function query(setup: Setup, sql: string, options: Options): Result {
  const { plan, settings, budget } = prepare(setup, sql, options, []);
  if (options.optimize === false) {
    return resultOf(plan, settings.soundNullability, evaluatePlan(plan, setup.data, budget));
  }
  const last = optimize(plan, settings).steps.at(-1);
  if (last?.failure) throw last.failure;
  const final = last?.after ?? plan;
  return resultOf(final, settings.nullability, evaluatePlan(final, setup.data, budget));
}

function analyze(setup: Setup, sql: string, options: Options): Analysis {
  const { plan, settings, budget } = prepare(setup, sql, options, []);
  const trial = runTrial(plan, setup.data, settings, budget);
  return analysisOf(trial, warningsFor(sql, plan, setup));
}

export function databaseOver(setup: Setup): Database {
  return {
    query: (sql, options = {}) => withinStack(() => query(setup, sql, options)),
    analyze: (sql, options = {}) => withinStack(() => analyze(setup, sql, options)),
  };
}

/** Runs a script of CREATE, INSERT and the like. Throws SqlError. */
export function openDatabase(setup: string): Database {
  return databaseOver(withinStack(() => runSetup(setup)));
}
