/** Proposes one database after another, each a mutation of one that showed promise. */
import type { Budget } from '../execute/budget.ts';
import { compileAnswer } from '../judge/answer.ts';
import { rowPassingChecks } from './checkedRows.ts';
import type { Clues } from './clues.ts';
import { ConditionProbes } from './conditionProbes.ts';
import { obeys } from './constraints.ts';
import type { Contest, Judge, Ruling } from '../judge/judge.ts';
import { dataOf, sizeOf, withGenerated } from './databases.ts';
import { Feedback, type Promising } from './feedback.ts';
import { Mutator } from './mutations.ts';
import type { Random } from './random.ts';
import { rowProbes } from './rowProbes.ts';
import type { Rows, Table } from './tables.ts';
import { ValueChooser } from './values.ts';

/** Rows a table. Small databases are quick, so the limit starts low and rises as it is needed. */
const FIRST_ROWS = 6;
const USUAL_ROWS = 12;
const MOST_GROWN_ROWS = 60;
const DATABASES_FOR_A_ROW = 400;
const FIRST_BUDGET: Budget = { rows: 2000, iterations: 100, memory: 100_000, work: 40_000 };
/** When this many more runs were stopped than not, the queries need more than the budget. */
const MOST_STOPS = 8;
const BUDGET_GROWTH = 4;
/** A step of work takes about this many times longer under probes. */
const PROBE_COST = 10;
const LARGEST_GROWTH = 256;

export interface Parts {
  readonly contest: Contest;
  readonly judge: Judge;
  readonly tables: readonly Table[];
  readonly clues: Clues;
  readonly mutator: Mutator;
  readonly random: Random;
}

export class Explorer {
  /** What one plan may spend on one database. It is small, as endless recursions are common. */
  budget = FIRST_BUDGET;
  readonly parts: Parts;
  private readonly feedback: Feedback;
  private readonly probed;
  private readonly empty: Rows;
  private readonly witness: Rows | undefined;
  private mostRows: number;
  private latest: Promising | undefined;
  private stops = 0;

  /** Given a `witness`, it proposes only databases with fewer rows, and starts from that one. */
  constructor(parts: Parts, witness?: Rows) {
    this.witness = witness;
    const { contest, clues, tables, random } = parts;
    this.parts = parts;
    this.feedback = new Feedback(random);
    this.empty = tables.map(() => []);
    this.mostRows = witness
      ? Infinity
      : Math.max(FIRST_ROWS, ...clues.groupSizes.map((size) => 2 * size + 2));
    const probes = new ConditionProbes(this.feedback, clues.origins);
    const options = { observer: rowProbes(this.feedback), fuses: false };
    this.probed = [contest.left, contest.right].map((plan) =>
      compileAnswer({ ...plan, root: probes.inPlan(plan.root) }, options),
    );
  }

  /** Empty tables come first. Nothing, when this attempt broke a constraint. */
  propose(): Rows | undefined {
    const { mutator, random, tables } = this.parts;
    const { witness } = this;
    if (!this.latest || tables.length === 0) {
      this.latest = { rows: this.empty, gaps: [] };
      return this.empty;
    }
    // Going on from the latest, though it was no better, is the way out of a dead end.
    const parent = random.chance(0.25) ? this.latest : this.feedback.choose();
    const startsAfresh = !parent || random.chance(witness ? 0.25 : 0.08);
    const valid = startsAfresh ? (witness ?? this.empty) : parent.rows;
    const rows = startsAfresh ? this.startingPoint() : mutator.mutate(valid, parent.gaps);
    if (rows === valid || rows.some(({ length }) => length > this.mostRows)) return undefined;
    if (witness && sizeOf(rows) >= sizeOf(witness)) return undefined;
    const whole = withGenerated(tables, rows, valid);
    return obeys(tables, whole, valid) ? whole : undefined;
  }

  private startingPoint(): Rows {
    const { mutator } = this.parts;
    return this.witness ? mutator.withoutARow(this.witness) : mutator.fresh(this.empty);
  }

  examine(rows: Rows): Ruling {
    const { judge, tables, contest } = this.parts;
    const data = dataOf(tables, rows);
    this.feedback.begin(rows);
    const probeBudget = { ...this.budget, work: this.budget.work / PROBE_COST };
    const [left, right] = this.probed.map((run) => run(data, probeBudget));
    // The probed plans serve to see agreement. Only the real ones may tell of a difference.
    const agrees = !contest.failure && judge.agree(left, right);
    const ruling: Ruling = agrees ? { left, right } : judge.rule(data, this.budget);
    const statuses = [ruling.left.status, ruling.right.status];
    this.adjustBudget(statuses.includes('stopped'));
    if (statuses.some((status) => status !== 'ok')) return ruling;
    const kept = this.feedback.keep(rows);
    this.latest = kept;
    this.adjustRows(rows, kept.gainedByGrowing);
    return ruling;
  }

  private adjustRows(rows: Rows, gainedByGrowing: boolean): void {
    if (this.mostRows < USUAL_ROWS) this.mostRows += 1 / DATABASES_FOR_A_ROW;
    const isCramped = gainedByGrowing && rows.some(({ length }) => length + 2 > this.mostRows);
    if (isCramped && this.mostRows < MOST_GROWN_ROWS) this.mostRows += 2;
  }

  private adjustBudget(wasStopped: boolean): void {
    this.stops = Math.max(0, this.stops + (wasStopped ? 1 : -1));
    const { rows, iterations, memory, work } = this.budget;
    if (this.stops < MOST_STOPS || work >= FIRST_BUDGET.work * LARGEST_GROWTH) return;
    this.stops = 0;
    this.budget = {
      rows: rows * BUDGET_GROWTH,
      iterations: iterations * BUDGET_GROWTH,
      memory: memory * BUDGET_GROWTH,
      work: work * BUDGET_GROWTH,
    };
  }
}

export function newExplorer(
  subject: Omit<Parts, 'mutator' | 'random'>,
  random: Random,
  valueOptions: ConstructorParameters<typeof ValueChooser>[2],
): Explorer {
  const { tables, clues } = subject;
  const values = new ValueChooser(clues, random, valueOptions);
  const probes = new ConditionProbes(new Feedback(random), clues.origins);
  const empty = tables.map(() => []);
  for (const table of tables.filter(({ checks }) => checks.length > 0)) {
    const sample = rowPassingChecks(table, empty, probes, values, random);
    if (sample) values.samples.set(table, sample);
  }
  const mutator = new Mutator(tables, clues, values, random);
  return new Explorer({ ...subject, mutator, random });
}
