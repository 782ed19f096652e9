import type { Job, Opinion, Subject } from '../../engine/protocol.ts';
import { askEngine } from '../store/engine.ts';
import type { EngineEntry } from './catalogue.ts';

export interface Consultation {
  readonly job: Job;
  /** One for each query. */
  readonly opinions: readonly Opinion[];
}

/** Has a real engine run the subject, and our engine judge the reply. */
export async function consult(
  entry: EngineEntry,
  subject: Subject,
  signal: AbortSignal,
): Promise<Consultation> {
  const { id } = entry;
  const job = await askEngine(signal, (api) => api.jobFor(subject, id));
  const replies = await entry.call(signal, (api) => api.run(job));
  const opinions = await askEngine(signal, (api) => api.opinionsOn(subject, id, replies));
  return { job, opinions };
}
