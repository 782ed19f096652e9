/** A search for data on which two plans differ. It moves one database at a time, when told to. */
import { budgetFor, type Budget } from '../execute/budget.ts';
import type { Data } from '../catalog/schema.ts';
import type { Setup } from '../statements/setup.ts';
import { formatValue } from '../types/format.ts';
import type { Cell } from '../types/type.ts';
import { caveatsOf, takesDefault, type Caveat } from './caveats.ts';
import { Clues } from './clues.ts';
import { Judge, type Contest, type Difference, type Refusal, type Ruling } from '../judge/judge.ts';
import { dataOf, rowsOf, sizeOf } from './databases.ts';
import { newExplorer, type Explorer, type Parts } from './explorer.ts';
import { insertsFor } from './inserts.ts';
import { makePlain } from './plain.ts';
import { Random } from './random.ts';
import { mergeRows, removeRows, seekSmaller, Witness, type Work } from './shrink.ts';
import { tablesFor, type Field, type Row, type Rows, type Table } from './tables.ts';

/** A schema may admit few databases, or only the empty one. */
const MOST_MISSES = 2000;
/** Telling an endless run from a long one takes a full budget, which is slow. */
const MOST_ENDLESS_CHECKS = 2;
/** Plain values have the search to themselves at first. Then rare ones get every so many turns. */
const PLAIN_DATABASES = 200;
const TURNS_FOR_A_RARE_ONE = 5;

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
    /** Why the user's database may not take the rows as they are. */
    caveats: readonly Caveat[];
  }>;

export interface Progress {
  readonly phase: 'searching' | 'shrinking' | 'done';
  /** How many databases were tried, answered or not. */
  readonly tried: number;
  /** How many databases both plans have answered on. */
  readonly databases: number;
  /** The most rows that a table had in any of them. */
  readonly largestTable: number;
  /** How many gave unlike results that may rest on an open order, and the first such order. */
  readonly setAside?: Readonly<{ databases: number; reason: string }>;
  /** On how many a plan could not be run, and the first reason. */
  readonly refused?: Refusal & Readonly<{ databases: number }>;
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
  /** Shrinks these rows, which were found elsewhere, by the indexes of `tablesFor`. */
  readonly shrinks?: Rows;
  /** Multiplies the budget under which the setup's own rows are run. */
  readonly budget?: number;
}

function isAlike(a: Difference, b: Difference | undefined): boolean {
  return a.kind === b?.kind && (a.kind === 'rows' || ('side' in b && a.side === b.side));
}

function cellOf(row: Row, field: Field): Cell {
  const value = row[field.position];
  const isUnknown = field.table.schema.columns[field.position].generated === 'opaque';
  return isUnknown || takesDefault(field) ? 'DEFAULT' : formatValue(value, field.type);
}

export function foundTables(tables: readonly Table[], rows: Rows): FoundTable[] {
  return tables.map(({ name, schema, index, fields }) => ({
    name,
    columns: schema.columns.map((column) => ({
      name: column.name,
      type: column.declared.base.name,
      nullable: !column.notNull,
    })),
    rows: rows[index].map((row) => fields.map((field) => cellOf(row, field))),
  }));
}

export class Search {
  progress: Progress = { phase: 'searching', tried: 0, databases: 0, largestTable: 0 };
  /** What both plans have spent on the databases that were tried. */
  stepsOfWork = 0;
  private readonly subject: Omit<Parts, 'mutator' | 'random'>;
  private readonly seed: number;
  private readonly work: Work;

  constructor(setup: Setup, contest: Contest, options: SearchOptions = {}) {
    const plans = [contest.left, contest.right];
    const tables = tablesFor(setup, plans);
    this.subject = { contest, judge: new Judge(contest), tables, clues: new Clues(tables, plans) };
    this.seed = options.seed ?? 1;
    if (options.shrinks) {
      this.work = this.shrinkFound(options.shrinks);
    } else if (options.shrinksOwnData) {
      this.work = this.shrinkOwn(setup.data, budgetFor(setup.data, options.budget));
    } else {
      this.work = this.explore(options.databases ?? Infinity);
    }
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

  /** Each has chance of its own, so that one's finds do not depend on the other's turns. */
  private newExplorer(triesRareValues: boolean): Explorer {
    const random = new Random(triesRareValues ? ~this.seed : this.seed);
    const { leftIs } = this.subject.contest;
    return newExplorer(this.subject, random, {
      // People take rounding for granted in their own queries, but an optimizer must not add to it.
      cancelsDoubles: leftIs === 'written',
      // A student may sort by `-age`.
      triesExtremes: leftIs !== 'reference',
      triesRareValues,
    });
  }

  /** A student's answer is not marked wrong for what it does with NaN. */
  private isRareTurn(turn: number): boolean {
    const { tried } = this.progress;
    if (this.subject.contest.leftIs === 'reference' || tried < PLAIN_DATABASES) return false;
    return turn % TURNS_FOR_A_RARE_ONE === 0;
  }

  private *explore(mostDatabases: number): Work {
    const { tables, contest } = this.subject;
    const plain = this.newExplorer(false);
    let rare: Explorer | undefined;
    let endlessChecks = 0;
    let misses = 0;
    for (let turn = 0; this.progress.tried < mostDatabases && misses < MOST_MISSES; turn++) {
      const explorer = this.isRareTurn(turn) ? (rare ??= this.newExplorer(true)) : plain;
      const rows = explorer.propose();
      if (!rows) {
        misses++;
        yield;
        continue;
      }
      misses = 0;
      const ruling = explorer.examine(rows);
      const { difference, refusal } = ruling;
      this.count(rows, ruling);
      if (difference) {
        const isNews =
          difference.kind === 'rows' ||
          (!this.progress.failure &&
            (difference.kind === 'error' || ++endlessChecks <= MOST_ENDLESS_CHECKS));
        if (isNews) yield* this.shrink(rows, difference, explorer.budget, explorer.parts);
      }
      const { counterexample, failure, databases } = this.progress;
      if (counterexample || contest.failure || refusal?.stopsEveryRun) return;
      if (tables.length === 0 && (databases > 0 || failure || refusal)) return;
      yield;
    }
  }

  private count(rows: Rows, { left, right, doubt, refusal }: Ruling): void {
    const { tried, databases, largestTable, setAside, refused } = this.progress;
    this.stepsOfWork += left.spent.work + right.spent.work;
    const isAnswered = left.status === 'ok' && right.status === 'ok';
    this.report({
      tried: tried + 1,
      ...(isAnswered && {
        databases: databases + 1,
        largestTable: Math.max(largestTable, ...rows.map(({ length }) => length)),
      }),
      ...(doubt && {
        setAside: { reason: doubt.reason, ...setAside, databases: (setAside?.databases ?? 0) + 1 },
      }),
      ...(refusal && {
        refused: { ...refusal, ...refused, databases: (refused?.databases ?? 0) + 1 },
      }),
    });
  }

  private *shrinkFound(rows: Rows): Work {
    const data = dataOf(this.subject.tables, rows);
    const budget = budgetFor(data);
    const { difference } = this.subject.judge.rule(data, budget);
    if (difference) yield* this.shrink(rows, difference, budget, this.newExplorer(false).parts);
  }

  private *shrinkOwn(data: Data, budget: Budget): Work {
    const { judge, tables } = this.subject;
    const { difference, left, right } = judge.rule(data, budget);
    if (!difference) return;
    // A run that never ends would spend its whole budget on every try.
    const { spent } = left.status === 'ok' ? left : right;
    const modest = {
      ...budget,
      iterations: 4 * spent.iterations + 1000,
      work: 8 * spent.work + 100_000,
    };
    const rows = rowsOf(tables, data);
    yield* this.shrink(rows, difference, difference.kind === 'endless' ? modest : budget);
  }

  /** `foundBy` is absent for the setup's own rows, which keep their values. */
  private *shrink(start: Rows, difference: Difference, budget: Budget, foundBy?: Parts): Work {
    const { tables, judge, clues } = this.subject;
    const isOwn = !foundBy;
    const stillFails = (rows: Rows): boolean =>
      isAlike(difference, judge.rule(dataOf(tables, rows), budget).difference);
    const witness = new Witness(tables, start, stillFails);
    this.report({ phase: 'shrinking' });
    yield* removeRows(witness);
    if (foundBy) {
      yield* mergeRows(witness, clues.readFields);
      yield* seekSmaller(witness, foundBy);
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
    const { tables, judge } = this.subject;
    const data = dataOf(tables, rows);
    const { difference } = judge.rule(data, budget ?? budgetFor(data));
    const inserts = insertsFor(tables, rows);
    if (!difference || inserts === undefined) return undefined;
    return {
      ...difference,
      inserts,
      tables: foundTables(tables, rows),
      rowCount: sizeOf(rows),
      caveats: caveatsOf(tables, rows),
    };
  }
}
