/** UTF-16 offsets into the text that was passed. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export type SqlErrorKind = 'syntax' | 'bind' | 'runtime' | 'unsupported' | 'limit';

/** What logic may ask of an error. One that nothing needs to tell apart has its kind for a code. */
export type SqlErrorCode =
  | SqlErrorKind
  | 'unfinished'
  | 'unknown-column'
  | 'division-by-zero'
  | 'out-of-range'
  | 'invalid-input'
  | 'several-rows'
  | 'no-real-result'
  | 'invalid-count';

/** Anything wrong with the user's SQL or data. Any other exception is a fault of ours. */
export class SqlError extends Error {
  override readonly name = 'SqlError';
  readonly kind: SqlErrorKind;
  readonly code: SqlErrorCode;
  span?: Span;

  constructor(kind: SqlErrorKind, message: string, span?: Span, code: SqlErrorCode = kind) {
    super(message);
    this.kind = kind;
    this.code = code;
    this.span = span;
  }
}

/** Gives a span to an error from code that knows values but not where they were written. */
export function located(error: unknown, span: Span | undefined): unknown {
  if (error instanceof SqlError) error.span ??= span;
  return error;
}

export function locating<T>(span: Span | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw located(error, span);
  }
}

export function isRuntimeError(error: unknown): boolean {
  return error instanceof SqlError && error.kind === 'runtime';
}

/** Gives back an SqlError instead of throwing it. */
export function orSqlError<T>(work: () => T): T | SqlError {
  try {
    return work();
  } catch (error) {
    if (error instanceof SqlError) return error;
    throw error;
  }
}

/** Nothing, where the work ends in an SqlError. */
export function unlessFailing<T>(work: () => T): T | undefined {
  const outcome = orSqlError(work);
  return outcome instanceof SqlError ? undefined : outcome;
}

export function succeeds(work: () => unknown): boolean {
  return !(orSqlError(work) instanceof SqlError);
}

/** The same function, but it gives `fallback` in place of an error that a row caused. */
export function recovering<Args extends unknown[], Result>(
  compute: (...args: Args) => Result,
  fallback: Result,
): (...args: Args) => Result {
  return (...args) => {
    try {
      return compute(...args);
    } catch (error) {
      if (isRuntimeError(error)) return fallback;
      throw error;
    }
  };
}
