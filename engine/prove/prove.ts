/** Climbs from one row a table to all sizes, and says how far two plans are equal. */
import { counted } from '../base/wording.ts';
import { CONTEST_SIDES, type Contest } from '../judge/judge.ts';
import { Search, type Finding } from '../search/search.ts';
import { tablesFor } from '../search/tables.ts';
import type { Setup } from '../statements/setup.ts';
import { proveByParts, proveForAllSizes } from './allSizes.ts';
import { constraintsOf, neededAmong, without, type Constraint } from './assumptions.ts';
import { checkUpTo, vacuityUpTo, type AtBound, type Trial } from './bounded.ts';
import type { Assumption, Claim, Proof, ProofOptions } from './proof.ts';
import { provisosOfPlans } from './provisos.ts';
import { omissionIn, provisosOfReading } from './readings.ts';
import { Solver } from './smt/solver.ts';
import type { Z3 } from './z3.ts';

export const USUAL_BOUND = 3;
/** In the solver's steps. */
const ALLOWANCE_FOR_A_GLANCE = 250_000;
const ALLOWANCE_FOR_A_BOUND = 3_500_000;
const ALLOWANCE_FOR_A_PROOF = 2_000_000;

const DATABASES_A_CONSTRAINT = 300;

class Prover {
  private readonly z3: Z3;
  private readonly setup: Setup;
  private readonly contest: Contest;
  private readonly tables: Trial['tables'];
  private readonly effort: number;

  constructor(z3: Z3, { setup, contest }: Pick<Trial, 'setup' | 'contest'>, effort: number) {
    this.effort = effort;
    this.z3 = z3;
    this.setup = setup;
    this.contest = contest;
    this.tables = tablesFor(setup, [contest.left, contest.right]);
  }

  private trial(allowance: number): Trial {
    const { setup, contest, tables } = this;
    const solver = new Solver(this.z3, Math.ceil(allowance * this.effort));
    return {
      solver,
      setup,
      schema: setup.schema,
      tables,
      contest,
      stopsClock: contest.leftIs === 'written',
    };
  }

  private upTo(bound: number, allowance = ALLOWANCE_FOR_A_BOUND): AtBound {
    return checkUpTo(this.trial(allowance), bound);
  }

  private provedBy(argument: typeof proveForAllSizes): Claim | undefined {
    const provisos = argument(this.trial(ALLOWANCE_FOR_A_PROOF), this.contest);
    return provisos && { verdict: 'proved', provisos };
  }

  private refusal(): Proof | undefined {
    const { failure } = this.contest;
    if (failure) return { verdict: 'unknown', reason: failure.message };
    for (const side of CONTEST_SIDES) {
      const { refusal } = this.contest[side];
      if (refusal) {
        return {
          verdict: 'unknown',
          reason: refusal.message,
          place: refusal.span && { side, span: refusal.span },
        };
      }
    }
    const omission = omissionIn(this.contest);
    return omission && { verdict: 'unknown', ...omission };
  }

  climb({ rows: most = USUAL_BOUND, onProgress }: ProofOptions): Proof {
    const refusal = this.refusal();
    if (refusal) return refusal;
    const local = this.provedBy(proveByParts);
    if (local) return this.qualified(local, USUAL_BOUND);
    // The bounds come first, which also checks the proof. One that is out of reach at a glance
    // is tried again if there is no proof.
    const outcomes: AtBound[] = [];
    const reached = (): number => outcomes.findLastIndex(({ verdict }) => verdict === 'equal') + 1;
    const climbTo = (last: number, allowance: number): Proof | undefined => {
      while (outcomes.length < last && outcomes.at(-1)?.verdict !== 'out of reach') {
        onProgress?.({ rows: reached(), trying: outcomes.length + 1 });
        const outcome = this.upTo(outcomes.length + 1, allowance);
        if (outcome.verdict === 'different') return outcome;
        outcomes.push(outcome);
      }
      return undefined;
    };
    const early = climbTo(Math.min(most, USUAL_BOUND), ALLOWANCE_FOR_A_GLANCE);
    if (early) return early;
    onProgress?.({ rows: reached(), trying: 'all sizes' });
    const proof = this.provedBy(proveForAllSizes);
    if (proof) return this.qualified(proof, outcomes.length);
    if (outcomes.at(-1)?.verdict === 'out of reach') outcomes.pop();
    return climbTo(most, ALLOWANCE_FOR_A_BOUND) ?? this.conclusion(outcomes, reached());
  }

  /** A difference that is only suspected makes the answer unknown, however far the bound got. */
  private conclusion(outcomes: readonly AtBound[], rows: number): Proof {
    const beyond = outcomes.slice(rows);
    const doubt = beyond.find((outcome) => outcome.verdict === 'in doubt');
    const limit = beyond.find((outcome) => outcome.verdict === 'out of reach');
    const equal = outcomes.findLast((outcome) => outcome.verdict === 'equal');
    if (equal && !doubt) {
      const stopped = limit && { stoppedBy: limit.reason };
      return this.qualified(
        { verdict: 'bounded', rows, provisos: equal.provisos, ...stopped },
        rows,
      );
    }
    const { reason = 'No bound was tried.', ...where } = doubt ?? limit ?? {};
    const sofar = equal ? ` They are equal up to ${counted(rows, 'row')} a table.` : '';
    return { ...where, verdict: 'unknown', reason: reason + sofar };
  }

  private qualified(claim: Claim, bound: number): Claim {
    const mayBeVacuous =
      claim.verdict === 'bounded' || this.tables.some(({ checks }) => checks.length > 0);
    const vacuity = mayBeVacuous
      ? vacuityUpTo(this.trial(ALLOWANCE_FOR_A_GLANCE), bound, claim.verdict)
      : [];
    return {
      ...claim,
      provisos: [
        ...vacuity,
        ...claim.provisos,
        ...provisosOfPlans(this.contest),
        ...provisosOfReading(this.setup, this.contest),
      ],
    };
  }

  private without(dropped: readonly Constraint[]): Prover {
    return new Prover(this.z3, without(dropped, this.setup, this.contest), this.effort);
  }

  /** A proof that fails is slow, and a short search mostly shows that it must. */
  private searched(): Finding | undefined {
    return new Search(this.setup, this.contest, { databases: DATABASES_A_CONSTRAINT }).run()
      .counterexample;
  }

  bearsOut(claim: Claim): boolean {
    if (claim.verdict === 'bounded') return this.upTo(claim.rows).verdict === 'equal';
    const proofs = [proveByParts, proveForAllSizes];
    return !this.searched() && proofs.some((argument) => this.provedBy(argument));
  }

  counterexample(most: number): Finding | undefined {
    const found = this.searched();
    for (let bound = 1; !found && bound <= most; bound++) {
      const outcome = this.upTo(bound, ALLOWANCE_FOR_A_GLANCE);
      if (outcome.verdict === 'different') return outcome.finding;
    }
    return found;
  }

  assumptionsOf(claim: Claim, most: number): Assumption[] {
    const constraints = constraintsOf(this.setup, this.tables, this.contest);
    const needed = neededAmong(constraints, (dropped) => this.without(dropped).bearsOut(claim));
    return needed.map((constraint) => {
      const { kind, table, text } = constraint;
      const finding = this.without([constraint]).counterexample(most);
      return { kind, table, text, ...(finding && { without: finding }) };
    });
  }
}

export function prove(z3: Z3, setup: Setup, contest: Contest, options: ProofOptions = {}): Proof {
  const { rows = USUAL_BOUND, effort = 1, namesAssumptions, onProgress } = options;
  const prover = new Prover(z3, { setup, contest }, effort);
  const proof = prover.climb(options);
  if (!namesAssumptions || proof.verdict === 'different' || proof.verdict === 'unknown') {
    return proof;
  }
  onProgress?.({
    rows: proof.verdict === 'bounded' ? proof.rows : rows,
    trying: 'assumptions',
    proof,
  });
  return { ...proof, assumptions: prover.assumptionsOf(proof, rows) };
}
