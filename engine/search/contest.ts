/** Two plans that should agree, and the judge of whether they do on some data. */
import type { SqlError } from '../base/error.ts';
import type { Settings } from '../bugs/settings.ts';
import type { Data } from '../catalog/schema.ts';
import type { Budget } from '../execute/budget.ts';
import type { ResultDiff } from '../explain/view.ts';
import { isAggregate } from '../functions/windows.ts';
import { compileAnswer, type Answer } from '../judge/answer.ts';
import { areIdentical, diffAnswers, isSame } from '../judge/diff.ts';
import { excuseAmong } from '../judge/trial.ts';
import { diffQueries } from '../judge/twoQueries.ts';
import { compileDoubts, type Doubt } from '../judge/unspecifiedOrder.ts';
import { optimize } from '../optimize/driver.ts';
import type { Plan, PlanNode } from '../plan/node.ts';
import { nodesOf } from '../plan/traverse.ts';
import type { Value } from '../types/type.ts';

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

export interface Ruling {
  readonly left: Answer;
  readonly right: Answer;
  readonly difference?: Difference;
  /** The open order that keeps unlike results from being a difference. */
  readonly doubt?: Doubt & { readonly side: Side };
}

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
    const hasNoAnswer = left.status !== 'ok' && (trustsLeft || right.status !== 'ok');
    if (hasNoAnswer || this.agree(left, right)) return answers;

    const sides: Side[] = trustsLeft || this.contest.isLeftReference ? ['left'] : ['left', 'right'];
    for (const side of failure ? [] : sides) {
      const [own, other] = side === 'left' ? [left, right] : [right, left];
      if (own.status !== 'ok') continue;
      const doubt = excuseAmong(this.doubts[side](data, budget), this.contest[side], own, other);
      if (doubt) return { ...answers, doubt: { ...doubt, side } };
    }
    const side = left.error ? 'left' : 'right';
    const { error, status } = answers[side];
    if (!error) {
      const doubt = this.roundingDoubt(answers, data, budget);
      return { ...answers, ...(doubt ? { doubt } : { difference: { kind: 'rows' } }) };
    }
    const kind = status === 'stopped' ? 'endless' : 'error';
    return { ...answers, difference: { kind, side, message: error.message } };
  }

  /** A sum of doubles can change, by more than its last digits, with the order of its terms. */
  private roundingDoubt(
    answers: Record<Side, Answer>,
    data: Data,
    budget: Budget,
  ): Ruling['doubt'] {
    for (const side of ['left', 'right'] as const) {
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
