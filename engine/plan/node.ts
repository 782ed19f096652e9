/** The operators of a plan, each described by the rows that it emits. */
import type { Span, SqlError } from '../base/error.ts';
import type { Note } from '../base/notes.ts';
import type { TableSchema } from '../catalog/schema.ts';
import type { AggregateFunction, TableFunction, WindowFunction } from '../functions/signature.ts';
import type { SqlType, Truth, Value, ResultText } from '../types/type.ts';
import type { Column, Expr } from './expression.ts';

/** A node keeps its id when a rewrite moves or edits it. */
type Operator<Kind extends string, Fields> = Readonly<
  { kind: Kind; id: number; span?: Span } & Fields
>;

/** Some of a node's columns, in order. A node's own column order means nothing. */
export interface Relation {
  readonly root: PlanNode;
  readonly columns: readonly Column[];
}

/** When `expr` is `column` itself, the column passes through. */
export interface Assignment {
  readonly column: Column;
  readonly expr: Expr;
}

export interface SortKey {
  readonly expr: Expr;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
  /** Where it was written, if that was without NULLS FIRST or LAST. */
  readonly defaultedAt?: Span;
}

/** `positions` gives each column's place in the table. */
export type Scan = Operator<
  'scan',
  { table: TableSchema; alias: string; columns: readonly Column[]; positions: readonly number[] }
>;

/** No rows is the empty relation. One row of no columns stands for a missing FROM. */
export type Values = Operator<
  'values',
  { columns: readonly Column[]; rows: readonly (readonly Expr[])[] }
>;

/** generate_series. No rows if an argument is NULL. */
export type Series = Operator<'series', { column: Column; start: Expr; stop: Expr; step: Expr }>;

/** The rows of `unnest`, or of a function that we cannot run. */
export type TableCall = Operator<
  'tableFunction',
  { fn: TableFunction; args: readonly Expr[]; columns: readonly Column[] }
>;

/** Keeps a row only when the condition is TRUE. */
export type Filter = Operator<'filter', { input: PlanNode; condition: Expr }>;

export type Project = Operator<'project', { input: PlanNode; outputs: readonly Assignment[] }>;

/**
 * Rows match when `on` is TRUE. `semi` and `anti` emit left columns only. `single` is a left join
 * that fails on a second match, as a scalar subquery does. The right side is lateral when it reads
 * the left side's columns.
 */
export type JoinType = 'inner' | 'left' | 'right' | 'full' | 'semi' | 'anti' | 'single';
export type Join = Operator<'join', { type: JoinType; left: PlanNode; right: PlanNode; on: Expr }>;

/** What a semi join knows when it has looked up one probe row. */
export interface Probed {
  readonly mark: Truth;
  readonly probeHasNull: boolean;
  readonly buildHasNull: boolean;
}

/**
 * Each left (probe) row with a mark. Among the right (build) rows for which `on` is TRUE, the mark
 * is TRUE if a `comparison` is TRUE, else NULL if one is UNKNOWN, else FALSE.
 */
export type MarkJoin = Operator<
  'markJoin',
  {
    left: PlanNode;
    right: PlanNode;
    on: Expr;
    comparison: Expr;
    mark: Column;
    /** Stands in for the sound operator when a bug is replayed. */
    replica?: Readonly<{ label: string; mark: (probed: Probed) => Truth }>;
  }
>;

export interface AggregateCall {
  readonly column: Column;
  readonly fn: AggregateFunction;
  readonly args: readonly Expr[];
  readonly distinct: boolean;
  readonly orderBy: readonly SortKey[];
  readonly filter?: Expr;
  readonly span?: Span;
}

/** GROUPING(...): a bit for each of `keys` that the row's grouping set leaves out. */
export interface GroupingCall {
  readonly column: Column;
  readonly keys: readonly Column[];
}

/**
 * A row for each group of each set; NULL keys group together. Without `sets` there is one set of
 * all keys. A key outside the set is NULL, and an empty set has one row even on empty input.
 */
export type Aggregate = Operator<
  'aggregate',
  {
    input: PlanNode;
    keys: readonly Assignment[];
    sets?: readonly (readonly Column[])[];
    calls: readonly AggregateCall[];
    groupings: readonly GroupingCall[];
  }
>;

export interface FrameBound {
  readonly kind:
    'unbounded preceding' | 'preceding' | 'current row' | 'following' | 'unbounded following';
  readonly offset?: Expr;
}

export interface Frame {
  readonly unit: 'rows' | 'range' | 'groups';
  readonly start: FrameBound;
  readonly end: FrameBound;
  readonly exclude: 'no others' | 'current row' | 'group' | 'ties';
}

export const USUAL_FRAME: Frame = {
  unit: 'range',
  start: { kind: 'unbounded preceding' },
  end: { kind: 'current row' },
  exclude: 'no others',
};

export interface WindowCall {
  readonly column: Column;
  readonly fn: WindowFunction | AggregateFunction;
  readonly args: readonly Expr[];
  readonly distinct: boolean;
  readonly filter?: Expr;
  readonly ignoreNulls: boolean;
  readonly frame: Frame;
  readonly span?: Span;
}

/** Each input row, with the calls computed over its partition. */
export type Window = Operator<
  'window',
  {
    input: PlanNode;
    partitionBy: readonly Expr[];
    orderBy: readonly SortKey[];
    calls: readonly WindowCall[];
  }
>;

/** The first row for each value of `keys`; NULLs are equal. Fewer keys than columns is DISTINCT ON. */
export type Distinct = Operator<'distinct', { input: PlanNode; keys: readonly Column[] }>;

export type Sort = Operator<'sort', { input: PlanNode; keys: readonly SortKey[] }>;

/** A NULL count or offset counts as absent. `ties` are the columns of WITH TIES. */
export type Limit = Operator<
  'limit',
  { input: PlanNode; count?: Expr; offset?: Expr; ties?: readonly Column[] }
>;

/** NULLs are equal. A union has any number of inputs, the others have two. */
export type SetOperation = Operator<
  'setOperation',
  {
    operator: 'union' | 'intersect' | 'except';
    all: boolean;
    inputs: readonly Relation[];
    columns: readonly Column[];
  }
>;

/**
 * The anchor's rows, then the recursive term's on the previous round's rows, until a round has
 * none. `iteration` is a column that no node emits: the work table reads it, which makes all that
 * depends on the work table correlated in the ordinary way.
 */
export type Recursive = Operator<
  'recursive',
  {
    name: string;
    all: boolean;
    anchor: Relation;
    term: Relation;
    columns: readonly Column[];
    iteration: Column;
  }
>;

/** The previous round's rows, with a column for each of the CTE's. */
export type WorkTable = Operator<
  'workTable',
  {
    name: string;
    columns: readonly Column[];
    iteration: Column;
    /** Stands in for the sound operator when a bug is replayed: `columns` read NULL otherwise. */
    replica?: Readonly<{
      label: string;
      columns: readonly Column[];
      readNull: (type: SqlType) => Value;
    }>;
  }
>;

export type PlanNode =
  | Scan
  | Values
  | Series
  | TableCall
  | Filter
  | Project
  | Join
  | MarkJoin
  | Aggregate
  | Window
  | Distinct
  | Sort
  | Limit
  | SetOperation
  | Recursive
  | WorkTable;

/** One use of a CTE, a view or a derived table. */
export interface NamedQuery {
  readonly kind: 'cte' | 'view' | 'derived';
  readonly name: string;
  /** What the query around it calls it. */
  readonly alias: string;
  readonly span: Span;
  /** Its nodes and columns have the ids from `firstId` to just before `endId`. */
  readonly firstId: number;
  readonly endId: number;
}

export interface Plan extends Relation {
  /** Innermost first. They only label what is drawn. */
  readonly namedQueries?: readonly NamedQuery[];
  /** The columns of a top-level ORDER BY. The root emits them too. */
  readonly orderedBy: readonly Column[];
  /** No node or column has this id or a higher one. */
  readonly nextId: number;
  readonly resultText?: ResultText;
  /** Why it can be analysed but not run, if its rows might not be PostgreSQL's. */
  readonly refusal?: SqlError;
  /** How its text was read, where it is to be held against another text's plan. */
  readonly notes?: readonly Note[];
}

/** Whether a bug has put a faulty operator in the place of the node's own. */
export function isReplica(node: PlanNode): boolean {
  return 'replica' in node && node.replica !== undefined;
}
