import { SqlError, type Span } from '../base/error.ts';

/** The refusal of something that needs what an earlier, skipped statement has left unknown. */
export class KnockOnError extends SqlError {
  /** What was skipped in the first place. */
  readonly origin: string;

  constructor(message: string, origin: string, span?: Span) {
    super('unsupported', message, span);
    this.origin = origin;
  }
}

export function originOf(error: SqlError): string {
  return error instanceof KnockOnError ? error.origin : error.message;
}
