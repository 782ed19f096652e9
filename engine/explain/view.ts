/** Plans and results as plain data, ready to draw. */
import type { NamedQuery } from '../plan/node.ts';
import type { Phrase } from '../plan/phrase.ts';
import type { Span } from '../base/error.ts';
import type { Cell } from '../types/type.ts';

export type { DiffRow, ResultDiff } from '../judge/diff.ts';
export type { Phrase };

export interface FieldView {
  /** Query-wide: the same field has the same id at every node and step. */
  readonly id: number;
  readonly name: string;
  readonly type: string;
  readonly nullable: boolean;
  /** The chain of reasons. The first says "x may be NULL", and each later one starts "because". */
  readonly reasons: readonly Phrase[];
  /** The field is called never NULL, yet the run put a NULL in it. */
  readonly claimBroken?: boolean;
  /** Where the node makes it: the ids of the fields that it is made from. */
  readonly sources?: readonly number[];
  /** The node filters, joins, groups or sorts on it. */
  readonly tested?: boolean;
}

export interface RecursiveColumnView {
  readonly anchor: FieldView;
  readonly workTable: FieldView;
  readonly recursiveTerm: FieldView;
  readonly output: FieldView;
  /** The cast that fits the recursive term to the anchor's type, as SQL. */
  readonly cast?: string;
}

/** What another engine's plan shows about an operator whose answer turns on NULL. */
export interface NullHandling {
  /** A few words for the node, such as "not null-aware". */
  readonly label: string;
  readonly remark: string;
}

/** A CTE, a view or a derived table. */
export type NamedQueryView = Pick<NamedQuery, 'kind' | 'name' | 'alias'>;

export interface NodeView {
  /** Stays the same when a rewrite moves or edits the node. */
  readonly id: number;
  /** Such as `Filter`, `LeftJoin` or `Scan orders`. */
  readonly title: string;
  /** On a scan. */
  readonly table?: string;
  /** The predicate, assignments or keys, one a line. */
  readonly details: readonly string[];
  /** What the operator does, in a sentence. */
  readonly description: string;
  readonly fields: readonly FieldView[];
  /** The label of the edge from the parent: probe, build, anchor, recursive term, subquery 1. */
  readonly role?: string;
  readonly children: readonly NodeView[];
  /** Where the query text gave rise to it. */
  readonly span?: Span;
  /** More of the text that it carries out: its conditions and calls, wherever they were written. */
  readonly partSpans?: readonly Span[];
  /** The named queries that it is the top of, outermost first. */
  readonly tops?: readonly NamedQueryView[];
  /** Rows emitted over all `runs`. Absent when the plan could not be watched. */
  readonly rows?: Readonly<{ count: number; runs: number; cutShort: boolean }>;
  /** The rows that a filter or join dropped. `unmatched` are a join's rows that found no partner. */
  readonly dropped?: Readonly<{ asFalse: number; asUnknown: number; unmatched: number }>;
  /** The count differs from this node's count in the plan before, and the result went wrong. */
  readonly rowsWrong?: boolean;
  readonly change?: 'added' | 'removed' | 'changed';
  /** On a work table: the id of the recursive CTE that feeds it. */
  readonly loopsTo?: number;
  /** On a recursive CTE. */
  readonly recursiveColumns?: readonly RecursiveColumnView[];
  /** In a pasted plan: timings and estimates, such as `0.05 ms`. */
  readonly metrics?: readonly string[];
  /** In a pasted plan: the rest of what it says of the node, one a line. */
  readonly extras?: readonly string[];
  readonly nullHandling?: NullHandling;
}

export interface PlanView {
  readonly root: NodeView;
  /** The result's columns, in order. */
  readonly result: readonly FieldView[];
  /** The same tree as indented text. */
  readonly text: string;
}

/** The mark of one semi join for each probe row, before and after it was rewritten. */
export interface MarkTable {
  readonly mark: string;
  readonly columns: readonly string[];
  readonly rows: readonly Readonly<{ cells: readonly Cell[]; before: Cell; after: Cell }>[];
  readonly omitted: number;
}

export interface StepView {
  readonly before: PlanView;
  readonly after: PlanView;
  /** The field that the step turns on, to point out in both trees. */
  readonly focusField?: number;
  /** The plans are of two queries, so an id in one means nothing in the other. */
  readonly unrelated?: boolean;
}

/** A "never NULL" claim that the data proved false. */
export interface BrokenClaim {
  /** The claim and its chain of reasons. */
  readonly reasons: readonly Phrase[];
  /** Where the first NULL broke it. */
  readonly breach: Phrase;
}
