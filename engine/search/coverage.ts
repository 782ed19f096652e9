/** Measures how much of a query one database puts to work. */
import type { Data } from '../catalog/schema.ts';
import type { Budget } from '../execute/budget.ts';
import { compilePlan, type Observer, type Runner } from '../execute/run.ts';
import { ref } from '../plan/build.ts';
import { outputsOf } from '../plan/columns.ts';
import type { Plan, PlanNode } from '../plan/node.ts';
import { rowKey } from '../types/keys.ts';
import type { Value } from '../types/type.ts';
import { ConditionProbes } from './conditionProbes.ts';
import { Feedback, mix } from './feedback.ts';
import type { Origins } from './origins.ts';
import type { Random } from './random.ts';

/** A result is worth this many different rows, and no more. */
const RESULT_ROWS = 3;

export interface Coverage {
  /** Whether rows of the tables got through to the result. */
  readonly reachesResult: boolean;
  /** How many operators gave a row. */
  readonly operators: number;
  /** How many outcomes came about: each of each condition, and NULL or not in each column. */
  readonly outcomes: number;
}

/** Positive where `a` covers more. */
export function compareCoverage(a: Coverage, b: Coverage): number {
  return (
    Number(a.reachesResult) - Number(b.reachesResult) ||
    a.operators - b.operators ||
    a.outcomes - b.outcomes
  );
}

/** Counts the goals that one run met, where the search would keep a database for each. */
class MetGoals extends Feedback {
  readonly goals = new Set<number>();

  override note(site: number, goal: number, distance = 0): void {
    if (distance === 0) this.goals.add(mix(site, goal));
  }
}

/** From the root down to the first join or scan. All must give rows: a count of none shows nothing. */
function trunkOf(node: PlanNode): PlanNode[] {
  return 'input' in node && node.input ? [node, ...trunkOf(node.input)] : [node];
}

export class CoverageMeter {
  private readonly plan: Plan;
  private readonly met: MetGoals;
  private readonly emitting = new Set<PlanNode['id']>();
  private readonly trunk: readonly PlanNode[];
  private readonly run: Runner;

  /** A NULL counts at each operator that hands it on, so one that travels far counts most. */
  private readonly observer: Observer = (node, read, needed) => {
    const site = this.met.newSite();
    const readers = outputsOf(node)
      .filter((column) => needed.has(column))
      .map((column) => read(ref(column)));
    return {
      row: () => {
        this.emitting.add(node.id);
        readers.forEach((value, at) => this.met.note(site, 2 * at + Number(value() === null)));
      },
    };
  };

  constructor(plan: Plan, origins: Origins, random: Random) {
    this.plan = plan;
    this.met = new MetGoals(random);
    const root = new ConditionProbes(this.met, origins).inPlan(plan.root);
    this.trunk = trunkOf(root);
    this.run = compilePlan({ ...plan, root }, { observer: this.observer, fuses: false });
  }

  /** Nothing, where the query fails on the data. */
  measure(data: Data, budget: Budget): Coverage | undefined {
    this.met.goals.clear();
    this.emitting.clear();
    const { status, rows } = this.run(data, budget);
    if (status !== 'ok') return undefined;
    return {
      reachesResult: this.trunk.every(({ id }) => this.emitting.has(id)),
      operators: this.emitting.size,
      outcomes: this.met.goals.size + this.varietyOf(rows),
    };
  }

  private varietyOf(rows: readonly Value[][]): number {
    const types = this.plan.columns.map(({ type }) => type);
    const different = new Set(rows.map((row) => rowKey(row, types))).size;
    return Math.min(different, RESULT_ROWS);
  }
}
