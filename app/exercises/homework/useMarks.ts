/** Marks hand-ins one by one in a worker, for as long as they are on show. */
import { useCallback, useMemo } from 'react';
import type { ExerciseSet } from '../../../engine/protocol.ts';
import { entriesOf, type GivenFile } from '../../../engine/workbench/homework/entries.ts';
import { Marker, type MarkedRow } from '../../../engine/workbench/homework/marking.ts';
import { useRequest, type WorkerRequest } from '../../store/useRequest.ts';
import { gradeInWorker } from '../grader.ts';

/** It outlasts the dialog, so that neither closing that nor adding a file grades anything twice. */
let latest: Readonly<{ text: string; marker: Marker }> | undefined;

function markerFor(set: ExerciseSet, usesSolver: boolean): Marker {
  const text = JSON.stringify([set, usesSolver]);
  if (latest?.text !== text) latest = { text, marker: new Marker(set) };
  return latest.marker;
}

interface Marks extends Omit<WorkerRequest<unknown>, 'value'> {
  /** Those that are marked so far. */
  readonly rows: readonly MarkedRow[];
}

/** The set and the files must be memoized. No table mixes marks with the solver and without. */
export function useMarks(
  set: ExerciseSet,
  files: readonly GivenFile[],
  usesSolver: boolean,
): Marks {
  const work = useMemo(
    () => ({ entries: entriesOf(set, files), usesSolver }),
    [set, files, usesSolver],
  );
  const { value, ...request } = useRequest<{ of: unknown; rows: readonly MarkedRow[] }>(
    useCallback(
      async (signal, showSoFar) => {
        const marker = markerFor(set, work.usesSolver);
        const grading = { dialect: set.dialect, usesSolver: work.usesSolver, signal };
        let rows: readonly MarkedRow[] = [];
        for (const entry of work.entries) {
          const row = await marker.mark(entry, (exercise, answer) =>
            gradeInWorker(exercise, answer, grading),
          );
          signal.throwIfAborted();
          rows = [...rows, row];
          showSoFar({ of: work, rows });
        }
        return { of: work, rows };
      },
      [set, work],
    ),
  );
  return { ...request, rows: value?.of === work ? value.rows : [] };
}
