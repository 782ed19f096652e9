import type { Span } from '../../base/error.ts';

export interface Fix {
  readonly title: string;
  /** The whole query, with the fix made. */
  readonly query: string;
}

/** A NULL trap that the query and the schema show, whatever the rows are. */
export interface Warning {
  readonly span: Span;
  readonly message: string;
  readonly fixes: readonly Fix[];
  /** The trap is that a condition drops an outer join's padded rows. */
  readonly undoesJoin?: true;
}
