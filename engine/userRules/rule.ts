/** A rewrite rule as a user writes it, and what can be wrong with one. */
import { SqlError, type Span } from '../base/error.ts';

export interface UserRule {
  name: string;
  /** Values (`x integer`), relations (`t (a integer)`) and functions (`p(integer) boolean`). */
  given: readonly string[];
  /** Two expressions, or two queries. */
  from: string;
  to: string;
  when?: readonly string[];
}

export interface RulePlace {
  readonly field: keyof UserRule;
  /** Of an item of `given` or `when`. */
  readonly index?: number;
}

/** Its span is in the text that `place` names. */
export class RuleError extends SqlError {
  readonly place: RulePlace;

  constructor(place: RulePlace, { kind, message, span, code }: SqlError) {
    super(kind, message, span, code);
    this.place = place;
  }
}

export function mistake(message: string, span?: Span): SqlError {
  return new SqlError('bind', message, span && { start: span.start, end: span.end });
}

/** Tells which of a rule's texts an error is in. */
export function inField<T>(place: RulePlace, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const isUnplaced = error instanceof SqlError && !(error instanceof RuleError);
    throw isUnplaced ? new RuleError(place, error) : error;
  }
}
