/** GROUP BY and aggregates, by hashing. */
import { located } from '../base/error.ts';
import type { Accumulator } from '../functions/signature.ts';
import type { Column, Expr } from '../plan/expression.ts';
import type { Aggregate, AggregateCall } from '../plan/node.ts';
import { INTEGER } from '../types/index.ts';
import type { Value } from '../types/type.ts';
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
import { KeyTable } from './keyTable.ts';
import { assigning } from './project.ts';
import { RowBuffer } from './rowBuffer.ts';
import { rowOrder, sortedRows } from './sort.ts';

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
        const order = sortedRows(pairs.length, rowOrder(call.orderBy, keyValues), compiler.meter);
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

  addGroup(): void {
    this.reservation.add(ACCUMULATOR_MEMORY);
    this.accumulators.push(this.start());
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

  result(group: number): Value {
    try {
      return this.accumulators[group].result();
    } catch (error) {
      throw located(error, this.call.span);
    }
  }
}

interface GroupingSet {
  clear(): void;
  readonly addRow: Emit;
  emitAll: Producer;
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
    for (const state of states) state.addGroup();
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
  const input = compiler.node(node.input, wanted, addRow);
  return () => {
    for (const set of sets) set.clear();
    input();
    return sets.every((set) => set.emitAll());
  };
}
