/** Finds a few rows for a query's empty tables, on which the query has something to do. */
import { budgetFor } from '../execute/budget.ts';
import { Judge } from '../judge/judge.ts';
import type { Plan } from '../plan/node.ts';
import type { Setup } from '../statements/setup.ts';
import { Clues } from './clues.ts';
import { obeys } from './constraints.ts';
import { compareCoverage, CoverageMeter, type Coverage } from './coverage.ts';
import { dataOf, rowsOf, withGenerated } from './databases.ts';
import { newExplorer, type Explorer } from './explorer.ts';
import { insertsFor } from './inserts.ts';
import { makePlain } from './plain.ts';
import { Random } from './random.ts';
import { removeRows, Witness, type Work } from './shrink.ts';
import { tablesFor, type Rows, type Table } from './tables.ts';

const SEED = 1;
/** The search goes on this long for a first row of the result, and then only a little longer. */
const MOST_PROPOSALS = 20_000;
const PROPOSALS_AFTER_A_GAIN = 400;
const IMPROVEMENTS = 2000;
/** A table grows past this only where the result needs it. */
const FEW_ROWS = 5;

export interface SampleRows {
  /** Fills the tables that were empty, and no others. */
  readonly inserts: string;
  readonly reachesResult: boolean;
}

const NOTHING: Coverage = { reachesResult: false, operators: -1, outcomes: 0 };

function finish(work: Work): void {
  while (!work.next().done);
}

class Sampler {
  private readonly tables: readonly Table[];
  private readonly clues: Clues;
  private readonly explorer: Explorer;
  private readonly meter: CoverageMeter;
  /** The first rows of the tables that have some. They stay as they are. */
  private readonly given: Rows;
  private readonly own: Rows;
  private best: Rows;
  private coverage = NOTHING;

  constructor(setup: Setup, plan: Plan) {
    const tables = (this.tables = tablesFor(setup, [plan]));
    const clues = (this.clues = new Clues(tables, [plan]));
    const contest = { left: plan, right: plan };
    const random = new Random(SEED);
    this.explorer = newExplorer({ contest, judge: new Judge(contest), tables, clues }, random, {
      cancelsDoubles: false,
      triesExtremes: true,
      triesRareValues: false,
    });
    this.meter = new CoverageMeter(plan, clues.origins, random);
    this.own = rowsOf(tables, setup.data);
    this.best = this.given = this.own.map((rows) => rows.slice(0, FEW_ROWS));
  }

  sample(): SampleRows | undefined {
    this.reachResult();
    this.trim();
    this.improve();
    const { tables, own } = this;
    const added = this.plainest().map((rows, table) => (own[table].length > 0 ? [] : rows));
    const inserts = insertsFor(tables, added, own);
    if (!inserts) return undefined;
    const whole = dataOf(
      tables,
      added.map((rows, table) => [...own[table], ...rows]),
    );
    const coverage = this.meter.measure(whole, budgetFor(whole));
    return { inserts, reachesResult: coverage?.reachesResult ?? false };
  }

  private measure(rows: Rows): Coverage {
    return this.meter.measure(dataOf(this.tables, rows), this.explorer.budget) ?? NOTHING;
  }

  /** With the given rows put back. Nothing, where that breaks a constraint. */
  private admitted(proposed: Rows | undefined): Rows | undefined {
    if (!proposed) return undefined;
    const { tables, given, best } = this;
    const mixed = proposed.map((rows, table) => (given[table].length > 0 ? given[table] : rows));
    const rows = withGenerated(tables, mixed, best);
    return obeys(tables, rows, best) ? rows : undefined;
  }

  /** Takes rows that are as good as the best too, so that the values drift. */
  private consider(rows: Rows): void {
    const coverage = this.measure(rows);
    const gain = compareCoverage(coverage, this.coverage);
    if (gain >= 0 && coverage !== NOTHING) [this.best, this.coverage] = [rows, coverage];
  }

  /** The search's feedback leads through narrow conditions, where chance alone would not. */
  private reachResult(): void {
    let lastGain = 0;
    for (let turn = 0; turn < MOST_PROPOSALS; turn++) {
      if (this.coverage.reachesResult && turn > lastGain + PROPOSALS_AFTER_A_GAIN) return;
      const rows = this.admitted(this.explorer.propose());
      if (!rows) continue;
      const { operators } = this.coverage;
      this.explorer.examine(rows);
      this.consider(rows);
      if (this.coverage.operators > operators) lastGain = turn;
    }
  }

  /** The search keeps a database for each outcome. This gathers the outcomes in one. */
  private improve(): void {
    const { mutator } = this.explorer.parts;
    for (let turn = 0; turn < IMPROVEMENTS; turn++) {
      const { best } = this;
      const rows = this.admitted(mutator.mutate(best, []));
      const isFew = rows?.every(
        ({ length }, table) => length <= Math.max(FEW_ROWS, best[table].length),
      );
      if (rows && isFew) this.consider(rows);
    }
  }

  /** The best rows, which give way to any that cover this much and keep the given ones. */
  private witnessFor(least: Coverage): Witness {
    return new Witness(
      this.tables,
      this.best,
      (rows) =>
        this.given.every((kept, table) => kept.length === 0 || rows[table] === kept) &&
        compareCoverage(this.measure(rows), least) >= 0,
    );
  }

  /** Keeps only what the operators need to give rows, which leaves room for rows that are chosen. */
  private trim(): void {
    const witness = this.witnessFor({ ...this.coverage, outcomes: 0 });
    finish(removeRows(witness));
    this.best = witness.rows;
    this.coverage = this.measure(this.best);
  }

  /** Without the rows, the odd values and the NULLs that make no difference. */
  private plainest(): Rows {
    const witness = this.witnessFor(this.coverage);
    finish(removeRows(witness));
    finish(makePlain(witness, this.clues, false));
    return witness.rows;
  }
}

/** Nothing, where no rows were found that the tables take and the query runs on. */
export function sampleRows(setup: Setup, plan: Plan): SampleRows | undefined {
  return new Sampler(setup, plan).sample();
}
