import type { Span } from '../base/error.ts';

/** The prover cannot make a formula of this. The message is a sentence for people. */
export class OutOfReach extends Error {
  readonly span: Span | undefined;

  constructor(message: string, span?: Span) {
    super(message);
    this.span = span;
  }
}

/** Gives the error in place of a result. */
export function withinReach<T>(work: () => T): T | OutOfReach {
  try {
    return work();
  } catch (error) {
    if (error instanceof OutOfReach) return error;
    throw error;
  }
}
