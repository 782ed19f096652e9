/** What the generator may use at one place in a query. */
import type { Dice } from './dice.ts';
import { FROM_INT, LITERALS, type Kind } from './kinds.ts';
import type { Field, Named } from './tables.ts';
import { has, usable, type Vocabulary } from './vocabulary.ts';

/** A column, or what stands for one, such as an aggregate in a grouped query. */
export interface Term extends Field {
  readonly sql: string;
  /** The table, view or CTE that it comes from. */
  readonly source?: string;
  /** It would mean something else inside a subquery. */
  readonly local?: boolean;
}

/** Values, conditions and queries hold each other, so the files that write them meet here. */
export interface Writer {
  readonly vocabulary: Vocabulary;
  readonly value: (kind: Kind, scope: Scope) => string;
  readonly condition: (scope: Scope) => string;
  /** Its columns are c1, c2 and so on. */
  readonly query: (kinds: readonly Kind[], scope: Scope) => string;
  /** A query that an expression can use as one value. */
  readonly scalarQuery: (kind: Kind, scope: Scope) => string;
  readonly newName: (prefix: string) => string;
  /** Unused names that differ from a stored column's or table's only in case. A query has each once. */
  readonly columnTwins: string[];
  readonly tableTwins: string[];
  /** Whether the query fails may rest on the order of evaluation, which SQL leaves open. */
  mayFail: boolean;
  /** The real engine has all that it uses. */
  isPortable: boolean;
}

export interface Scope {
  readonly dice: Dice;
  readonly writer: Writer;
  readonly named: readonly Named[];
  readonly terms: readonly Term[];
  /** The columns of enclosing queries. */
  readonly outer: readonly Term[];
  /** How many levels of queries, and of expressions, may still nest here. */
  readonly queryDepth: number;
  readonly depth: number;
}

export const COMPARISONS = ['=', '<>', '<', '<=', '>', '>='];

/** A factor for a weight: 1 where the engine has the construct, and otherwise 0. */
export function given(construct: string, { writer }: Scope): number {
  return Number(has(writer.vocabulary, construct));
}

/** One of the forms that the engine takes. */
export function pickForm(forms: readonly string[], { dice, writer }: Scope): string {
  return dice.pick(usable(writer.vocabulary, forms));
}

/** A query as a table, with these names for its columns. */
export function withColumnList(query: string, name: string, list: string, scope: Scope): string {
  return given('column list', scope)
    ? `(${query}) ${name} (${list})`
    : `(WITH listed (${list}) AS (${query}) SELECT * FROM listed) ${name}`;
}

/** A query as one side of a set operation. */
export function parenthesized(query: string, scope: Scope): string {
  return `${given('parenthesized query', scope) ? '' : 'SELECT * FROM '}(${query})`;
}

export function deeper(scope: Scope): Scope {
  return { ...scope, depth: scope.depth - 1 };
}

export function inSubquery(scope: Scope): Scope {
  const outer = [...scope.terms.filter(({ local }) => !local), ...scope.outer];
  return { ...scope, terms: [], outer, queryDepth: scope.queryDepth - 1, depth: 1 };
}

export function literal(kind: Kind, { dice }: Scope): string {
  return dice.chance(0.08) ? `NULL::${kind}` : dice.pick(LITERALS[kind]);
}

export function ofKind(terms: readonly Term[], kind: Kind): Term[] {
  return terms.filter((term) => term.kind === kind);
}

/** Where there is no column of that kind, one is made from a number, or it is a literal. */
export function column(kind: Kind, scope: Scope): string {
  const [own, outer] = [scope.terms, scope.outer].map((terms) => ofKind(terms, kind));
  const terms = scope.dice.chance(outer.length > 0 ? 0.1 : 0) ? outer : own;
  if (terms.length > 0) return scope.dice.pick(terms).sql;
  const number = scope.dice.pick(ofKind(scope.terms, 'int'));
  const form = scope.writer.vocabulary.fromInt?.[kind] ?? FROM_INT[kind];
  return number ? form.replace('$', number.sql) : literal(kind, scope);
}

/** The kind of a column in reach. */
export function kindAtHand({ dice, terms }: Scope): Kind {
  return dice.pick(terms)?.kind ?? 'int';
}

export function negation({ dice }: Scope): string {
  return dice.pick(['', 'NOT ']);
}

export function direction(scope: Scope): string {
  return pickForm(['', '', ' DESC', ' NULLS FIRST', ' DESC NULLS LAST'], scope);
}

export function termsOf({ name: source, fields }: Named, alias: string): Term[] {
  return fields.map((field) => ({
    ...field,
    source,
    sql: `${alias}.${field.name}${field.cast ?? ''}`,
  }));
}

export function resultFields(kinds: readonly Kind[]): Field[] {
  return kinds.map((kind, i) => ({ name: `c${i + 1}`, kind }));
}
