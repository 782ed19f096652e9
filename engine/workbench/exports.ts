/** What the page's Export and the command both give. */
import type { Scenario } from '../database/report.ts';
import type { Exported } from '../export/exported.ts';
import { exportAs, exportPairAs, type ExportRequest } from '../export/index.ts';
import { compareAgain, type QueryPair } from './comparison.ts';
import type { Playground } from './playground.ts';
import type { RuleAnswer } from './rules/answer.ts';
import { exportRule } from './rules/exports.ts';

/** A query with its optimization, two queries that are compared, or a rule that was checked. */
export type ExportSource = Scenario | QueryPair | RuleAnswer;

export function exportFrom(
  source: ExportSource,
  request: ExportRequest,
  playground: Playground,
): Exported {
  if ('rule' in source) return exportRule(source, request);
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
