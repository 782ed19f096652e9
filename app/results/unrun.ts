import type { Outcome } from '../../engine/protocol.ts';

/** The query is planned, and only we cannot run it. That is no error. */
export function isUnrun({ status, kind }: Outcome): boolean {
  return status === 'error' && kind === 'unsupported';
}

/** The query is planned around a name that is nearly one that we know. */
export function isLikelySlip({ status, kind }: Outcome): boolean {
  return status === 'error' && kind === 'bind';
}
