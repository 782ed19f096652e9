/** Runs a plan under every order that SQL allows its tied rows. */
import type { Data } from '../catalog/schema.ts';
import type { Budget } from '../execute/budget.ts';
import { compileAnswer, type Answer } from './answer.ts';
import { countsRows, keysOfEverySet, orderOf } from './unspecifiedOrder.ts';
import { ref } from '../plan/build.ts';
import { outputsOf } from '../plan/columns.ts';
import type { Expr } from '../plan/expression.ts';
import type { Plan, PlanNode, SortKey } from '../plan/node.ts';
import { mapChildren } from '../plan/traverse.ts';
import { comparisonKey, rowKey } from '../types/keys.ts';
import { DOUBLE } from '../types/index.ts';
import { tap } from '../plan/tap.ts';

/** As many as five tied rows have. */
const MOST_ORDERS = 120;

/** The choices of one run. Like an odometer, it goes through all of their combinations. */
class Choices {
  private readonly made: { taken: number; count: number }[] = [];
  private at = 0;

  choose(count: number): number {
    if (count === 1) return 0;
    if (this.at === this.made.length) this.made.push({ taken: 0, count });
    return this.made[this.at++].taken;
  }

  /** How many runs there are, if the others have the choices of this one. */
  get combinations(): number {
    return this.made.reduce((product, { count }) => product * count, 1);
  }

  /** False when there is no further combination. */
  advance(): boolean {
    this.at = 0;
    this.made.length = this.made.findLastIndex(({ taken, count }) => taken + 1 < count) + 1;
    const last = this.made.at(-1);
    if (last) last.taken++;
    return last !== undefined;
  }
}

export class TieOrders {
  private readonly run: (data: Data, budget: Budget) => Answer;
  /** By node: the places that its rows were given, for each of its ties. */
  private readonly places = new Map<number, Map<string, number[]>[]>();
  private choices = new Choices();
  private nextId: number;
  private lastPlace = 0;

  constructor(plan: Plan) {
    this.nextId = plan.nextId;
    const root = this.withTiesBroken(plan.root);
    this.run = compileAnswer(
      { ...plan, root, nextId: this.nextId },
      {
        observer: ({ id }) => {
          const places = this.places.get(id);
          return places && { start: () => places.forEach((ties) => ties.clear()) };
        },
      },
    );
  }

  /** Each answer that the plan may give, once. It ends on `unknown` if some could not be had. */
  *answers(data: Data, budget: Budget): Generator<Answer | 'unknown'> {
    this.choices = new Choices();
    const seen = new Set<string>();
    let [runs, work] = [0, 0];
    do {
      const answer = this.run(data, budget);
      work += answer.spent.work;
      const isTooMuch =
        Math.max(++runs, this.choices.combinations) > MOST_ORDERS || work > budget.work;
      if (answer.status !== 'ok' || isTooMuch) return yield 'unknown';
      const types = [...answer.types, ...answer.orderTypes];
      const key = answer.rows.map((row) => rowKey(row, types)).join();
      if (!seen.has(key)) yield answer;
      seen.add(key);
    } while (this.choices.advance());
  }

  /** A sort key that puts each row at a chosen place among the earlier ones that it ties with. */
  private tieBreaker({ id }: PlanNode, ties: readonly Expr[]): SortKey {
    const placesByTie = new Map<string, number[]>();
    this.places.set(id, [...(this.places.get(id) ?? []), placesByTie]);
    const types = ties.map(({ type }) => type);
    const expr = tap(DOUBLE, ties, (...values) => {
      const key = rowKey(values, types, comparisonKey);
      const places = placesByTie.get(key) ?? [];
      const at = places.length - this.choices.choose(places.length + 1);
      const place =
        at === places.length ? ++this.lastPlace : (places[at] + (places[at - 1] ?? 0)) / 2;
      placesByTie.set(key, places.toSpliced(at, 0, place));
      return place;
    });
    return { expr, descending: false, nullsFirst: false };
  }

  private shuffled(
    node: PlanNode,
    input: PlanNode,
    order: readonly SortKey[],
    ties: readonly Expr[],
  ): PlanNode {
    const breaker = this.tieBreaker(node, [...ties, ...order.map(({ expr }) => expr)]);
    return { kind: 'sort', id: this.nextId++, input, keys: [...order, breaker] };
  }

  private withTiesBroken(written: PlanNode): PlanNode {
    const node = mapChildren(written, (child) => this.withTiesBroken(child));
    const order = 'input' in written ? orderOf(written.input) : [];
    switch (node.kind) {
      case 'limit':
        return { ...node, input: this.shuffled(node, node.input, order, []) };
      case 'distinct': {
        if (outputsOf(node).every((column) => node.keys.includes(column))) return node;
        const keys = node.keys.map((key) => ref(key));
        return { ...node, input: this.shuffled(node, node.input, order, keys) };
      }
      case 'window':
        if (!node.calls.some(countsRows)) return node;
        return { ...node, input: this.shuffled(node, node.input, node.orderBy, node.partitionBy) };
      case 'aggregate': {
        const keys = keysOfEverySet(node);
        const calls = node.calls.map((call) => {
          if (!call.fn.dependsOnOrder) return call;
          const ties = [...keys, ...call.orderBy].map(({ expr }) => expr);
          return { ...call, orderBy: [...call.orderBy, this.tieBreaker(node, ties)] };
        });
        return { ...node, calls };
      }
      default:
        return node;
    }
  }
}
