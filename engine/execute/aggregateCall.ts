/** What one aggregate call keeps for each group, with its FILTER, DISTINCT and ORDER BY. */
import { located } from '../base/error.ts';
import type { Accumulator, Accumulators } from '../functions/signature.ts';
import type { Expr } from '../plan/expression.ts';
import type { AggregateCall } from '../plan/node.ts';
import { INTEGER } from '../types/index.ts';
import type { Value } from '../types/type.ts';
import { emptyVector, type Batch, type Vector } from './batches/batch.ts';
import { compileVector, loadingRows } from './batches/vectors.ts';
import { MemoryReservation } from './budget.ts';
import { needing, type Compiler, type Evaluate, type Test } from './compiler.ts';
import { KeyTable } from './keyTable.ts';
import { sortedRows, sortingWork } from './order.ts';

/** An accumulator is an object, so it weighs as much as several values. */
const ACCUMULATOR_MEMORY = 4;

export function inputsOfCall({ args, filter, orderBy }: AggregateCall): Expr[] {
  return [...args, ...(filter ? [filter] : []), ...orderBy.map(({ expr }) => expr)];
}

/** Keeps its values, and gives them to the aggregate in order at the end. */
function ordered(
  compiler: Compiler,
  call: AggregateCall,
  reservation: MemoryReservation,
): () => Accumulator {
  const keys = call.orderBy.map(({ expr }) => compiler.value(expr));
  return () => {
    const keyValues = keys.map((): Value[] => []);
    const pairs: [Value, Value][] = [];
    return {
      add(value, second) {
        reservation.add(keys.length + 2);
        pairs.push([value, second]);
        keys.forEach((key, i) => keyValues[i].push(key()));
      },
      result() {
        const accumulator = call.fn.start();
        compiler.meter.work(sortingWork(pairs.length));
        const order = sortedRows(pairs.length, call.orderBy, keyValues);
        for (const row of order) accumulator.add(...pairs[row]);
        return accumulator.result();
      },
    };
  };
}

class OneForEach implements Accumulators {
  private readonly all: Accumulator[] = [];
  private readonly start: () => Accumulator;

  constructor(start: () => Accumulator) {
    this.start = start;
  }

  addGroup(): void {
    this.all.push(this.start());
  }

  add(group: number, value: Value, second: Value): void {
    this.all[group].add(value, second);
  }

  result(group: number): Value {
    return this.all[group].result();
  }
}

const NO_GROUPS: Accumulators = new OneForEach(() => {
  throw new Error('No call has made its accumulators yet.');
});

/** One call's accumulators, for the groups of one set. */
export class CallState {
  private readonly call: AggregateCall;
  private readonly start: () => Accumulator;
  private readonly filter: Test | undefined;
  private readonly first: Evaluate | undefined;
  private readonly second: Evaluate | undefined;
  private readonly distinct: { seen: KeyTable; key: Evaluate[] } | undefined;
  private readonly reservation: MemoryReservation;
  private accumulators = NO_GROUPS;
  private group = 0;

  constructor(compiler: Compiler, call: AggregateCall) {
    const args = call.args.map((arg) => compiler.value(arg));
    this.call = call;
    this.reservation = new MemoryReservation(compiler.meter);
    this.start =
      call.orderBy.length > 0 ? ordered(compiler, call, this.reservation) : call.fn.start;
    this.filter = call.filter && compiler.test(call.filter);
    this.first = args.at(0);
    this.second = args.at(1);
    this.distinct = call.distinct
      ? {
          seen: new KeyTable(compiler.meter, [{ type: INTEGER }, ...call.args]),
          key: [() => this.group, ...args],
        }
      : undefined;
  }

  clear(): void {
    this.accumulators = NO_GROUPS;
    this.reservation.release();
    this.distinct?.seen.clear();
  }

  addGroups(count: number): void {
    this.reservation.add(count * ACCUMULATOR_MEMORY);
    // Not before the first group, since an aggregate that we cannot run refuses to start.
    if (this.accumulators === NO_GROUPS) {
      this.accumulators = this.start().forGroups?.() ?? new OneForEach(this.start);
    }
    for (let i = 0; i < count; i++) this.accumulators.addGroup();
  }

  addRow(group: number): void {
    if (this.filter && !this.filter()) return;
    const value = this.first ? this.first() : true;
    if (value === null && !this.call.fn.keepsNulls) return;
    this.group = group;
    if (this.distinct && !this.distinct.seen.isNew(this.distinct.key)) return;
    try {
      this.accumulators.add(group, value, this.second ? this.second() : null);
    } catch (error) {
      throw located(error, this.call.span);
    }
  }

  /** Gives a way to add a batch, given each row's group. */
  compileAddAll(compiler: Compiler): (batch: Batch, groups: Int32Array) => void {
    const { args, filter, distinct, orderBy } = this.call;
    if (args.length <= 1 && !filter && !distinct && orderBy.length === 0) {
      const values = args.map((arg) => compileVector(compiler, arg)).at(0);
      return (batch, groups) => this.addValues(values?.(batch), groups);
    }
    const forEachRow = loadingRows(compiler, needing([], inputsOfCall(this.call)));
    return (batch, groups) => forEachRow(batch, (row) => this.addRow(groups[row]));
  }

  private addValues(values: Vector | undefined, groups: Int32Array): void {
    const { accumulators } = this;
    const { keepsNulls } = this.call.fn;
    try {
      for (let row = 0; row < groups.length; row++) {
        const value = values ? values[row] : true;
        if (value !== null || keepsNulls) accumulators.add(groups[row], value, null);
      }
    } catch (error) {
      throw located(error, this.call.span);
    }
  }

  results(start: number, end: number): Vector {
    const values = emptyVector(end - start);
    for (let group = start; group < end; group++) values[group - start] = this.result(group);
    return values;
  }

  result(group: number): Value {
    try {
      return this.accumulators.result(group);
    } catch (error) {
      throw located(error, this.call.span);
    }
  }
}
