/** Whether two plans agree on some data. The verdict, Compare, the search and the grader ask here. */
import type { SqlError } from '../base/error.ts';
import type { Data } from '../catalog/schema.ts';
import type { Budget } from '../execute/budget.ts';
import type { Step } from '../optimize/driver.ts';
import { lazily } from '../plan/memo.ts';
import type { Plan } from '../plan/node.ts';
import { opaquePartsOf } from '../plan/opaqueParts.ts';
import { compileAnswer, type Answer } from './answer.ts';
import { agree, diffAnswers, type ResultDiff } from './diff.ts';
import { compileRoundingDoubt } from './rounding.ts';
import { TieOrders } from './tieOrders.ts';
import { diffQueries } from './twoQueries.ts';
import { compileDoubts, excuseAmong, type Doubt } from './unspecifiedOrder.ts';

export const CONTEST_SIDES = ['left', 'right'] as const;
export type ContestSide = (typeof CONTEST_SIDES)[number];

export interface Contest {
  readonly left: Plan;
  readonly right: Plan;
  /**
   * `written`: the left plan is the truth, and the right is its optimized plan. `reference`: the
   * left is an exercise's answer. `pattern`: the left is what a user's rule replaces. In each case,
   * an order that the right leaves open excuses nothing.
   */
  readonly leftIs?: 'written' | 'reference' | 'pattern';
  /** The optimizer gave up on the right plan, with this error. */
  readonly failure?: SqlError;
}

/** The plan as written against the plan after a step of the optimizer. */
export function againstStep(written: Plan, step: Step | undefined): Contest {
  return {
    left: written,
    right: step?.after ?? written,
    leftIs: 'written',
    failure: step?.failure,
  };
}

/** `rows`: other rows, or another order. `error`, `endless`: one side alone fails, or never ends. */
export type Difference =
  | Readonly<{ kind: 'rows' }>
  | Readonly<{ kind: 'error' | 'endless'; side: ContestSide; message: string }>;

/** A run needed something that we cannot run, which tells nothing of the query. */
export interface Refusal {
  readonly side: ContestSide;
  readonly message: string;
  /** No data would get past it, as with a parameter that has no value. */
  readonly stopsEveryRun: boolean;
}

type Answers = Readonly<Record<ContestSide, Answer>>;

export interface Ruling extends Answers {
  readonly difference?: Difference;
  readonly refusal?: Refusal;
  /** The open order that keeps unlike results from being a difference. */
  readonly doubt?: Doubt & { readonly side: ContestSide };
}

type Outcomes = Iterable<Answer | 'unknown'>;

/** The ways to run a plan. Each is compiled when first needed, as most rulings need only one. */
class Contestant {
  readonly answer;
  readonly doubts;
  readonly roundingDoubt;
  readonly tieOrders;

  constructor(plan: Plan) {
    this.answer = lazily(() => compileAnswer(plan));
    this.doubts = lazily(() => compileDoubts(plan));
    this.roundingDoubt = lazily(() => compileRoundingDoubt(plan));
    this.tieOrders = lazily(() => new TieOrders(plan));
  }
}

export class Judge {
  private readonly contest: Contest;
  private readonly sides: Readonly<Record<ContestSide, Contestant>>;
  private latest: (Answers & { diff: ResultDiff }) | undefined;

  constructor(contest: Contest) {
    this.contest = contest;
    this.sides = { left: new Contestant(contest.left), right: new Contestant(contest.right) };
  }

  /** Keeps the latest, since a report shows the diff that its ruling has just made. */
  diff(left: Answer, right: Answer): ResultDiff {
    if (this.latest?.left !== left || this.latest.right !== right) {
      const diff = this.contest.leftIs === 'written' ? diffAnswers : diffQueries;
      this.latest = { left, right, diff: diff(left, right) };
    }
    return this.latest.diff;
  }

  agree(left: Answer, right: Answer): boolean {
    return agree(left, right, () => this.diff(left, right));
  }

  /** `known` are the answers that need not be run again. */
  rule(data: Data, budget: Budget, known: Partial<Answers> = {}): Ruling {
    const { failure, leftIs } = this.contest;
    const left = known.left ?? this.sides.left.answer()(data, budget);
    const right: Answer = failure
      ? { ...left, status: 'error', error: failure, rows: [] }
      : (known.right ?? this.sides.right.answer()(data, budget));
    const answers = { left, right };
    const refusal = this.refusalAmong(answers);
    if (refusal) return { ...answers, refusal };
    const hasNoAnswer = left.status !== 'ok' && (leftIs === 'written' || right.status !== 'ok');
    if (hasNoAnswer || this.agree(left, right)) return answers;

    const openOrder = failure ? undefined : this.orderDoubt(answers, data, budget);
    if (openOrder) return { ...answers, doubt: openOrder };
    const failing = left.error ? 'left' : 'right';
    const { error, status } = answers[failing];
    if (error) {
      const kind = status === 'stopped' ? 'endless' : 'error';
      return { ...answers, difference: { kind, side: failing, message: error.message } };
    }
    for (const side of CONTEST_SIDES) {
      const doubt = this.sides[side].roundingDoubt()(answers[side], data, budget);
      if (doubt) return { ...answers, doubt: { ...doubt, side } };
    }
    return { ...answers, difference: { kind: 'rows' } };
  }

  private refusalAmong(answers: Answers): Refusal | undefined {
    for (const side of this.contest.failure ? (['left'] as const) : CONTEST_SIDES) {
      const [{ error }, plan] = [answers[side], this.contest[side]];
      if (!error) continue;
      const stopsEveryRun =
        plan.refusal !== undefined || opaquePartsOf(plan.root).some((part) => part.stopsEveryRun);
      if (stopsEveryRun || error.kind === 'unsupported') {
        return { side, message: error.message, stopsEveryRun };
      }
    }
    return undefined;
  }

  /** The open order that may explain why the answers differ. */
  private orderDoubt(answers: Answers, data: Data, budget: Budget): Ruling['doubt'] {
    const { left, right } = answers;
    const { leftIs } = this.contest;
    const areAnswered = left.status === 'ok' && right.status === 'ok';
    const countsDiffer = areAnswered && left.rows.length !== right.rows.length;
    const open = (leftIs ? (['left'] as const) : CONTEST_SIDES).flatMap((side) => {
      const doubts = answers[side].error ? [] : this.sides[side].doubts()(data, budget);
      const excuse = excuseAmong(doubts, this.contest[side], countsDiffer);
      return doubts.length > 0 ? [{ side, doubt: excuse && { ...excuse, side } }] : [];
    });
    const doubt = open.find((each) => each.doubt)?.doubt;
    // The optimizer may take any of the orders, so one that is open is excuse enough.
    if (!doubt || leftIs === 'written' || !areAnswered) return doubt;
    const [lefts, rights] = CONTEST_SIDES.map((side) =>
      open.some((each) => each.side === side)
        ? this.sides[side].tieOrders().answers(data, budget)
        : [answers[side]],
    );
    return this.mayAgree(lefts, rights, right) ? doubt : undefined;
  }

  private mayAgree(lefts: Outcomes, rights: Outcomes, usualRight: Answer): boolean {
    const known: Answer[] = [];
    for (const left of lefts) {
      if (left === 'unknown' || this.agree(left, usualRight)) return true;
      known.push(left);
    }
    for (const right of rights) {
      if (right === 'unknown' || known.some((left) => this.agree(left, right))) return true;
    }
    return false;
  }
}

/** A plan as written, and how it ran. */
export interface WrittenRun {
  readonly written: Plan;
  readonly data: Data;
  readonly budget: Budget;
  readonly original: Answer;
}

/** What may explain why another engine, whose plan we cannot run, gives other rows. */
export function doubtAbout(run: WrittenRun, theirRowCount: number): Doubt | undefined {
  const { written, data, budget, original } = run;
  const countsDiffer = theirRowCount !== original.rows.length;
  return (
    excuseAmong(compileDoubts(written)(data, budget), written, countsDiffer) ??
    compileRoundingDoubt(written)(original, data, budget)
  );
}
