/** The groups of one grouping set, with what each call keeps for them. */
import type { Column } from '../plan/expression.ts';
import type { Aggregate, AggregateCall } from '../plan/node.ts';
import type { Value } from '../types/type.ts';
import { CallState } from './aggregateCall.ts';
import { emptyVector, picked, vectorOf, type EmitBatch, type Vector } from './batches/batch.ts';
import type { Compiler, Emit, Evaluate } from './compiler.ts';
import { keyedBy } from './distinct.ts';
import type { KeyTable } from './keyTable.ts';
import { RowBuffer } from './rowBuffer.ts';

/** The keys that the set leaves out, and the values of GROUPING. */
function constantsOf(node: Aggregate, set: readonly Column[]): { column: Column; value: Value }[] {
  const bitsOf = (keys: readonly Column[]): number =>
    keys.reduce((bits, each) => bits * 2 + Number(!set.includes(each)), 0);
  const others = node.keys.filter(({ column }) => !set.includes(column));
  return [
    ...others.map(({ column }) => ({ column, value: null })),
    ...node.groupings.map(({ column, keys }) => ({ column, value: bitsOf(keys) })),
  ];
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

export class Groups {
  private readonly compiler: Compiler;
  private readonly seen: KeyTable;
  private readonly key: readonly Evaluate[];
  private readonly keyRows: RowBuffer;
  private readonly calls: readonly { column: Column; slot: number; state: CallState }[];
  private readonly constants: readonly { column: Column; slot: number; value: Value }[];

  constructor(
    compiler: Compiler,
    node: Aggregate,
    set: readonly Column[],
    calls: readonly AggregateCall[],
  ) {
    const { seen, key } = keyedBy(compiler, set);
    this.compiler = compiler;
    this.seen = seen;
    this.key = key;
    this.keyRows = new RowBuffer(compiler, set);
    this.calls = calls.map((call) => ({
      column: call.column,
      slot: compiler.slot(call.column),
      state: new CallState(compiler, call),
    }));
    this.constants = constantsOf(node, set).map((each) => ({
      ...each,
      slot: compiler.slot(each.column),
    }));
  }

  clear(): void {
    this.seen.clear();
    this.keyRows.clear();
    for (const { state } of this.calls) state.clear();
    if (this.key.length === 0) this.addGroup();
  }

  readonly addRow: Emit = () => {
    const { key, calls } = this;
    this.compiler.meter.work(1);
    const group = key.length > 0 ? this.seen.add(key) : 0;
    if (group === this.keyRows.length) this.addGroup();
    for (let i = 0; i < calls.length; i++) calls[i].state.addRow(group);
    return true;
  };

  compileAddBatch(): EmitBatch {
    const { compiler, seen, keyRows, calls } = this;
    const adders = calls.map(({ state }) => state.compileAddAll(compiler));
    const keyColumns = new Set(keyRows.columns);
    return (batch) => {
      compiler.meter.work(batch.length);
      const key = keyRows.columns.map((column) => vectorOf(batch, column));
      const groups = key.length > 0 ? seen.addAll(key) : new Int32Array(batch.length);
      if (seen.size > keyRows.length) {
        const founders = firstRowsOfNew(groups, keyRows.length);
        keyRows.append(picked(batch, founders, keyColumns));
        for (const { state } of calls) state.addGroups(founders.length);
      }
      for (const add of adders) add(batch, groups);
    };
  }

  emitRows(emit: Emit): boolean {
    const { keyRows, calls } = this;
    const { registers, meter } = this.compiler;
    for (let group = 0; group < keyRows.length; group++) {
      meter.work(1);
      keyRows.load(group);
      for (const { slot, value } of this.constants) registers[slot] = value;
      for (const { slot, state } of calls) registers[slot] = state.result(group);
      if (!emit()) return false;
    }
    return true;
  }

  emitBatches(emit: EmitBatch): void {
    const { keyRows } = this;
    const { meter, batchRows } = this.compiler;
    for (let start = 0; start < keyRows.length; start += batchRows) {
      const end = Math.min(start + batchRows, keyRows.length);
      const length = end - start;
      meter.work(length);
      const vectors = new Map<Column, Vector>();
      keyRows.columns.forEach((key, i) => vectors.set(key, keyRows.vectors[i].slice(start, end)));
      for (const { column, value } of this.constants) {
        vectors.set(column, emptyVector(length).fill(value));
      }
      for (const { column, state } of this.calls) vectors.set(column, state.results(start, end));
      emit({ length, vectors });
    }
  }

  private addGroup(): void {
    this.keyRows.save();
    for (const { state } of this.calls) state.addGroups(1);
  }
}
