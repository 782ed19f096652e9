import type { Outcome } from '../../engine/protocol.ts';

/** The query is planned, and only we cannot run it. That is no error. */
export function isUnrun({ status, kind }: Outcome): boolean {
  return status === 'error' && kind === 'unsupported';
}

/** The query is planned around a name that is nearly one that we know. */
export function isLikelySlip({ status, kind }: Outcome): boolean {
  return status === 'error' && kind === 'bind';
}

/** There are no rows to show, but the result's columns are known. */
export function isOnlyPlanned(outcome: Outcome): boolean {
  return isUnrun(outcome) || isLikelySlip(outcome);
}

export const AWAITS_VALUES =
  'There are no rows until each parameter has a value, in its field under the query.';
