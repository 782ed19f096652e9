/** Explanations as plain data, ready to draw. */
import type { JoinType, PlanNode } from '../../plan/node.ts';
import type { Phrase } from '../../plan/phrase.ts';
import type { Span } from '../../base/error.ts';
import type { Cell } from '../../types/type.ts';

export type TruthName = 'TRUE' | 'FALSE' | 'UNKNOWN';

/** A row of a stored table, counted from zero. */
export interface TableRow {
  readonly table: string;
  readonly row: number;
}

export interface TableCell extends TableRow {
  readonly column: number;
}

/** Where a NULL began. */
export interface NullSource {
  readonly kind: 'cell' | 'literal' | 'padding' | 'aggregate' | 'subquery' | 'operator';
  /** Short enough to stand beside the NULL, as in "orders row 2, customer_id". */
  readonly label: string;
  /** Completes "because ...". The same for all the NULLs of one column or operator. */
  readonly cause: Phrase;
  readonly cell?: TableCell;
  readonly span?: Span;
}

/** A value as SQL, which is null for NULL, and the column that it was read from. */
export interface FilledValue {
  readonly sql: string | null;
  readonly column?: string;
}

/** An expression with one row's values filled in, what it gave, and the parts that decided that. */
export interface Line {
  readonly pieces: readonly (string | FilledValue)[];
  /** Absent where evaluating this part by itself fails. */
  readonly outcome?: TruthName | FilledValue;
  readonly note?: string;
  /** Of the NULLs among the pieces. */
  readonly sources: readonly NullSource[];
  readonly children: readonly Line[];
  /** Sums up the children that are left out. */
  readonly rest?: string;
}

/** One of the rows that a row was made from. */
export type RowOrigin =
  | (Readonly<{ kind: 'row' }> & TableRow)
  | Readonly<{ kind: 'group'; keys: readonly string[] }>
  | Readonly<{ kind: 'recursion'; name: string; values: string; iteration: number }>
  | Readonly<{ kind: 'noFrom' }>;

export type Clause = 'WHERE' | 'HAVING' | 'QUALIFY';

/** What one operator did with the row. */
export interface Decision {
  readonly node: number;
  /** A filter's clause, a join's type, or else the kind of the node. */
  readonly code: Clause | JoinType | PlanNode['kind'];
  /** As in `WHERE` or `LEFT JOIN`. */
  readonly operator: string;
  /** Its condition, with names and not values. */
  readonly condition?: string;
  /** Of a filter: the row that it tested. */
  readonly tested?: readonly RowOrigin[];
  readonly effect: 'kept' | 'dropped' | 'made';
  readonly lines: readonly Line[];
  readonly sentence: Phrase;
  readonly span?: Span;
}

/** A row's fate under one plan. */
export interface Story {
  readonly plan: string;
  /** `consulted` is a row of a subquery or build side, which decides about other rows. */
  readonly verdict: 'present' | 'absent' | 'consulted' | 'untold';
  readonly summary: Phrase;
  readonly decisions: readonly Decision[];
}

export interface Explanation {
  readonly title: Phrase;
  /** One for each plan, or only one where both tell the same. */
  readonly stories: readonly Story[];
  readonly parting?: Phrase;
  /** What the guilty step took to be true. */
  readonly blame?: Phrase;
  /** The stored NULLs that it leads to. */
  readonly cells: readonly TableCell[];
  /** Where the query makes the deciding NULL, if no table stores it. */
  readonly span?: Span;
}

export type Question =
  /** A line of the diff, which is also any row of either result. */
  | Readonly<{ kind: 'result'; line: number }>
  | (Readonly<{ kind: 'input' }> & TableRow)
  /** The first row that differs, or else the first that was dropped as UNKNOWN. */
  | Readonly<{ kind: 'first' }>;

/** A test in a condition that was UNKNOWN. */
export interface UnknownPart {
  readonly span: Span;
  readonly hasSubquery: boolean;
}

export interface TracedLoss {
  readonly parts: readonly UnknownPart[];
  /** Whether an outer join's padding is among the row's causes. */
  readonly isPadded: boolean;
}

/** Rows that the query as written lost to UNKNOWN. */
export interface Loss {
  readonly count: number;
  readonly headline: Phrase;
  /** Some of the rows, or all where they are few. */
  readonly traced: readonly TracedLoss[];
  /** The conditions of filters that dropped rows, where they stand in the query's own text. */
  readonly conditions: readonly Span[];
  /** False where a join or a view dropped some of the rows. */
  readonly canKeepAll: boolean;
}

export interface ShownCell {
  readonly value: Cell;
  /** A NULL that an outer join put in the place of a missing row. */
  readonly isPadding?: boolean;
  /** Shown in the place of `value`, for a semi join's mark. */
  readonly truth?: TruthName;
}

/** `no match` is a join's, and `left out` is that of DISTINCT, LIMIT or a set operation. */
export type Drop = 'FALSE' | 'UNKNOWN' | 'no match' | 'left out';

export interface ShownRow {
  readonly cells: readonly ShownCell[];
  readonly drop?: Drop;
  /** The stored row that it started as. */
  readonly origin?: TableRow;
}

export interface RowList {
  readonly title: string;
  readonly columns: readonly string[];
  /** Some of each fate, where there are many. */
  readonly rows: readonly ShownRow[];
  readonly count: number;
  readonly drops?: Readonly<Partial<Record<Drop, number>>>;
  readonly note?: string;
  /** Of a build set. */
  readonly holdsNull?: boolean;
}

export interface NodeRows {
  readonly title: string;
  readonly lists: readonly RowList[];
  readonly note?: string;
}

export interface Iteration {
  readonly workTable: RowList;
  readonly found: RowList;
  readonly duplicates: RowList;
}

export interface FixpointPass {
  /** For each column, whether it may be NULL. */
  readonly workTable: readonly boolean[];
  readonly term: readonly boolean[];
}

export interface RecursionUnderPlan {
  readonly plan: string;
  /** The last iteration that ran. The anchor is iteration 0. */
  readonly last: number;
  /** False when a LIMIT or the budget stopped it. */
  readonly hasEnded: boolean;
  /** Absent where the recursion was over by then. */
  readonly iteration?: Iteration;
  readonly columns: readonly string[];
  readonly passes: readonly FixpointPass[];
}

export interface RecursionView {
  /** All the recursive CTEs of the query. */
  readonly names: readonly string[];
  readonly iteration: number;
  /** The last iteration worth showing: a runaway is followed only a little past the parting. */
  readonly last: number;
  readonly plans: readonly RecursionUnderPlan[];
  /** The first iteration in which the plans find different rows. */
  readonly partsAt?: number;
  /** For each column that was called never NULL and is not, where its first NULL appears. */
  readonly brokenClaims: readonly Readonly<{ iteration: number; column: string }>[];
}

/** A node of one of the two plans that are drawn for a step. */
export interface NodePlace {
  readonly step: number | 'all';
  readonly side: 'before' | 'after';
  readonly node: number;
}
