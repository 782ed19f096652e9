/**
 * What an engine makes of SQL, as named settings. The binder lowers a query by them into a plan
 * that means the same everywhere, so nothing after the binder asks for the dialect.
 */
import type { Shelves } from '../functions/shelf.ts';
import type { ScalarFunction } from '../functions/signature.ts';
import type { Grammar } from '../sql/grammar.ts';
import type { Expression, TypeName } from '../sql/syntax.ts';
import type { CastContext, ResultText, SqlType, Value } from '../types/type.ts';
import type { DialectName } from './names.ts';

/** One side of a comparison. Its type has its modifiers. */
export interface Comparand {
  readonly type: SqlType;
  readonly origin: 'column' | 'cast' | 'constant' | 'computed';
}

/** A function of the dialect's own, `shared` for PostgreSQL's cast, or nothing for a refusal. */
export type DialectCast = ScalarFunction | 'shared' | undefined;

export interface TypeRules {
  /** Nothing, where the name means what it means with no dialect. */
  named(written: TypeName, place: 'column' | 'cast'): SqlType | undefined;
  number(text: string): { type: SqlType; value: Value };
  /** The type of a string literal. If it is the unknown type, its place decides. */
  readonly string: SqlType;
  /** Of a column that a query fills with a bare NULL, where that is not text. */
  readonly bareNull?: SqlType;
  /** Of a stored column that declares none. Without it, the column's values decide. */
  readonly untypedColumn?: SqlType;
  /** The type that a stored column takes on for a value that its own cannot hold. */
  readonly loosened?: (declared: SqlType, type: SqlType, value: Value) => SqlType | undefined;
  /** Types that no value keeps: a boolean may become an integer, and text may take a collation. */
  readonly heldAs: ReadonlyMap<SqlType, SqlType>;
  /** The type in which the results of a CASE, or the sides of a UNION, meet. */
  common(types: readonly SqlType[], place: 'expression' | 'set operation'): SqlType | undefined;
  /** The whole type of a set operation's column, from those that its sides were written with. */
  readonly combined?: (type: SqlType, sides: readonly SqlType[]) => SqlType;
  compared(left: Comparand, right: Comparand): SqlType | undefined;
  /** `to` has its modifiers, which are applied afterwards. A string literal comes as text. */
  cast(from: SqlType, to: SqlType, context: CastContext): DialectCast;
  /** What an argument may be cast to when no overload takes it as it is, the likeliest first. */
  standIns(type: SqlType): readonly SqlType[];
  /** Whether the exact results of a CASE or COALESCE all get the greatest scale among them. */
  readonly sharesScale?: boolean;
  readonly resultText?: ResultText;
}

/**
 * Whatever is neither its own nor shared is opaque. Rules and facts know some functions by name, so
 * an own `count` must count and an own `nullif` must give its first argument or NULL.
 */
export interface FunctionTable {
  readonly own: Shelves;
  /** Whether the name, or the catalogue's overload with these parameters, means the same here. */
  shares(name: string, params?: readonly SqlType[]): boolean;
}

export interface Dialect {
  /** Absent, as the grammar is, where none was chosen. */
  readonly name?: DialectName;
  readonly grammar?: Grammar;
  readonly title: string;
  readonly types: TypeRules;
  readonly functions: FunctionTable;
  /** Says a form of its own in forms that the binder knows. Its parts are offered in their turn. */
  readonly rewrite?: (syntax: Expression) => Expression | undefined;

  /** `last` holds for both directions. */
  readonly nullsSort: 'high' | 'low' | 'last';
  /** With `any value`, a number is TRUE unless it is 0, and anything else is cast. */
  readonly conditions: 'boolean' | 'any value';
  readonly inLists: 'one type' | 'item by item';
  /** Whether NULLIF has its first argument's type, rather than that of the comparison. */
  readonly nullIfKeepsType: boolean;
  /** Whether the default of LAG and LEAD is cast to the type of their first argument. */
  readonly lagKeepsType: boolean;
  /** Whether a string in a select list can still take the type of the other side of a UNION. */
  readonly selectedStrings: 'open' | 'text';
  /** Whether a bare NULL that a subquery selects can still take the type of what it meets. */
  readonly selectedNulls: 'open' | 'text';
  /** What a subquery that is used as a value gives when it has several rows. */
  readonly severalRows: 'error' | 'first row';
  /** With `extreme row`, a lone MIN or MAX says which row of the group it is read from. */
  readonly ungroupedColumns: 'error' | 'any row' | 'extreme row';
  /** What a name in HAVING means when both a select item and an ungrouped column have it. */
  readonly havingPrefers: 'column' | 'alias';
  /** What HAVING makes of a query that has neither GROUP BY nor an aggregate. */
  readonly loneHaving: 'one group' | 'filter';
  readonly aliasesReachSubqueries: boolean;
  /** Whether an aggregate with DISTINCT sees its values sorted, or in an open order. */
  readonly distinctSorts: boolean;
  /** Whether ORDER BY may use what DISTINCT does not compare. */
  readonly ordersBeyondDistinct: boolean;
  /** Whose select list the ORDER BY of a set operation may point into. */
  readonly setOrderNames: 'first select' | 'any select';
  /** Where `*` shows a column that USING has merged. */
  readonly usingColumns: 'first' | 'first, then the kept side' | 'in place';
  /** Whether a subquery in FROM sees the tables before it without LATERAL. */
  readonly alwaysLateral: boolean;
  /** Whether a recursive CTE's columns keep the anchor's types, or widen to hold the term's too. */
  readonly recursiveTypes: 'anchor' | 'common';
  /** With `row id`, a lone INTEGER key counts its rows, and any other key may hold NULL. */
  readonly primaryKeys: 'not null' | 'row id';
  /** What a negative constant does as a LIMIT or an OFFSET. */
  readonly negativeLimit: 'error' | 'ignored';
}
