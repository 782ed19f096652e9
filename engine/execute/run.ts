/** Compiles a plan to closures once, to run it on any data. */
import { located, SqlError } from '../base/error.ts';
import type { Data } from '../catalog/schema.ts';
import { refusalOf } from '../functions/opaque.ts';
import { columnsIn } from '../plan/columns.ts';
import type { Column, Expr } from '../plan/expression.ts';
import { isPlainInnerJoin } from '../plan/joinGroup.ts';
import type { Plan, PlanNode } from '../plan/node.ts';
import { opaquePartsOf } from '../plan/opaqueParts.ts';
import { nodesOf } from '../plan/traverse.ts';
import { unreadableValue } from '../types/opaque.ts';
import type { Value } from '../types/type.ts';
import { compileAggregate } from './aggregate.ts';
import type { EmitBatch } from './batches/batch.ts';
import { compileBatches } from './batches/pipeline.ts';
import { Meter, OutOfBudget, type Budget } from './budget.ts';
import { UNPLANNED } from './buildSide.ts';
import type { Compiler, Emit, Evaluate, Needed, Producer, RowBound, Test } from './compiler.ts';
import { compileDistinct } from './distinct.ts';
import { compileTest, compileValue } from './expressions.ts';
import { compileJoin, compileMarkJoin } from './join.ts';
import { compileJoinGroup } from './joinGroup.ts';
import { compileScan, compileSeries, compileTableCall, compileValues } from './leaves.ts';
import { compileLimit } from './limit.ts';
import { compileProject } from './project.ts';
import { compileRecursive, compileWorkTable } from './recursive.ts';
import { compileSetOperation } from './setOperation.ts';
import { compileSort } from './sort.ts';
import { compileWindow } from './window.ts';

/** What an observer does as a node runs. A correlated node starts many times. */
export interface Hooks {
  start?(): void;
  row?(): void;
  /** `finished` is false when its consumer wanted no more rows. */
  end?(finished: boolean): void;
}

/** `read` gives a way to evaluate something on the node's rows, and sees that its columns exist. */
export type Observer = (
  node: PlanNode,
  read: (expr: Expr) => Evaluate,
  needed: Needed,
) => Hooks | undefined;

export interface RunOptions {
  readonly observer?: Observer;
  /** False runs every node by itself, so that an observer sees them all. */
  readonly fuses?: boolean;
  readonly drainsLimits?: boolean;
  /** Tests make it small, so that small tables too are read in batches. */
  readonly batchRows?: number;
  /** Also gives each row the columns of the top-level ORDER BY, after its own. */
  readonly withOrder?: boolean;
  /** The rows go into a table, so they may hold opaque values, which could not be shown. */
  readonly stores?: boolean;
}

export interface Run {
  readonly status: 'ok' | 'error' | 'stopped';
  readonly rows: Value[][];
  readonly error?: SqlError;
  readonly spent: Budget;
}

/** So many values of a few columns still fit the processor's cache. */
const BATCH_ROWS = 4096;

class PlanCompiler implements Compiler {
  readonly registers: Value[] = [];
  readonly meter = new Meter();
  readonly workTables: Compiler['workTables'] = new Map();
  readonly fuses: boolean;
  readonly isWatched: boolean;
  readonly drainsLimits: boolean;
  readonly batchRows: number;
  data: Data = new Map();
  private readonly observer: Observer | undefined;
  private readonly slots = new Map<Column, number>();
  private readonly values = new Map<Expr, Evaluate>();

  constructor({
    observer,
    fuses = true,
    drainsLimits = false,
    batchRows = BATCH_ROWS,
  }: RunOptions) {
    this.batchRows = batchRows;
    this.observer = observer;
    this.isWatched = observer !== undefined;
    this.fuses = fuses;
    this.drainsLimits = drainsLimits;
  }

  slot(column: Column): number {
    const slot = this.slots.get(column) ?? this.registers.push(null) - 1;
    this.slots.set(column, slot);
    return slot;
  }

  /** Compiled once, so that a subquery that is tested in two ways still has one cache. */
  value(expr: Expr): Evaluate {
    const value = this.values.get(expr) ?? compileValue(this, expr);
    this.values.set(expr, value);
    return value;
  }

  test(expr: Expr): Test {
    return compileTest(this, expr);
  }

  node(node: PlanNode, needed: Needed, emit: Emit, mostRows?: RowBound): Producer {
    if (!this.observer || node.id === UNPLANNED) return this.operator(node, needed, emit, mostRows);
    const wanted = new Set(needed);
    const read = (expr: Expr): Evaluate => {
      for (const column of columnsIn(expr)) wanted.add(column);
      return this.value(expr);
    };
    const hooks = this.observer(node, read, needed);
    if (!hooks) return this.operator(node, needed, emit, mostRows);
    const watched: Emit = () => {
      hooks.row?.();
      return emit();
    };
    const source = this.operator(node, wanted, watched, mostRows);
    return () => {
      hooks.start?.();
      const finished = source();
      hooks.end?.(finished);
      return finished;
    };
  }

  batches(node: PlanNode, needed: Needed, emit: EmitBatch): (() => void) | undefined {
    return compileBatches(this, node, needed, emit);
  }

  private operator(node: PlanNode, needed: Needed, emit: Emit, mostRows?: RowBound): Producer {
    switch (node.kind) {
      case 'scan':
        return compileScan(this, node, needed, emit);
      case 'values':
        return compileValues(this, node, needed, emit);
      case 'series':
        return compileSeries(this, node, emit);
      case 'tableFunction':
        return compileTableCall(this, node, emit);
      case 'filter':
        return compileJoinGroup(this, node, needed, emit);
      case 'project':
        return compileProject(this, node, needed, emit, mostRows);
      case 'join':
        if (this.fuses && isPlainInnerJoin(node)) return compileJoinGroup(this, node, needed, emit);
        return compileJoin(this, node, needed, emit);
      case 'markJoin':
        return compileMarkJoin(this, node, needed, emit);
      case 'aggregate':
        return compileAggregate(this, node, needed, emit);
      case 'window':
        return compileWindow(this, node, needed, emit);
      case 'distinct':
        return compileDistinct(this, node, needed, emit);
      case 'sort':
        return compileSort(this, node, needed, emit, mostRows);
      case 'limit':
        return compileLimit(this, node, needed, emit);
      case 'setOperation':
        return compileSetOperation(this, node, needed, emit);
      case 'recursive':
        return compileRecursive(this, node, emit);
      case 'workTable':
        return compileWorkTable(this, node, emit);
    }
  }
}

/** The executor with a run under way, for one who sets registers and runs pieces of a plan. */
export function openCompiler(data: Data, budget: Budget, options: RunOptions = {}): Compiler {
  const compiler = new PlanCompiler(options);
  compiler.data = data;
  compiler.meter.start(budget);
  return compiler;
}

export type Runner = (data: Data, budget: Budget) => Run;

export function compilePlan(plan: Plan, options: RunOptions = {}): Runner {
  const compiler = new PlanCompiler(options);
  const { registers, meter } = compiler;
  const columns = options.withOrder ? [...plan.columns, ...plan.orderedBy] : plan.columns;
  const slots = columns.map((column) => compiler.slot(column));
  const obstacle = opaquePartsOf(plan.root).find(({ stopsEveryRun }) => stopsEveryRun);
  const unreadable = options.stores ? [] : columns.filter(({ type }) => type.isOpaque);
  let rows: Value[][] = [];
  const source = compiler.node(plan.root, new Set(columns), () => {
    for (const column of unreadable) {
      if (registers[compiler.slot(column)] !== null) throw unreadableValue(column.type.name);
    }
    meter.emitRow();
    meter.hold(slots.length);
    rows.push(slots.map((slot) => registers[slot]));
    return true;
  });
  return (data, budget) => {
    compiler.data = data;
    meter.start(budget);
    rows = [];
    try {
      if (plan.refusal) throw plan.refusal;
      if (obstacle) throw located(refusalOf(obstacle), obstacle.span);
      source();
      return { status: 'ok', rows, spent: meter.spent() };
    } catch (error) {
      if (!(error instanceof SqlError)) throw error;
      // An operator that compares or shows an opaque value has no expression to point to.
      if (error.kind === 'unsupported') {
        error.span ??= nodesOf(plan.root).find(({ span }) => span)?.span;
      }
      return {
        status: error instanceof OutOfBudget ? 'stopped' : 'error',
        rows,
        error,
        spent: meter.spent(),
      };
    }
  };
}

/** Runs a plan once, and throws what stops it. */
export function evaluatePlan(
  plan: Plan,
  data: Data,
  budget: Budget,
  options?: RunOptions,
): Value[][] {
  const { rows, error } = compilePlan(plan, options)(data, budget);
  if (error) throw error;
  return rows;
}
