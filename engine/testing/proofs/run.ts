/** Puts generated cases through one of the prover's checks, and keeps count. */
import { SqlError } from '../../base/error.ts';
import type { Z3 } from '../../prove/z3.ts';
import { runSetup, type Setup } from '../../statements/setup.ts';
import { Dice } from '../generator/dice.ts';
import { generateCase } from '../generator/index.ts';
import { DUCKDB_VOCABULARY } from '../generator/vocabularies/duckdb.ts';
import { MYSQL_VOCABULARY } from '../generator/vocabularies/mysql.ts';
import { SQLITE_VOCABULARY } from '../generator/vocabularies/sqlite.ts';

export interface Sample {
  readonly setup: Setup;
  readonly query: string;
}

export interface Checked {
  /** What is counted. */
  readonly outcomes: readonly string[];
  readonly fault?: string;
}

export type Check = (z3: Z3, sample: Sample, dice: Dice) => Checked;

export const VOCABULARIES = {
  postgres: {},
  mysql: MYSQL_VOCABULARY,
  sqlite: SQLITE_VOCABULARY,
  duckdb: DUCKDB_VOCABULARY,
};

export interface Series {
  readonly seed: number;
  readonly cases: number;
  readonly from?: number;
  readonly dialect?: keyof typeof VOCABULARIES;
}

export interface Tally {
  readonly counts: Record<string, number>;
  /** Each with all that it takes to see it again. */
  readonly faults: string[];
}

const NOW = '2024-02-29 12:00:00+00';

function guarded(check: () => Checked): Checked {
  try {
    return check();
  } catch (error) {
    const isRefusal = error instanceof SqlError && error.kind === 'unsupported';
    if (isRefusal) {
      return { outcomes: ['refused by name'] };
    }
    return { outcomes: [], fault: error instanceof Error ? error.stack : String(error) };
  }
}

export function runSeries(z3: Z3, check: Check, series: Series): Tally {
  const { seed, cases, from = 0, dialect = 'postgres' } = series;
  const tally: Tally = { counts: {}, faults: [] };
  for (let index = from; index < from + cases; index++) {
    const { setup, query, vocabulary } = generateCase(seed, index, VOCABULARIES[dialect]);
    const dice = new Dice([], Math.imul(seed, 0x85ebca6b) ^ index);
    const options = { dialect: vocabulary.dialect, now: NOW };
    const { outcomes, fault } = guarded(() =>
      check(z3, { setup: runSetup(setup, options), query }, dice),
    );
    for (const outcome of outcomes) {
      tally.counts[outcome] = (tally.counts[outcome] ?? 0) + 1;
    }
    if (fault) {
      tally.faults.push(`-- Seed ${seed}, case ${index}\n${setup}${query};\n${fault}`);
    }
  }
  return tally;
}
