/** Two plans that should agree, and the judge of whether they do on some data. */
import type { SqlError } from '../base/error.ts';
import type { Settings } from '../bugs/settings.ts';
import type { Data } from '../catalog/schema.ts';
import type { Budget } from '../execute/budget.ts';
import type { ResultDiff } from '../explain/view.ts';
import { isAggregate } from '../functions/windows.ts';
import { compileAnswer, type Answer } from './answer.ts';
import { areIdentical, diffAnswers, isSame } from './diff.ts';
import { excuseAmong } from './trial.ts';
import { diffQueries } from './twoQueries.ts';
import { compileDoubts, type Doubt } from './unspecifiedOrder.ts';
import { optimize } from '../optimize/driver.ts';
import type { Plan, PlanNode } from '../plan/node.ts';
import { opaquePartsOf } from '../plan/opaqueParts.ts';
import { nodesOf } from '../plan/traverse.ts';
import type { Value } from '../types/type.ts';
import { TieOrders } from './tieOrders.ts';

export type Side = 'left' | 'right';

export interface Contest {
  readonly left: Plan;
  readonly right: Plan;
  /** Whether the left plan is the truth, as a query as written is for its optimized plan. */
  readonly trustsLeft: boolean;
  /** The left plan is an exercise's answer, so an order that the right leaves open excuses nothing. */
  readonly isLeftReference?: boolean;
  /** The optimizer gave up on the right plan, with this error. */
  readonly failure?: SqlError;
}

export function twoQueries(left: Plan, right: Plan): Contest {
  return { left, right, trustsLeft: false };
}

export function againstOptimizer(written: Plan, settings: Settings): Contest {
  const last = optimize(written, settings).steps.at(-1);
  return { left: written, right: last?.after ?? written, trustsLeft: true, failure: last?.failure };
}

/** `rows`: other rows, or another order. `error`, `endless`: one side alone fails, or never ends. */
export type Difference =
  Readonly<{ kind: 'rows' }> | Readonly<{ kind: 'error' | 'endless'; side: Side; message: string }>;

/** A run needed something that we cannot run, which tells nothing of the query. */
export interface Refusal {
  readonly side: Side;
  readonly message: string;
  /** No data would get past it, as with a parameter that has no value. */
  readonly stopsEveryRun: boolean;
}

export interface Ruling {
  readonly left: Answer;
  readonly right: Answer;
  readonly difference?: Difference;
  readonly refusal?: Refusal;
  /** The open order that keeps unlike results from being a difference. */
  readonly doubt?: Doubt & { readonly side: Side };
}

const SIDES = ['left', 'right'] as const;

type Outcomes = Iterable<Answer | 'unknown'>;
type RowOrder = (column: readonly Value[]) => Value[];

const OTHER_ORDERS: readonly RowOrder[] = [
  (column) => column.toReversed(),
  (column) => column.slice(1).concat(column.slice(0, 1)),
];

function reordered(data: Data, order: RowOrder): Data {
  return new Map(
    [...data].map(([name, table]) => [name, { ...table, columns: table.columns.map(order) }]),
  );
}

function addsDoubles(node: PlanNode): boolean {
  if (node.kind !== 'aggregate' && node.kind !== 'window') return false;
  return node.calls.some(
    ({ fn }) => isAggregate(fn) && fn.returns.floatDigits !== undefined && !fn.ignoresDuplicates,
  );
}

export class Judge {
  private readonly contest: Contest;
  private readonly answers;
  private readonly doubts;
  private readonly tieOrders: Partial<Record<Side, TieOrders>> = {};

  constructor(contest: Contest) {
    this.contest = contest;
    this.answers = { left: compileAnswer(contest.left), right: compileAnswer(contest.right) };
    this.doubts = { left: compileDoubts(contest.left), right: compileDoubts(contest.right) };
  }

  diff(left: Answer, right: Answer): ResultDiff {
    return this.contest.trustsLeft ? diffAnswers(left, right) : diffQueries(left, right);
  }

  agree(left: Answer, right: Answer): boolean {
    if (left.status !== 'ok' || right.status !== 'ok') return false;
    if (left.rows.length !== right.rows.length) return false;
    return areIdentical(left, right) || isSame(this.diff(left, right));
  }

  rule(data: Data, budget: Budget): Ruling {
    const { failure, trustsLeft } = this.contest;
    const left = this.answers.left(data, budget);
    const right: Answer = failure
      ? { ...left, status: 'error', error: failure, rows: [] }
      : this.answers.right(data, budget);
    const answers = { left, right };
    const refusal = this.refusalAmong(answers);
    if (refusal) return { ...answers, refusal };
    const hasNoAnswer = left.status !== 'ok' && (trustsLeft || right.status !== 'ok');
    if (hasNoAnswer || this.agree(left, right)) return answers;

    const openOrder = failure ? undefined : this.orderDoubt(answers, data, budget);
    if (openOrder) return { ...answers, doubt: openOrder };
    const side = left.error ? 'left' : 'right';
    const { error, status } = answers[side];
    if (!error) {
      const doubt = this.roundingDoubt(answers, data, budget);
      return { ...answers, ...(doubt ? { doubt } : { difference: { kind: 'rows' } }) };
    }
    const kind = status === 'stopped' ? 'endless' : 'error';
    return { ...answers, difference: { kind, side, message: error.message } };
  }

  private refusalAmong(answers: Record<Side, Answer>): Refusal | undefined {
    for (const side of this.contest.failure ? (['left'] as const) : SIDES) {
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
  private orderDoubt(answers: Record<Side, Answer>, data: Data, budget: Budget): Ruling['doubt'] {
    const { trustsLeft, isLeftReference } = this.contest;
    const sides = trustsLeft || isLeftReference ? (['left'] as const) : SIDES;
    const doubts = sides.flatMap((side) => {
      const [own, other] = [answers[side], answers[side === 'left' ? 'right' : 'left']];
      if (own.status !== 'ok') return [];
      const all = this.doubts[side](data, budget);
      const excuse = excuseAmong(all, this.contest[side], own, other);
      return all.length > 0 ? [{ side, excuse }] : [];
    });
    const { side, excuse } = doubts.find((each) => each.excuse) ?? {};
    if (!side || !excuse) return undefined;
    // An optimized plan is judged as its verdict is, for which an open order is excuse enough.
    if (trustsLeft || answers.left.error || answers.right.error) return { ...excuse, side };
    const [lefts, rights] = SIDES.map((each) => {
      if (!doubts.some((doubt) => doubt.side === each)) return [answers[each]];
      this.tieOrders[each] ??= new TieOrders(this.contest[each]);
      return this.tieOrders[each].answers(data, budget);
    });
    return this.mayAgree(lefts, rights, answers.right) ? { ...excuse, side } : undefined;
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

  /** A sum of doubles can change, by more than its last digits, with the order of its terms. */
  private roundingDoubt(
    answers: Record<Side, Answer>,
    data: Data,
    budget: Budget,
  ): Ruling['doubt'] {
    for (const side of SIDES) {
      const node = nodesOf(this.contest[side].root).find(addsDoubles);
      const changesUnder = (order: RowOrder): boolean =>
        !isSame(diffAnswers(answers[side], this.answers[side](reordered(data, order), budget)));
      if (node && OTHER_ORDERS.some(changesUnder)) {
        return { node, side, reason: 'the order in which floating-point numbers are added up' };
      }
    }
    return undefined;
  }
}
