/** A search for data on which two plans differ. It moves one database at a time, when told to. */
import { counted } from '../base/wording.ts';
import { budgetFor, type Budget } from '../execute/budget.ts';
import type { Setup } from '../statements/setup.ts';
import { formatValue } from '../types/format.ts';
import type { Cell } from '../types/type.ts';
import { rowPassingChecks } from './checkedRows.ts';
import { Clues } from './clues.ts';
import { ConditionProbes } from './conditionProbes.ts';
import { Judge, type Contest, type Difference } from './contest.ts';
import { Explorer, type Parts } from './explorer.ts';
import { Feedback } from './feedback.ts';
import { insertsFor } from './inserts.ts';
import { Mutator } from './mutations.ts';
import { makePlain } from './plain.ts';
import { Random } from './random.ts';
import { mergeRows, removeRows, seekSmaller, Witness, type Work } from './shrink.ts';
import { dataOf, rowsOf, sizeOf, tablesFor, type Rows } from './tables.ts';
import { ValueChooser } from './values.ts';

/** A schema may admit few databases, or only the empty one. */
const MOST_MISSES = 2000;
/** Telling an endless run from a long one takes a full budget, which is slow. */
const MOST_ENDLESS_CHECKS = 2;

export interface FoundTable {
  readonly name: string;
  readonly columns: readonly { name: string; type: string; nullable: boolean }[];
  readonly rows: readonly (readonly Cell[])[];
}

export type Finding = Difference &
  Readonly<{
    /** Fills the empty tables. */
    inserts: string;
    /** The tables that the queries read, and those that they refer to. */
    tables: readonly FoundTable[];
    rowCount: number;
  }>;

export interface Progress {
  readonly phase: 'searching' | 'shrinking' | 'done';
  /** How many databases were tried, answered or not. */
  readonly tried: number;
  /** How many databases both plans have answered on. */
  readonly databases: number;
  /** The most rows that a table had in any of them. */
  readonly largestTable: number;
  /** Data on which the rows differ. */
  readonly counterexample?: Finding;
  /** Data on which one side alone fails or never ends. The search goes on after it. */
  readonly failure?: Finding;
}

export interface SearchOptions {
  readonly seed?: number;
  /** Ends the search after trying this many. Without it, only a counterexample does. */
  readonly databases?: number;
  /** Shrinks the setup's own rows instead of looking for others. */
  readonly shrinksOwnData?: boolean;
  /** Multiplies the budget under which the setup's own rows are run. */
  readonly budget?: number;
}

function isAlike(a: Difference, b: Difference | undefined): boolean {
  return a.kind === b?.kind && (a.kind === 'rows' || ('side' in b && a.side === b.side));
}

export class Search {
  progress: Progress = { phase: 'searching', tried: 0, databases: 0, largestTable: 0 };
  private readonly parts: Parts;
  private readonly work: Work;

  constructor(setup: Setup, contest: Contest, options: SearchOptions = {}) {
    const plans = [contest.left, contest.right];
    const random = new Random(options.seed ?? 1);
    const tables = tablesFor(setup, plans);
    const clues = new Clues(tables, plans);
    // People take rounding for granted in their own queries, but an optimizer must not add to it.
    const values = new ValueChooser(clues, random, contest.trustsLeft);
    const probes = new ConditionProbes(new Feedback(random), clues.origins);
    for (const table of tables.filter(({ checks }) => checks.length > 0)) {
      const sample = rowPassingChecks(
        table,
        tables.map(() => []),
        probes,
        values,
        random,
      );
      if (sample) values.samples.set(table, sample);
    }
    const mutator = new Mutator(tables, clues, values, random);
    this.parts = { contest, judge: new Judge(contest), tables, clues, mutator, random };
    this.work = options.shrinksOwnData
      ? this.shrinkOwn(rowsOf(tables, setup.data), budgetFor(setup.data, options.budget))
      : this.explore(options.databases ?? Infinity);
  }

  /** Works until it is done, or `shouldPause`, which is asked after every database, says so. */
  run(shouldPause: (progress: Progress) => boolean = () => false): Progress {
    while (this.progress.phase !== 'done') {
      if (this.work.next().done) this.report({ phase: 'done' });
      else if (shouldPause(this.progress)) break;
    }
    return this.progress;
  }

  private report(news: Partial<Progress>): void {
    this.progress = { ...this.progress, ...news };
  }

  private *explore(mostDatabases: number): Work {
    const { tables, contest } = this.parts;
    const explorer = new Explorer(this.parts);
    let endlessChecks = 0;
    for (let misses = 0; this.progress.tried < mostDatabases && misses < MOST_MISSES;) {
      const rows = explorer.propose();
      if (!rows) {
        misses++;
        yield;
        continue;
      }
      this.report({ tried: this.progress.tried + 1 });
      misses = 0;
      const outcome = explorer.examine(rows);
      if (outcome === 'same' || (outcome !== 'unjudged' && outcome.kind === 'rows')) {
        this.count(rows);
      }
      if (typeof outcome !== 'string') {
        const isNews =
          outcome.kind === 'rows' ||
          (!this.progress.failure &&
            (outcome.kind === 'error' || ++endlessChecks <= MOST_ENDLESS_CHECKS));
        if (isNews) yield* this.shrink(rows, outcome, explorer.budget, false);
      }
      if (this.progress.counterexample || contest.failure) return;
      if (tables.length === 0 && (outcome === 'same' || this.progress.failure)) return;
      yield;
    }
  }

  private count(rows: Rows): void {
    const { databases, largestTable } = this.progress;
    const longest = Math.max(largestTable, ...rows.map(({ length }) => length));
    this.report({ databases: databases + 1, largestTable: longest });
  }

  private *shrinkOwn(rows: Rows, budget: Budget): Work {
    const { judge, tables } = this.parts;
    const { difference, left, right } = judge.rule(dataOf(tables, rows), budget);
    if (!difference) return;
    // A run that never ends would spend its whole budget on every try.
    const { spent } = left.status === 'ok' ? left : right;
    const modest = {
      ...budget,
      iterations: 4 * spent.iterations + 1000,
      work: 8 * spent.work + 100_000,
    };
    yield* this.shrink(rows, difference, difference.kind === 'endless' ? modest : budget, true);
  }

  private *shrink(start: Rows, difference: Difference, budget: Budget, isOwn: boolean): Work {
    const { tables, judge, clues } = this.parts;
    const stillFails = (rows: Rows): boolean =>
      isAlike(difference, judge.rule(dataOf(tables, rows), budget).difference);
    const witness = new Witness(tables, start, stillFails);
    this.report({ phase: 'shrinking' });
    yield* removeRows(witness);
    if (!isOwn) {
      yield* mergeRows(witness, clues.readFields);
      yield* seekSmaller(witness, this.parts);
    }
    yield* makePlain(witness, clues, isOwn);
    const finding = this.findingOf(
      witness.rows,
      isOwn && difference.kind !== 'endless' ? budget : undefined,
    );
    const kind = finding?.kind === 'rows' ? 'counterexample' : 'failure';
    this.report({ phase: 'searching', ...(finding && { [kind]: finding }) });
  }

  /** Judges once more, under the budget that the data would have in the playground. */
  private findingOf(rows: Rows, budget: Budget | undefined): Finding | undefined {
    const { tables, judge } = this.parts;
    const data = dataOf(tables, rows);
    const { difference } = judge.rule(data, budget ?? budgetFor(data));
    const inserts = insertsFor(tables, rows);
    if (!difference || inserts === undefined) return undefined;
    const found = tables.map(({ name, schema, index, fields }) => ({
      name,
      columns: schema.columns.map((column) => ({
        name: column.name,
        type: column.declared.base.name,
        nullable: !column.notNull,
      })),
      rows: rows[index].map((row) =>
        fields.map(({ position, type }) => formatValue(row[position], type)),
      ),
    }));
    return { ...difference, inserts, tables: found, rowCount: sizeOf(rows) };
  }
}

/** What finding nothing amounts to, which is never a proof. */
export function nothingFound({
  databases,
  largestTable,
}: Pick<Progress, 'databases' | 'largestTable'>): string {
  return `No counterexample in ${counted(databases, 'database')} of up to ${counted(largestTable, 'row')} a table.`;
}
