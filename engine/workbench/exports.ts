/** What the page's Export and the command both give. */
import type { Scenario } from '../database/report.ts';
import type { Exported } from '../export/exported.ts';
import { exportAs, exportPairAs, type ExportRequest } from '../export/index.ts';
import { compareAgain, type QueryPair } from './comparison.ts';
import type { Playground } from './playground.ts';

/** A query with its optimization, or two queries that are compared. */
export type ExportSource = Scenario | QueryPair;

export function exportFrom(
  source: ExportSource,
  request: ExportRequest,
  playground: Playground,
): Exported {
  if ('left' in source) {
    const { subject } = compareAgain(playground.loadSetup, source);
    if (!subject) return { refusal: 'There is nothing to export until both queries have run.' };
    return exportPairAs(subject, request);
  }
  const trial = playground.trial(source);
  if (!trial) return { refusal: 'There is nothing to export until the query has run.' };
  const setup = playground.loadSetup(source.setup, source.options);
  return exportAs({ scenario: source, trial, setup }, request);
}
