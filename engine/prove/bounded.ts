/** Decides whether two plans are equal on all tables of up to so many rows. */
import type { Contest } from '../judge/judge.ts';
import { Clues } from '../search/clues.ts';
import type { Setup } from '../statements/setup.ts';
import { formatValue } from '../types/format.ts';
import type { Cell } from '../types/type.ts';
import { Encoder, type Subject } from './encoder.ts';
import { Reading, wantedTerms } from './models.ts';
import { OutOfReach, withinReach } from './outOfReach.ts';
import type { Proof, Proviso } from './proof.ts';
import { provisosOfEncoding } from './provisos.ts';
import { cancellation, lemmasFrom, poolFor } from './refinement.ts';
import { replay } from './replay.ts';
import { comparesOrder, encodeResults, withRanks, type Obstacle, type Results } from './results.ts';
import { some, type Row } from './rows/row.ts';
import { differ } from './rows/sameBag.ts';
import { all, and, any, not, or } from './smt/logic.ts';
import type { Model, Outcome } from './smt/solver.ts';
import { NO, withOwnTerms, YES, type Term } from './smt/term.ts';
import { doubtAfter, type Doubt } from './doubts.ts';

/** In the solver's steps. */
const EFFORT = 3_000_000;
const MOST_REFINEMENTS = 5;

type Refutation = Extract<Proof, { verdict: 'different' }>;

export type AtBound =
  | Refutation
  | Readonly<{ verdict: 'equal'; provisos: readonly Proviso[] }>
  /** The solver sees a difference that no run shows. */
  | (Doubt & Readonly<{ verdict: 'in doubt' }>)
  | (Obstacle & Readonly<{ verdict: 'out of reach' }>);

export interface Trial extends Subject {
  readonly setup: Setup;
  readonly contest: Contest;
}

const GAVE_UP: AtBound = { verdict: 'out of reach', reason: 'The solver ran out of steps.' };

/** That working out these rows is sure to raise an error. */
export function failureOf(rows: readonly Row[]): Term {
  const failures = rows.map(({ present, cells, fails }) =>
    or(fails, and(present, any([...cells.values()].map((cell) => cell.fails)))),
  );
  return any(failures);
}

class BoundedCheck {
  private readonly trial: Trial;
  private readonly encoder: Encoder;
  private readonly results: Results;
  private readonly lemmas = new Set<Term>();
  private readonly differs: Term;
  /** That a query is sure to fail. Such data is left out only once it has been met. */
  private readonly fails: Term;
  private excludesFailures = false;
  private pooled = YES;

  constructor(trial: Trial, encoder: Encoder, results: Results) {
    this.trial = trial;
    this.encoder = encoder;
    this.results = results;
    const { contest } = trial;
    const [left, right] = [results.left, results.right].map((rows) =>
      comparesOrder(contest) ? withRanks(encoder, rows) : rows,
    );
    const isAsWide = contest.left.columns.length === contest.right.columns.length;
    this.differs = isAsWide ? differ(left, right) : some([...left, ...right]);
    this.fails = failureOf([...results.left, ...results.right]);
  }

  decide(): AtBound {
    let doubt: Doubt | undefined;
    for (let round = 0; round <= MOST_REFINEMENTS; round++) {
      const model = this.solve(this.differs, wantedTerms(this.encoder));
      if (model === 'impossible') return this.claim();
      if (model === 'undecided') break;
      const readings = this.readingsOf(model, round);
      const doubts: Doubt[] = [];
      for (const reading of readings) {
        const outcome = this.run(reading);
        if ('verdict' in outcome) return outcome;
        doubts.push(outcome);
      }
      [doubt] = doubts;
      if (!this.refine(readings)) break;
    }
    return doubt ? { verdict: 'in doubt', ...this.narrowed(doubt) } : GAVE_UP;
  }

  /** A model that grants the wishes comes first, if there is one. */
  private readingsOf(model: Model, round: number): Reading[] {
    const wishes = this.wishes(round);
    const likelier =
      wishes !== YES && this.solve(and(this.differs, wishes), wantedTerms(this.encoder));
    const models = typeof likelier === 'function' ? [likelier, model] : [model];
    return models.map((each) => new Reading(this.encoder, each));
  }

  private run(reading: Reading): Refutation | Doubt {
    const { encoder, results } = this;
    const { setup, tables, contest } = this.trial;
    const [rows, parameters] = [reading.rows(), this.parametersIn(reading)];
    const { ruling, finding } = rows ? replay(setup, tables, contest, rows, parameters) : {};
    if (!finding) return doubtAfter({ encoder, contest, results, reading, rows, ruling });
    const chosen = Object.keys(parameters).length > 0 && { parameters };
    return { verdict: 'different', finding, ...chosen };
  }

  /** Plans that break ties in unlike ways are not called equal, but that may be all that parts them. */
  private narrowed(doubt: Doubt): Doubt {
    const isOpen = any(this.encoder.openOrders.map(({ when }) => when));
    if (isOpen === NO || this.solve(and(this.differs, not(isOpen))) !== 'impossible') return doubt;
    return { ...doubt, reason: `${doubt.reason} Nothing but ties parted them.` };
  }

  private solve(goal: Term, wanted: readonly Term[] = []): Outcome {
    const succeeds = this.excludesFailures ? not(this.fails) : YES;
    const formula = and(this.encoder.facts, all([...this.lemmas]), succeeds, goal);
    return this.trial.solver.solve(formula, { effort: EFFORT, wanted });
  }

  private wishes(round: number): Term {
    // People take rounding for granted in their own queries, but an optimizer must not add to it.
    const cancels = round === 1 && this.trial.contest.leftIs === 'written';
    const cancelling = cancels ? cancellation(this.encoder) : YES;
    if (cancelling !== YES) return cancelling;
    const { wishes, openOrders, overruns } = this.encoder;
    const mishaps = [...openOrders, ...overruns].map(({ when }) => when);
    return and(wishes, this.pooled, not(this.fails), not(any(mishaps)));
  }

  /** The values that differ from those that were given. */
  private parametersIn(reading: Reading): Record<string, Cell> {
    const chosen = [...this.encoder.parameters].flatMap(([cell, parameter]) => {
      const text = formatValue(reading.valueOf(cell) ?? null, cell.type);
      return text === parameter.given ? [] : [[parameter.name, text] as const];
    });
    return Object.fromEntries(chosen);
  }

  /** Whether the next question will be another. */
  private refine(readings: readonly Reading[]): boolean {
    const { encoder, lemmas } = this;
    const [known, excluded] = [lemmas.size, this.excludesFailures];
    const { tables, contest } = this.trial;
    const learnt = readings.flatMap((reading) => lemmasFrom(encoder, reading));
    const pool = poolFor(encoder, new Clues(tables, [contest.left, contest.right]));
    for (const lemma of [...learnt, ...pool.lemmas]) if (lemma !== YES) lemmas.add(lemma);
    this.pooled = pool.wish;
    this.excludesFailures = this.fails !== NO;
    return lemmas.size > known || this.excludesFailures !== excluded;
  }

  private claim(): AtBound {
    const { encoder, results } = this;
    const { overruns } = encoder;
    const overrun = overruns.find(({ when }) => when !== NO);
    if (overrun && this.solve(any(overruns.map(({ when }) => when))) !== 'impossible') {
      const reason = `${overrun.what} may have more rows than were unrolled.`;
      return { verdict: 'out of reach', reason, place: results.placeOf(overrun) };
    }
    if (this.excludesFailures && typeof this.solve(some(results.left)) !== 'function') {
      return {
        verdict: 'in doubt',
        reason: 'One query fails on all data that would tell them apart.',
      };
    }
    return { verdict: 'equal', provisos: provisosOfEncoding(encoder, results) };
  }
}

export function checkUpTo(trial: Trial, bound: number): AtBound {
  const outcome = withOwnTerms(() =>
    withinReach((): AtBound => {
      const encoder = new Encoder(trial, bound);
      const results = encodeResults(encoder, trial.contest);
      return 'reason' in results
        ? { verdict: 'out of reach', ...results }
        : new BoundedCheck(trial, encoder, results).decide();
    }),
  );
  return outcome instanceof OutOfReach
    ? { verdict: 'out of reach', reason: outcome.message }
    : outcome;
}

/** Why a claim up to the bound says little, if it does. */
export function vacuityUpTo(trial: Trial, bound: number, claim: 'proved' | 'bounded'): Proviso[] {
  const message = withOwnTerms(() =>
    withinReach(() => {
      const encoder = new Encoder(trial, bound);
      const results = encodeResults(encoder, trial.contest);
      const isImpossible = (goal: Term): boolean =>
        trial.solver.solve(and(encoder.facts, goal), { effort: EFFORT }) === 'impossible';
      const { tables } = encoder;
      const isFilled = all(tables.tables.map((table) => some(tables.scanned(table))));
      if ('reason' in results || !isImpossible(and(isFilled, some(results.left)))) return undefined;
      const empty = tables.tables.find((table) => isImpossible(some(tables.scanned(table))));
      if (empty) return `The constraints admit no row in ${empty.name}, so this says little.`;
      return (
        claim === 'bounded' &&
        isImpossible(some(results.left)) &&
        'Neither query returns a row on tables so small, so this says little.'
      );
    }),
  );
  return typeof message === 'string' ? [{ kind: 'vacuous', message }] : [];
}
