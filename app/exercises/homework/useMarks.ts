/** Marks hand-ins one by one in a worker, for as long as they are on show. */
import { useCallback, useMemo } from 'react';
import type { ExerciseSet } from '../../../engine/protocol.ts';
import { entriesOf, type GivenFile } from '../../../engine/workbench/homework/entries.ts';
import { Marker, type MarkedRow } from '../../../engine/workbench/homework/marking.ts';
import { useRequest, type WorkerRequest } from '../../store/useRequest.ts';
import { gradeInWorker } from '../grader.ts';

/** It outlasts the dialog, so that neither closing that nor adding a file grades anything twice. */
let latest: Readonly<{ text: string; marker: Marker }> | undefined;

function markerFor(set: ExerciseSet): Marker {
  const text = JSON.stringify(set);
  if (latest?.text !== text) latest = { text, marker: new Marker(set) };
  return latest.marker;
}

interface Marks extends Omit<WorkerRequest<unknown>, 'value'> {
  /** Those that are marked so far. */
  readonly rows: readonly MarkedRow[];
}

/** Both must be memoized. */
export function useMarks(set: ExerciseSet, files: readonly GivenFile[]): Marks {
  const entries = useMemo(() => entriesOf(set, files), [set, files]);
  const { value, ...request } = useRequest<{ of: unknown; rows: readonly MarkedRow[] }>(
    useCallback(
      async (signal, showSoFar) => {
        const marker = markerFor(set);
        let rows: readonly MarkedRow[] = [];
        for (const entry of entries) {
          const row = await marker.mark(entry, (exercise, answer) =>
            gradeInWorker(exercise, answer, set.dialect, signal),
          );
          signal.throwIfAborted();
          rows = [...rows, row];
          showSoFar({ of: entries, rows });
        }
        return { of: entries, rows };
      },
      [set, entries],
    ),
  );
  return { ...request, rows: value?.of === entries ? value.rows : [] };
}
