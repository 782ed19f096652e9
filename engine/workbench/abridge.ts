/** Copying a million rows to the page would freeze it, so it gets the first rows and the differences. */
import { analysisOf } from '../database/analysis.ts';
import type { Analysis } from '../database/report.ts';
import type { DiffRow } from '../explain/view.ts';
import type { Answer } from '../judge/answer.ts';
import type { Trial } from '../judge/trial.ts';

const MOST_LINES = 100_000;
const MOST_CELLS = 500_000;

/** The trial with only those lines of its diff that the page is to show. Its answers stay whole. */
export function abridged(trial: Trial): Trial {
  const { diff, written } = trial;
  const most = Math.min(MOST_LINES, Math.floor(MOST_CELLS / Math.max(1, written.columns.length)));
  if (diff.rows.length <= most) return trial;
  let laterDifferences = most / 10;
  const rows = diff.rows.filter(
    ({ kind }, line) => line < most || (kind !== 'same' && laterDifferences-- > 0),
  );
  return { ...trial, diff: { ...diff, rows } };
}

/** An analysis that holds only the rows that the trial's diff has a line for. */
export function shownAnalysis(trial: Trial): Analysis {
  const { diff } = trial;
  const shown = (
    side: 'original' | 'optimized',
  ): { answer: Answer; places: Map<number | undefined, number> } => {
    const indexes = diff.rows.flatMap((line) => line[side] ?? []).sort((a, b) => a - b);
    const answer = { ...trial[side], rows: indexes.map((index) => trial[side].rows[index]) };
    return { answer, places: new Map(indexes.map((index, place) => [index, place])) };
  };
  const lines = diff.rows.length - diff.extra;
  if (lines === trial.original.rows.length) return analysisOf(trial);

  const [original, optimized] = [shown('original'), shown('optimized')];
  const analysis = analysisOf(trial, original.answer, optimized.answer);
  const rows = diff.rows.map((line): DiffRow => ({
    ...line,
    original: original.places.get(line.original),
    optimized: optimized.places.get(line.optimized),
  }));
  return {
    ...analysis,
    original: { ...analysis.original, omitted: trial.original.rows.length - original.places.size },
    optimized: {
      ...analysis.optimized,
      omitted: trial.optimized.rows.length - optimized.places.size,
    },
    diff: { ...diff, rows },
  };
}
