/** Rows that are written as in an earlier version of the script take the values they had there. */
import type { PlacedRun, Repeat, RowRun } from '../sql/rowRuns.ts';
import type { Literal, RowList } from '../sql/statementSyntax.ts';
import type { ColumnWriter, Written } from './columnWriter.ts';

/** What became of a run's cells, and where its first row is among their values. */
const outcomes = new WeakMap<RowRun, { columns: readonly Written[]; at: number }>();

/** False if the columns have changed, so that the rows must be read again. */
function reuse(writers: readonly ColumnWriter[], { earlier, from, count }: Repeat): boolean {
  const outcome = outcomes.get(earlier);
  if (outcome?.columns.length !== writers.length) return false;
  const { columns, at } = outcome;
  if (!writers.every((writer, i) => writer.wouldWrite(columns[i]))) return false;
  writers.forEach((writer, i) => writer.reuse(columns[i], at + from, count));
  return true;
}

function remember(writers: readonly ColumnWriter[], runs: readonly PlacedRun[]): void {
  const columns = writers.flatMap((writer) => writer.written() ?? []);
  if (columns.length < writers.length) return;
  for (const { run, at } of runs) outcomes.set(run, { columns, at });
}

/** Fills the writers with the list's rows. `writeRow` is for those that are not known. */
export function writeRows(
  writers: readonly ColumnWriter[],
  list: RowList,
  writeRow: (index: number, literals: readonly Literal[] | undefined) => void,
): void {
  const repeats = list.runs.flatMap((run) =>
    run.repeats.map((repeat) => ({ ...repeat, at: run.at + repeat.at })),
  );
  let index = 0;
  function writeUpTo(end: number, copies: boolean): void {
    for (; index < end; index++) {
      const literals = list.literals(index);
      writeRow(index, copies ? structuredClone(literals) : literals);
    }
  }
  // A slice keeps its whole text in memory, so each edit's rows would keep one more script.
  const isEdited = repeats.length > 0;
  for (const repeat of repeats) {
    writeUpTo(repeat.at, isEdited);
    if (reuse(writers, repeat)) index += repeat.count;
    else writeUpTo(repeat.at + repeat.count, false);
  }
  writeUpTo(list.count, isEdited);
  if (list.runs.length > 0) remember(writers, list.runs);
}
