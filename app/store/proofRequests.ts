/** A link or a draft keeps the request for a proof, and never its verdict. */
import type { View } from '../../engine/protocol.ts';
import { recordView } from './navigation.ts';
import { usePlayground } from './playground.ts';

export const USUAL_ROWS = 3;

/** `undefined` withdraws a request. */
export function requestProof(request: Pick<View, 'prove' | 'proveSteps'>): void {
  usePlayground.setState(({ view }) => ({ view: { ...view, ...request } }));
  recordView();
}
