/** Runs a plan on the real executor, and records what each node does. */
import { SqlError } from '../../base/error.ts';
import { numeral } from '../../base/wording.ts';
import type { Data } from '../../catalog/schema.ts';
import { OutOfBudget, type Budget } from '../../execute/budget.ts';
import type { Compiler, Evaluate, Needed } from '../../execute/compiler.ts';
import { openCompiler, type Hooks } from '../../execute/run.ts';
import { isLateral } from '../../optimize/rules/subquery/lateral.ts';
import { ref } from '../../plan/build.ts';
import { outerColumnsOf } from '../../plan/columns.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import { emitsSide } from '../../plan/joins.ts';
import type { PlanNode, Relation } from '../../plan/node.ts';
import { inputsOf } from '../../plan/traverse.ts';
import type { Value } from '../../types/type.ts';
import { withoutBigCrossJoins } from './crossJoins.ts';
import { load } from './rows.ts';
import { NO_ROW, Stage, stagesOf, type Scope, type StageRun } from './stage.ts';
import { tagged, type Tags } from './tagging.ts';

/** Over all the nodes of one trace. */
const MOST_ROWS = 4_000_000;
/** Watching computes columns that a plain run skips, and keeps more of each row. */
const LEEWAY = 4;

export interface Trace {
  readonly root: Stage;
  /** What ended the run early. The stages hold the rows up to then. */
  readonly error?: SqlError;
  /** See `withoutBigCrossJoins`. */
  readonly hasMovedConditions?: boolean;
}

export interface TraceOptions {
  readonly data: Data;
  readonly budget: Budget;
  /** The outer rows of a subquery. */
  readonly outer?: Scope;
  /** Ends a runaway where its result was cut off. */
  readonly mostRows?: number;
}

function stageFor(node: PlanNode, data: Data): Stage {
  const inputs = inputsOf(node).map((input) => stageFor(input, data));
  return new Stage(node, inputs, data);
}

/** The left sides of the lateral joins that the stage is on the right of, innermost first. */
function lateralLefts(stage: Stage): Stage[] {
  const { parent } = stage;
  if (!parent) return [];
  const own = isLateral(parent.node) && parent.inputs[1] === stage ? [parent.inputs[0]] : [];
  return [...own, ...lateralLefts(parent)];
}

function iterationReading({ node, parent }: Stage): StageRun['readIn'] {
  if (node.kind !== 'workTable') return undefined;
  for (let above = parent; above; above = above.parent) {
    if (above.node.kind !== 'recursive' || above.node.iteration !== node.iteration) continue;
    const run = above.runs[above.runs.length - 1];
    return { run, iteration: (run.iterationStarts?.length ?? 0) - 1 };
  }
  return undefined;
}

class Recorder {
  readonly root: Stage;
  private readonly options: TraceOptions;
  private readonly wantsAllColumns: boolean;
  private readonly tags = new Map<Stage, Tags>();
  private latest?: Stage;
  private recorded = 0;

  constructor(root: PlanNode, options: TraceOptions, wantsAllColumns: boolean) {
    this.root = stageFor(root, options.data);
    this.options = options;
    this.wantsAllColumns = wantsAllColumns;
  }

  run(columns: readonly Column[]): Trace {
    const { root } = this;
    const { data, budget, outer = [], mostRows = Infinity } = this.options;
    const stages = new Map(stagesOf(root).map((stage) => [stage.node.id, stage]));
    const roomy = { ...budget, memory: budget.memory * LEEWAY, work: budget.work * LEEWAY };
    const compiler: Compiler = openCompiler(data, roomy, {
      observer: (node, read, needed) => {
        const stage = stages.get(node.id);
        return stage && this.hooks(stage, read, needed);
      },
    });
    try {
      const plan = tagged(root, this.tags);
      const source = compiler.node(plan, new Set(columns), () => root.count < mostRows);
      load(compiler, outerColumnsOf(root.node), outer);
      source();
      return { root };
    } catch (error) {
      if (!(error instanceof SqlError)) throw error;
      return { root, error };
    }
  }

  /** A set operation streams its inputs, so its row comes from the one that emitted last. */
  private sourceReader(stage: Stage, input: Stage, read: (expr: Expr) => Evaluate): Evaluate {
    const { node } = stage;
    if (node.kind === 'setOperation' || node.kind === 'recursive') {
      return () => (this.latest === input ? input.count - 1 : null);
    }
    const isCarried =
      node.kind === 'join'
        ? input === stage.inputs[0] || emitsSide(node, 'right')
        : node.kind !== 'aggregate' && input === stage.inputs[0];
    const tag = this.tags.get(input)?.own;
    return isCarried && tag ? read(ref(tag)) : () => null;
  }

  private hooks(stage: Stage, read: (expr: Expr) => Evaluate, needed: Needed): Hooks {
    const members = this.tags.get(stage)?.members;
    if (members) read(ref(members));
    const sources = stage.inputs.map((input) => this.sourceReader(stage, input, read));
    const recorded = stage.node.kind === 'scan' ? [] : stage.made;
    const cells = recorded
      .filter((column) => this.wantsAllColumns || needed.has(column))
      .map((column) => {
        const values: Value[] = [];
        stage.values.set(column, values);
        return { values, value: read(ref(column)) };
      });
    const lefts = lateralLefts(stage);
    const runCounts = (): number[] => stage.inputs.map(({ runs }) => runs.length);
    return {
      start: () => {
        this.spend();
        const outer = [
          ...lefts.map((left) => left.row(left.count - 1)),
          ...(this.options.outer ?? []),
        ];
        const { parent, count: start } = stage;
        if (parent?.inputs[1] === stage) parent.runs.at(-1)?.iterationStarts?.push(parent.count);
        stage.runs.push({
          stage,
          start,
          outer,
          runsBefore: runCounts(),
          isWhole: false,
          iterationStarts: stage.node.kind === 'recursive' ? [start] : undefined,
          readIn: iterationReading(stage),
        });
      },
      row: () => {
        this.spend();
        for (const { values, value } of cells) values.push(value());
        for (let i = 0; i < sources.length; i++) {
          stage.sources[i].push(Number(sources[i]() ?? NO_ROW));
        }
        stage.count++;
        this.latest = stage;
      },
      end(isWhole) {
        const run = stage.runs[stage.runs.length - 1];
        run.end = stage.count;
        run.runsAfter = runCounts();
        run.isWhole = isWhole;
      },
    };
  }

  private spend(): void {
    if (++this.recorded <= MOST_ROWS) return;
    const most = numeral(MOST_ROWS);
    throw new OutOfBudget('limit', `The plan's nodes give more than ${most} rows between them.`);
  }
}

export function recordTrace({ root, columns }: Relation, options: TraceOptions): Trace {
  const plan = withoutBigCrossJoins(root, options.data);
  const full = new Recorder(plan, options, true).run(columns);
  // A column that nothing reads is never computed in a plain run, so it may fail unseen.
  const trace =
    full.error?.kind === 'runtime' ? new Recorder(plan, options, false).run(columns) : full;
  return { ...trace, hasMovedConditions: plan !== root };
}
