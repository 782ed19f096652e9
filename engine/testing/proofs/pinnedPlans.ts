/**
 * Holds a plan's formula against the executor. On pinned tables the executor's answer must be
 * possible, and where nothing is uninterpreted or open it must be the only one.
 */
import { settingsFor, type Switches } from '../../bugs/settings.ts';
import { planOf } from '../../database/counterexample.ts';
import { budgetFor } from '../../execute/budget.ts';
import { compileAnswer, type Answer } from '../../judge/answer.ts';
import { tieBounds } from '../../judge/diff.ts';
import type { Contest } from '../../judge/judge.ts';
import { optimize } from '../../optimize/driver.ts';
import type { Plan } from '../../plan/node.ts';
import { failureOf, type Trial } from '../../prove/bounded.ts';
import type { Encoder } from '../../prove/encoder.ts';
import { Reading, wantedTerms } from '../../prove/models.ts';
import { OutOfReach, withinReach } from '../../prove/outOfReach.ts';
import { lemmasFrom } from '../../prove/refinement.ts';
import { withRanks } from '../../prove/results.ts';
import { cellsOf, paired, rowWith, type Row } from '../../prove/rows/row.ts';
import { differ } from '../../prove/rows/sameBag.ts';
import { all, and, any, not, or } from '../../prove/smt/logic.ts';
import type { Outcome } from '../../prove/smt/solver.ts';
import { exactly, withOwnTerms, type Term } from '../../prove/smt/term.ts';
import { plain, type Symbolic } from '../../prove/values/symbolic.ts';
import type { Z3 } from '../../prove/z3.ts';
import { obeys } from '../../search/constraints.ts';
import { dataOf, rowsOf } from '../../search/databases.ts';
import type { Rows, Table } from '../../search/tables.ts';
import type { Setup } from '../../statements/setup.ts';
import { BIGINT } from '../../types/index.ts';
import type { Dice } from '../generator/dice.ts';
import { pinnedForAllSizes, pinnedUpToBound, type Pinned } from './pins.ts';
import type { Checked, Sample } from './run.ts';
import { trialOf } from './trial.ts';

/** In the solver's steps. */
const EFFORT = 300_000;
const MOST_GENERATED_ROWS = 3;

const FAULTS = ['impossible', 'not the only one'] as const;

/** What the executor's answer is to the formula. `open`: it rests on ties, or on more rounds. */
export type Standing =
  'the only one' | 'possible' | 'open' | 'undecided' | 'out of reach' | (typeof FAULTS)[number];

function rowOf(cells: readonly Symbolic[]): Row['cells'] {
  const columns = cells.map(({ type }, id) => ({ id, name: 'result', type }));
  return paired(columns, cells);
}

/** Under an ORDER BY, each has the number of rows that come before it as a last cell. */
function expectedRows(encoder: Encoder, answer: Answer): Row[] {
  const bounds = answer.orderTypes.length > 0 ? tieBounds(answer) : undefined;
  return answer.rows.map((row, place) => {
    const cells = answer.types.map((type, i) => encoder.constants.encode(row[i], type));
    const rank = bounds?.findLast((start) => start <= place);
    return rowWith(rowOf(rank === undefined ? cells : [...cells, plain(BIGINT, exactly(rank))]));
  });
}

function encodedRows({ encoder, spelledOut }: Pinned, plan: Plan): readonly Row[] {
  const { root, columns, orderedBy } = plan;
  const rows = encoder
    .rows(root, { outer: new Map(), needed: new Set(columns) })
    .map((row) => ({ ...row, cells: rowOf(cellsOf(row, columns)) }));
  return spelledOut(orderedBy.length > 0 ? withRanks(encoder, rows) : rows);
}

class PinnedPlan {
  private readonly trial: Trial;
  private readonly pinned: Pinned;
  private readonly encoder: Encoder;
  private readonly rows: readonly Row[];
  private readonly differs: Term;
  private readonly pins: Term;

  constructor(trial: Trial, pinned: Pinned, answer: Answer) {
    this.trial = trial;
    this.pinned = pinned;
    this.encoder = pinned.encoder;
    this.rows = encodedRows(pinned, trial.contest.left);
    this.differs = differ(this.rows, expectedRows(this.encoder, answer));
    this.pins = pinned.pins();
  }

  private solve(goal: Term, wanted?: readonly Term[]): Outcome {
    const formula = and(this.encoder.facts, this.pins, goal);
    const { summaries } = this.encoder;
    const axioms = summaries.axiomsOf(summaries.within([formula]));
    const question = { effort: EFFORT, wanted, guesses: false, isPinned: true };
    return this.trial.solver.solve(this.pinned.grounded(and(formula, axioms)), question);
  }

  /** Once the executor's answer has not been ruled out. */
  private uniqueness(): Standing {
    if (this.encoder.approximations.length > 0) {
      return 'possible';
    }
    const other = this.solve(this.differs);
    if (other === 'undecided') {
      return other;
    }
    return other === 'impossible' ? 'the only one' : 'not the only one';
  }

  upToBound(): Standing {
    const { encoder } = this;
    const isOpen = any([...encoder.openOrders, ...encoder.overruns].map(({ when }) => when));
    const agrees = and(not(this.differs), not(failureOf(this.rows)));
    const model = this.solve(or(isOpen, agrees), [isOpen, ...wantedTerms(encoder)]);
    if (typeof model !== 'function') {
      return model;
    }
    if (model(isOpen).constant) {
      return 'open';
    }
    // What the solver would be taught of the uninterpreted calls must leave it possible.
    const lemmas = lemmasFrom(encoder, new Reading(encoder, model));
    const taught = lemmas.length > 0 ? this.solve(and(or(isOpen, agrees), all(lemmas))) : model;
    return typeof taught === 'function' ? this.uniqueness() : taught;
  }

  forAllSizes(): Standing {
    return this.solve(not(this.differs)) === 'impossible' ? 'impossible' : this.uniqueness();
  }
}

function standingOf(find: () => Standing): Standing {
  const standing = withOwnTerms(() => withinReach(find));
  return standing instanceof OutOfReach ? 'out of reach' : standing;
}

/** The first rows of each table, where those alone obey the schema. */
function shortened(tables: readonly Table[], rows: Rows, most: number): Rows {
  const first = rows.map((own) => own.slice(0, most));
  const none = tables.map(() => []);
  return obeys(tables, first, none) ? first : rows;
}

export interface Standings {
  readonly upToBound: Standing;
  /** Not asked where the answer is open, since the generic rows break ties in their own way. */
  readonly forAllSizes?: Standing;
}

/** On the setup's own rows. Nothing, where the run fails. */
export function standingsOf(
  z3: Z3,
  setup: Setup,
  plan: Plan,
  mostRows = Infinity,
): Standings | undefined {
  const contest: Contest = { left: plan, right: plan, leftIs: 'written' };
  const trial = trialOf(z3, setup, contest);
  const rows = shortened(trial.tables, rowsOf(trial.tables, setup.data), mostRows);
  const data = dataOf(trial.tables, rows);
  const answer = compileAnswer(plan)(data, budgetFor(data));
  if (answer.status !== 'ok') {
    return undefined;
  }
  const upToBound = standingOf(() =>
    new PinnedPlan(trial, pinnedUpToBound(trial, rows), answer).upToBound(),
  );
  if (upToBound !== 'the only one' && upToBound !== 'possible') {
    return { upToBound };
  }
  const forAllSizes = standingOf(() =>
    new PinnedPlan(trial, pinnedForAllSizes(trial, rows), answer).forAllSizes(),
  );
  return { upToBound, forAllSizes };
}

export function optimizedPlan(plan: Plan, switches: Switches): Plan {
  const { steps } = optimize(plan, settingsFor(switches));
  return steps.findLast(({ failure }) => !failure)?.after ?? plan;
}

export function checkPinned(z3: Z3, { setup, query }: Sample, dice: Dice): Checked {
  const written = planOf(setup, query);
  // Only the optimizer makes semi, anti, single and mark joins.
  const plan = dice.chance(0.3) ? optimizedPlan(written, {}) : written;
  const standings = standingsOf(z3, setup, plan, MOST_GENERATED_ROWS);
  if (!standings) {
    return { outcomes: ['the run fails'] };
  }
  const { upToBound, forAllSizes } = standings;
  const outcomes = [`up to a bound: ${upToBound}`];
  if (forAllSizes) {
    outcomes.push(`for all sizes: ${forAllSizes}`);
  }
  const isFaulty = FAULTS.some((fault) => fault === upToBound || fault === forAllSizes);
  return { outcomes, fault: isFaulty ? `The answer is, ${outcomes.join('; ')}` : undefined };
}
