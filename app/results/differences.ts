import type { DiffRow, ResultDiff } from '../../engine/protocol.ts';

export type ResultSide = 'original' | 'optimized';

/** Matching rows share a line. When the order is what differs, each side keeps its own order. */
export function linesOf(diff: ResultDiff, side: ResultSide): readonly DiffRow[] {
  if (diff.moved === 0) return diff.rows;
  return diff.rows.toSorted(
    (a, b) => (a[side] ?? diff.rows.length) - (b[side] ?? diff.rows.length),
  );
}

/** The index at which each run of differing rows of one kind starts. */
export function differenceStarts(rows: readonly DiffRow[]): number[] {
  const starts: number[] = [];
  rows.forEach(({ kind }, index) => {
    if (kind !== 'same' && kind !== rows[index - 1]?.kind) starts.push(index);
  });
  return starts;
}

/** As in "2 extra, 1 missing". */
export function summarize(diff: ResultDiff): string {
  const kinds = ['extra', 'missing', 'changed', 'moved'] as const;
  return kinds
    .filter((kind) => diff[kind] > 0)
    .map((kind) => `${diff[kind].toLocaleString('en-US')} ${kind}`)
    .join(', ');
}
