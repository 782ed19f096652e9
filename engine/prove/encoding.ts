/** What gathers while plans are turned into formulas. The operators reach each other through it. */
import type { Span } from '../base/error.ts';
import type { Column, Expr, Parameter } from '../plan/expression.ts';
import type { PlanNode } from '../plan/node.ts';
import type { Value } from '../types/type.ts';
import type { Row } from './rows/row.ts';
import type { Summaries } from './rows/summaries.ts';
import type { Twins } from './rows/twins.ts';
import type { Term, Uninterpreted } from './smt/term.ts';
import type { Constants } from './values/constants.ts';
import type { Symbolic } from './values/symbolic.ts';

/** The values of the columns that an expression may read. */
export type Scope = ReadonlyMap<Column, Symbolic>;

/** A call of which the formula knows only how it treats NULL. */
export interface Approximation {
  readonly name: string;
  readonly span?: Span;
  readonly args: readonly Symbolic[];
  readonly result: Symbolic;
  /** We cannot run it at all. */
  readonly isOpaque: boolean;
  /** States the true result for these arguments. Absent where that cannot be worked out. */
  readonly lemmaAt?: (args: readonly Value[]) => Term;
}

/** Something that may happen at a place in a query. */
export interface Occasion {
  readonly when: Term;
  readonly what: string;
  readonly span?: Span;
}

/** What a node is encoded for: the enclosing queries' row, and the columns that are read above. */
export interface Demand {
  readonly outer: Scope;
  readonly needed: ReadonlySet<Column>;
}

export interface Encoding {
  /** The most rows that a table has. Without it, one generic row stands for all of a table's. */
  readonly bound: number | undefined;
  /** Whether the plans are for one reading of the clock, as an optimizer's steps are. */
  readonly stopsClock: boolean;
  readonly constants: Constants;
  readonly summaries: Summaries;
  readonly twins: Twins;
  readonly approximations: Approximation[];
  readonly parameters: Map<Symbolic, Parameter>;
  /** Where a result rests on an order that SQL leaves open. */
  readonly openOrders: Occasion[];
  /** Where a recursion or a series has more rows than were unrolled. */
  readonly overruns: Occasion[];
  /** The previous round's rows of each recursion, by its `iteration` column. */
  readonly workTables: Map<Column, readonly Row[]>;
  /** States what is true of every real database. */
  assume(fact: Term): void;
  /** States what makes a model likelier to show a difference when it is run. No claim rests on it. */
  prefer(wish: Term): void;
  /**
   * Whether it follows from the schema, whatever its free variables are. Given the summaries that
   * only one side of it has, the solver tries harder, and is told what they mean.
   */
  proves(claim: Term, unshared?: readonly Uninterpreted[]): boolean;
  value(expr: Expr, scope: Scope): Symbolic;
  rows(node: PlanNode, demand: Demand): readonly Row[];
  /** The rows of a table, each with its cells by position. */
  scan(table: string): readonly StoredRow[];
}

export interface StoredRow extends Pick<Row, 'variables' | 'present' | 'identity'> {
  readonly cell: (position: number) => Symbolic;
}
