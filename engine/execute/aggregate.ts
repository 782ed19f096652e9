/** GROUP BY and aggregates, by hashing. */
import type { Column } from '../plan/expression.ts';
import type { Aggregate, AggregateCall } from '../plan/node.ts';
import { CallState, inputsOfCall } from './aggregateCall.ts';
import { picked, vectorOf, type EmitBatch } from './batches/batch.ts';
import { assigningAll } from './batches/pipeline.ts';
import { needing, type Compiler, type Emit, type Needed, type Producer } from './compiler.ts';
import { keyedBy } from './distinct.ts';
import { compileDrain, type Sink } from './drain.ts';
import { assigning } from './project.ts';
import { RowBuffer } from './rowBuffer.ts';

interface GroupingSet extends Omit<Sink, 'owner'> {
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
        const groups = hasKeys ? seen.addAll(vectors) : new Int32Array(batch.length);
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
  const input = compileDrain(compiler, node.input, wanted, {
    owner: node,
    addRow,
    compileAddBatch,
  });
  return () => {
    for (const set of sets) set.clear();
    input();
    return sets.every((set) => set.emitAll());
  };
}
