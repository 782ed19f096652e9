/** What the binder knows at one place in a query. */
import { SqlError, type Span } from '../base/error.ts';
import type { Remark } from '../base/notes.ts';
import { counted } from '../base/wording.ts';
import type { Schema } from '../catalog/schema.ts';
import type { Dialect } from '../dialects/dialect.ts';
import { Clock } from '../functions/clock.ts';
import type { Column, Expr } from '../plan/expression.ts';
import type { Ids } from '../plan/ids.ts';
import type { AggregateCall, NamedQuery, PlanNode, Relation, Window } from '../plan/node.ts';
import type { Call, Expression, Query, Select, SelectItem } from '../sql/syntax.ts';
import type { Cell, SqlType } from '../types/type.ts';

/** A bound query. Its columns bear the names of its select list. */
export interface Bound extends Relation {
  readonly orderedBy?: readonly Column[];
}

/** Queries and expressions hold each other, so the files that bind them meet here. */
export interface Binder {
  readonly schema: Schema;
  readonly ids: Ids;
  readonly clock: Clock | undefined;
  readonly parameters: ReadonlyMap<string, Cell>;
  /** How many expressions it has bound so far. */
  readonly size: number;
  query(query: Query, env: Env): Bound;
  /** As `query`, for a whole statement or view, which has nothing around it. */
  statement(query: Query): Bound;
  /** How many expressions of such a query can be bound before an error. Infinity, if it has none. */
  reach(query: Query): number;
  /** Records that what `bindIt` makes goes by a name. */
  named(label: Omit<NamedQuery, 'firstId' | 'endId'>, bindIt: () => Bound): Bound;
  expression(expression: Expression, env: Env): Expr;
  note(span: Span, ...remark: Remark): void;
  /** The plan's rows might not be PostgreSQL's, since we cannot tell `unknown`. */
  refuseRun(unknown: string, span: Span): void;
}

/** A column as a name finds it. The merged column of a FULL JOIN ... USING is an expression. */
export interface Named {
  readonly name: string;
  readonly expr: Expr;
  /** Of a select item, as it was written. */
  readonly syntax?: Expression;
  /** It may be a struct whose fields are in reach as columns, as an item of UNNEST may. */
  readonly showsFields?: boolean;
}

export interface NamedTable {
  readonly name: string;
  /** What it is called outside the query, which an alias hides. */
  readonly formerName?: string;
  /** Its schema, where it has no alias and another schema has a table of its name. */
  readonly schema?: string;
  /** A function without an alias, whose name another may share. */
  readonly isUnnamed?: boolean;
  /** Of a function with one column, which its name stands for in place of a row. */
  readonly value?: Expr;
  readonly columns: readonly Named[];
}

/** A FROM item: its plan, its tables for qualified names, and the columns of `*`. */
export interface BoundFrom {
  readonly node: PlanNode;
  readonly tables: readonly NamedTable[];
  readonly columns: readonly Named[];
}

/** What one SELECT's expressions ask to have computed beneath them. */
export interface Level {
  readonly select: Select;
  readonly aggregates: AggregateCall[];
  readonly groupings: { column: Column; args: readonly Expr[]; span: Span }[];
  readonly windows: Pick<Window, 'partitionBy' | 'orderBy' | 'calls' | 'span'>[];
  readonly series: PlanNode[];
}

export type Clause =
  | 'FROM'
  | 'ON'
  | 'WHERE'
  | 'GROUP BY'
  | 'HAVING'
  | 'SELECT'
  | 'QUALIFY'
  | 'ORDER BY'
  | 'LIMIT'
  | 'VALUES'
  | 'SET'
  | 'RETURNING';

export interface Scope {
  readonly parent?: Scope;
  readonly source?: BoundFrom;
  readonly clause: Clause;
  /** The whole condition, where the clause is ON. */
  readonly on?: Expression;
  readonly level?: Level;
  /** Select items that a name falls back on, where other dialects allow that. */
  readonly aliases?: readonly SelectItem[];
  readonly aliasesFirst?: boolean;
  /** Those of the aliases that hide a column, where not all do. */
  readonly preferredAliases?: readonly SelectItem[];
}

export interface CommonTableBinding {
  readonly name: string;
  /** Its own name within a WITH that lacks RECURSIVE: a real table of that name comes first. */
  readonly yields?: boolean;
  bind(alias: string, span: Span, from: Env): Bound;
}

export interface Env {
  /** The types that an INSERT wants of select items which have none of their own. */
  readonly itemTypes?: ReadonlyMap<Expression, SqlType>;
  readonly binder: Binder;
  /** Operands that are bound through these, since a big one must be bound only once. */
  readonly repeated?: ReadonlyMap<Expression, () => Expr>;
  readonly dialect: Dialect;
  /** Innermost first. */
  readonly commonTables: readonly CommonTableBinding[];
  readonly scope?: Scope;
  /** The enclosing constructs that a recursive CTE may not refer to itself through. */
  readonly barriers: readonly string[];
}

export function within(env: Env, scope: Omit<Scope, 'parent'>): Env {
  return { ...env, scope: { ...scope, parent: env.scope } };
}

export function behind(env: Env, barrier: string): Env {
  return { ...env, barriers: [...env.barriers, barrier] };
}

export function bind(expression: Expression, env: Env): Expr {
  return env.repeated?.get(expression)?.() ?? env.binder.expression(expression, env);
}

export function bindError(message: string, span: Span | undefined): SqlError {
  return new SqlError('bind', message, span);
}

export function unsupported(what: string, span: Span | undefined): SqlError {
  return new SqlError('unsupported', `${what} is not supported.`, span);
}

export function expectArguments({ name, args, span }: Call, least: number, most: number): void {
  if (args.length >= least && args.length <= most) return;
  const upTo =
    most === Infinity ? `at least ${counted(least, 'argument')}` : `${least} to ${most} arguments`;
  const expected = least === most ? counted(least, 'argument') : upTo;
  throw bindError(`${name.text} takes ${expected}, not ${args.length}.`, span);
}
