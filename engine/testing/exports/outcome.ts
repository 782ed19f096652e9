import type { Subject } from '../../export/exported.ts';
import { exportAs, type ExportRequest } from '../../export/index.ts';
import { createPlayground } from '../../workbench/playground.ts';
import type { ExportCase } from './cases.ts';

/**
 * - `right`: the rows of the query as written.
 * - `remarked`: a refusal or other rows, as the export said there might be.
 * - `engine`: the engine cannot plan the query, or has the very bug that the case is about.
 * - `fault`: anything else.
 */
export interface Outcome {
  readonly kind: 'right' | 'remarked' | 'engine' | 'fault';
  readonly detail?: string;
}

export function exportCase(
  scenario: ExportCase,
  request: ExportRequest,
): Subject & { text: string } {
  const playground = createPlayground();
  const trial = playground.trial(scenario);
  if (!trial) throw new Error(`${scenario.name} cannot be planned.`);
  const subject = { scenario, trial, setup: playground.loadSetup(scenario.setup) };
  const exported = exportAs(subject, request);
  if ('refusal' in exported) throw new Error(`${scenario.name}: ${exported.refusal}`);
  return { ...subject, text: exported.text };
}
