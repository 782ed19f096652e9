import { counted } from '../../../base/wording.ts';
import type { Metrics } from '../model.ts';

function duration(milliseconds: number): string {
  if (milliseconds >= 1_000) return `${(milliseconds / 1_000).toFixed(2)} s`;
  if (milliseconds > 0 && milliseconds < 0.001) return 'under 0.001 ms';
  return `${Number(milliseconds.toFixed(3))} ms`;
}

/** The figures other than a plain count of rows, which has a place of its own on a node. */
export function printMetrics(metrics: Metrics): string[] {
  const { estimatedRows, rows, loops = 1, milliseconds, cpuMilliseconds, cost } = metrics;
  const figures: string[] = [];
  // PostgreSQL rounds the average over the loops, so a product would not be the true total.
  if (rows !== undefined && loops > 1) {
    figures.push(`${counted(rows, 'row')} × ${counted(loops, 'loop')}`);
  }
  if (milliseconds !== undefined && loops > 0) {
    figures.push(duration(milliseconds) + (loops > 1 ? ' a loop' : ''));
  }
  if (cpuMilliseconds !== undefined) figures.push(`${duration(cpuMilliseconds)} CPU`);
  if (estimatedRows !== undefined) {
    figures.push(`est. ${counted(Math.round(estimatedRows), 'row')}`);
  }
  if (cost !== undefined) figures.push(`cost ${cost.toFixed(2)}`);
  return figures;
}
