/** GROUP BY and aggregates, by hashing. */
import { located } from '../base/error.ts';
import type { Accumulator } from '../functions/signature.ts';
import type { Column, Expr } from '../plan/expression.ts';
import type { Aggregate, AggregateCall } from '../plan/node.ts';
import { INTEGER } from '../types/index.ts';
import type { Value } from '../types/type.ts';
import { picked, vectorOf, type Batch, type EmitBatch, type Vector } from './batches/batch.ts';
import { assigningAll } from './batches/pipeline.ts';
import { compileVector, loadingRows } from './batches/vectors.ts';
import { MemoryReservation } from './budget.ts';
import {
  needing,
  type Compiler,
  type Emit,
  type Evaluate,
  type Needed,
  type Producer,
  type Test,
} from './compiler.ts';
import { keyedBy } from './distinct.ts';
import { compileDrain, type Sink } from './drain.ts';
import { KeyTable } from './keyTable.ts';
import { sortedRows, sortingWork } from './order.ts';
import { assigning } from './project.ts';
import { RowBuffer } from './rowBuffer.ts';

/** An accumulator is an object, so it weighs as much as several values. */
const ACCUMULATOR_MEMORY = 4;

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

/** One call's accumulators, for the groups of one set. */
class CallState {
  private readonly call: AggregateCall;
  private readonly start: () => Accumulator;
  private readonly filter: Test | undefined;
  private readonly first: Evaluate | undefined;
  private readonly second: Evaluate | undefined;
  private readonly distinct: { seen: KeyTable; key: Evaluate[] } | undefined;
  private readonly reservation: MemoryReservation;
  private accumulators: Accumulator[] = [];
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
    this.accumulators = [];
    this.reservation.release();
    this.distinct?.seen.clear();
  }

  addGroups(count: number): void {
    this.reservation.add(count * ACCUMULATOR_MEMORY);
    for (let i = 0; i < count; i++) this.accumulators.push(this.start());
  }

  addRow(group: number): void {
    if (this.filter && !this.filter()) return;
    const value = this.first ? this.first() : true;
    if (value === null && !this.call.fn.keepsNulls) return;
    this.group = group;
    if (this.distinct && !this.distinct.seen.isNew(this.distinct.key)) return;
    try {
      this.accumulators[group].add(value, this.second ? this.second() : null);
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
        if (value !== null || keepsNulls) accumulators[groups[row]].add(value, null);
      }
    } catch (error) {
      throw located(error, this.call.span);
    }
  }

  result(group: number): Value {
    try {
      return this.accumulators[group].result();
    } catch (error) {
      throw located(error, this.call.span);
    }
  }
}

interface GroupingSet extends Sink {
  clear(): void;
  emitAll: Producer;
}

/** The rows that start the groups from `firstNew` on, which are numbered as they come. */
function firstRowsOfNew(groups: Int32Array, firstNew: number): Int32Array {
  const rows = new Int32Array(groups.length);
  let count = 0;
  for (let row = 0; row < groups.length; row++) {
    if (groups[row] === firstNew + count) rows[count++] = row;
  }
  return rows.subarray(0, count);
}

function compileSet(
  compiler: Compiler,
  node: Aggregate,
  set: readonly Column[],
  calls: readonly AggregateCall[],
  emit: Emit,
): GroupingSet {
  const { registers, meter } = compiler;
  const { seen, key } = keyedBy(compiler, set);
  const keyRows = new RowBuffer(compiler, set);
  const states = calls.map((call) => new CallState(compiler, call));
  const slots = calls.map(({ column }) => compiler.slot(column));
  const bitsOf = (keys: readonly Column[]): number =>
    keys.reduce((bits, each) => bits * 2 + Number(!set.includes(each)), 0);
  const constants = [
    ...node.keys
      .filter(({ column }) => !set.includes(column))
      .map(({ column }) => ({ column, value: null })),
    ...node.groupings.map(({ column, keys }) => ({ column, value: bitsOf(keys) })),
  ].map(({ column, value }) => ({ slot: compiler.slot(column), value }));
  const hasKeys = set.length > 0;
  const addGroup = (): void => {
    keyRows.save();
    for (const state of states) state.addGroups(1);
  };
  return {
    clear() {
      seen.clear();
      keyRows.clear();
      for (const state of states) state.clear();
      if (!hasKeys) addGroup();
    },
    addRow() {
      meter.work(1);
      const group = hasKeys ? seen.add(key) : 0;
      if (group === keyRows.length) addGroup();
      for (let i = 0; i < states.length; i++) states[i].addRow(group);
      return true;
    },
    compileAddBatch() {
      const adders = states.map((state) => state.compileAddAll(compiler));
      const keyColumns = new Set(set);
      return (batch) => {
        meter.work(batch.length);
        const vectors = set.map((column) => vectorOf(batch, column));
        const groups = hasKeys ? seen.addAll(vectors, batch.length) : new Int32Array(batch.length);
        const founders = firstRowsOfNew(groups, keyRows.length);
        if (founders.length > 0) keyRows.append(picked(batch, founders, keyColumns));
        for (const state of states) state.addGroups(founders.length);
        for (const add of adders) add(batch, groups);
      };
    },
    emitAll() {
      for (let group = 0; group < keyRows.length; group++) {
        meter.work(1);
        keyRows.load(group);
        for (const { slot, value } of constants) registers[slot] = value;
        for (let i = 0; i < states.length; i++) registers[slots[i]] = states[i].result(group);
        if (!emit()) return false;
      }
      return true;
    },
  };
}

export function inputsOfCall({ args, filter, orderBy }: AggregateCall): Expr[] {
  return [...args, ...(filter ? [filter] : []), ...orderBy.map(({ expr }) => expr)];
}

export function compileAggregate(
  compiler: Compiler,
  node: Aggregate,
  needed: Needed,
  emit: Emit,
): Producer {
  const calls = node.calls.filter(({ column }) => needed.has(column));
  const keyColumns = node.keys.map(({ column }) => column);
  const sets = (node.sets ?? [keyColumns]).map((set) =>
    compileSet(compiler, node, set, calls, emit),
  );
  const addToSets = sets.length === 1 ? sets[0].addRow : () => sets.every((set) => set.addRow());
  const addRow = assigning(compiler, node.keys, addToSets);
  const wanted = needing(
    [],
    [...node.keys.map(({ expr }) => expr), ...calls.flatMap(inputsOfCall)],
  );
  function compileAddBatch(): EmitBatch {
    const adders = sets.map((set) => set.compileAddBatch());
    return assigningAll(compiler, node.keys, (batch) => adders.forEach((add) => add(batch)));
  }
  const input = compileDrain(compiler, node.input, wanted, { addRow, compileAddBatch });
  return () => {
    for (const set of sets) set.clear();
    input();
    return sets.every((set) => set.emitAll());
  };
}
