/** Watches what each operator emits: how many rows, how many repeats, and where NULLs are. */
import type { Observer } from '../execute/run.ts';
import { ref } from '../plan/build.ts';
import { outputsOf } from '../plan/columns.ts';
import type { SqlType, Value } from '../types/type.ts';
import { mix, type Feedback } from './feedback.ts';
import { placeOf } from './numberLine.ts';

const COUNT = 1;
const REPEATS = 2;
const NULLS = 3;
const SMALL_VALUE = 4;

/** Small counts are each a goal of their own. Larger ones are lumped together. */
function bucket(count: number): number {
  return count <= 6 ? count : 4 + Math.ceil(Math.log2(count));
}

function hashOf(value: Value, type: SqlType): number {
  if (value === null) return -1;
  if (typeof value !== 'string') return placeOf(value, type) * 1000;
  let hash = 0;
  for (let i = 0; i < value.length; i++) hash = (hash * 31 + value.charCodeAt(i)) | 0;
  return hash;
}

export function rowProbes(feedback: Feedback): Observer {
  return (node, read, needed) => {
    if (node.kind === 'scan' || node.kind === 'sort' || node.kind === 'values') return undefined;
    const site = feedback.newSite();
    const columns = outputsOf(node).filter((column) => needed.has(column));
    const readers = columns.map((column) => read(ref(column)));
    // Counts and ranks tell of a group's shape, so each small one is worth a visit.
    const calls = node.kind === 'aggregate' || node.kind === 'window' ? node.calls : [];
    const counts = columns.map((column) =>
      calls.some(
        (call) => call.column === column && /count|rank|row_number|ntile/.test(call.fn.name),
      ),
    );
    const seen = new Set<number>();
    let rowCount = 0;
    return {
      start() {
        if (rowCount > 0) seen.clear();
        rowCount = 0;
      },
      row() {
        let hash = 0;
        let shape = SMALL_VALUE;
        for (let i = 0; i < readers.length; i++) {
          const value = readers[i]();
          hash = mix(hash, hashOf(value, columns[i].type)) >> 2;
          if (value === null) feedback.note(site, mix(NULLS, i));
          if (counts[i]) shape = mix(shape, bucket(Number(value)));
        }
        if (shape !== SMALL_VALUE) feedback.note(site, shape);
        seen.add(hash);
        rowCount++;
      },
      end() {
        feedback.note(site, mix(COUNT, bucket(rowCount)));
        const repeats = Math.min(3, rowCount - seen.size);
        if (repeats > 0) feedback.note(site, mix(mix(REPEATS, repeats), bucket(seen.size)));
      },
    };
  };
}
