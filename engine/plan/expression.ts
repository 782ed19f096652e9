/** Typed expressions over columns. Operands already have the types that their operator needs. */
import type { Span } from '../base/error.ts';
import type { ScalarFunction } from '../functions/signature.ts';
import type { ComparisonOperator } from '../sql/syntax.ts';
import { UNKNOWN_TYPE } from '../types/index.ts';
import { asciiCased } from '../types/text.ts';
import type { Cast, Cell, SqlType, Truth, Value } from '../types/type.ts';
import type { Relation } from './node.ts';

/** One object for each column of a query, so identity is equality. Names are only labels. */
export interface Column {
  readonly id: number;
  readonly name: string;
  readonly table?: string;
  /** What its values compute as. */
  readonly type: SqlType;
  /** Its whole type, where that has modifiers or is a domain. */
  readonly declared?: SqlType;
  /** It was selected as a bare NULL, so the binder may give its uses any type. */
  readonly isBareNull?: boolean;
}

type Typed<Kind extends string, Fields> = Readonly<
  { kind: Kind; type: SqlType; span?: Span } & Fields
>;

export type CompareOperator = ComparisonOperator | 'IS DISTINCT FROM' | 'IS NOT DISTINCT FROM';

/** `declared` is the whole type that a written cast gave it. */
export type Literal = Typed<'literal', { value: Value; declared?: SqlType }>;
/** `qualifier` is the name written before it, where that is not the column's own table. */
export type ColumnRef = Typed<'column', { column: Column; qualifier?: string }>;
/** What a call computes from its arguments, in place of a function's code: see shared.ts. */
export interface Template {
  readonly params: readonly Column[];
  /** It reads nothing but `params`. */
  readonly body: Expr;
  /** How many of the first arguments it mentions several times. */
  readonly repeated: number;
}
export type Call = Typed<
  'call',
  { fn: ScalarFunction; args: readonly Expr[]; template?: Template }
>;
/** `text` is how it was written. `given` is its value for a run, and no rule ever reads it. */
export type Parameter = Typed<'parameter', { name: string; text: string; given?: Cell }>;
export type CastExpr = Typed<'cast', { operand: Expr; to: SqlType; cast: Cast; implicit: boolean }>;
export type Compare = Typed<'compare', { operator: CompareOperator; left: Expr; right: Expr }>;
export type Logical = Typed<'and' | 'or', { operands: readonly Expr[] }>;
export type Not = Typed<'not', { operand: Expr }>;
/** IS [NOT] NULL, TRUE or FALSE. Never NULL itself. */
export type Is = Typed<'is', { operand: Expr; test: Truth; negated: boolean }>;
export type Branch = Readonly<{ when: Expr; result: Expr }>;
/** Evaluates only the branch that it takes. `asIf` prints it as IF(when, result, otherwise). */
export type Case = Typed<'case', { branches: readonly Branch[]; otherwise: Expr; asIf?: boolean }>;
/** Stops evaluating at the first operand that is not NULL. */
export type Coalesce = Typed<'coalesce', { operands: readonly Expr[] }>;
export type InList = Typed<'inList', { operand: Expr; items: readonly Expr[] }>;

/** NULL when the query has no row, and an error when it has several. */
export type ScalarSubquery = Typed<'scalar', { query: Relation }>;
export type Exists = Typed<'exists', { query: Relation }>;
/** IN is `= ANY`. Several operands are a row value, compared with all the query's columns. */
export type Quantified = Typed<
  'quantified',
  {
    operands: readonly Expr[];
    operator: ComparisonOperator;
    quantifier: 'any' | 'all';
    query: Relation;
  }
>;
export type Subquery = ScalarSubquery | Exists | Quantified;

export type Expr =
  | Literal
  | ColumnRef
  | Call
  | Parameter
  | CastExpr
  | Compare
  | Logical
  | Not
  | Is
  | Case
  | Coalesce
  | InList
  | Subquery;

export function isSubquery(expr: Expr): expr is Subquery {
  return expr.kind === 'scalar' || expr.kind === 'exists' || expr.kind === 'quantified';
}

/** The type with its modifiers, which survive wherever a value is only passed on. */
export function declaredTypeOf(expr: Expr): SqlType {
  switch (expr.kind) {
    case 'literal':
      return expr.declared ?? expr.type;
    case 'column':
      return expr.column.declared ?? expr.type;
    case 'cast':
      return collatedLike([expr.operand], expr.to);
    case 'scalar':
      return expr.query.columns[0].declared ?? expr.type;
    case 'coalesce':
      return sharedModifiers(expr.operands.map(declaredTypeOf));
    case 'case': {
      const results = [expr.otherwise, ...expr.branches.map(({ result }) => result)];
      return sharedModifiers(results.map(declaredTypeOf));
    }
    case 'call':
      if (expr.template) return declaredTypeOf(expr.template.body);
      if (expr.fn.name === 'collate') return asciiCased(declaredTypeOf(expr.args[0]));
      return expr.fn.name === 'nullif' && expr.args.at(0)?.type === expr.type
        ? computedFrom(declaredTypeOf(expr.args[0]))
        : collatedLike(expr.args, expr.type);
    default:
      return expr.type;
  }
}

const computedFrom = (type: SqlType): SqlType => (type.affinity ? type.base : type);

/** Of types with one base: the type itself if they are all the same, and else the base. */
export function sharedModifiers([first, ...rest]: readonly SqlType[]): SqlType {
  if (rest.every((type) => type === first)) return computedFrom(first);
  return [first, ...rest].some((type) => type.isAsciiCased) ? asciiCased(first.base) : first.base;
}

export function isAsciiCased(expr: Expr): boolean {
  return expr.type.category === 'text' && declaredTypeOf(expr).isAsciiCased === true;
}

/** Text that is made from text under COLLATE "C" is under it too. */
export function collatedLike(operands: readonly Expr[], type: SqlType): SqlType {
  return type.category === 'text' && operands.some(isAsciiCased) ? asciiCased(type) : type;
}

/** A bare NULL, string or parameter, which its place has yet to give a type. */
export function isUntyped(expr: Expr): expr is Literal | Parameter {
  return expr.type === UNKNOWN_TYPE && (expr.kind === 'literal' || expr.kind === 'parameter');
}

export function isLiteral(expr: Expr, value: Value): boolean {
  return expr.kind === 'literal' && expr.value === value;
}

/** Whether the comparison treats NULL as a value, and so is never UNKNOWN. */
export function isNullSafe(operator: CompareOperator): boolean {
  return operator === 'IS DISTINCT FROM' || operator === 'IS NOT DISTINCT FROM';
}

export const NEGATED = {
  '=': '<>',
  '<>': '=',
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
  'IS DISTINCT FROM': 'IS NOT DISTINCT FROM',
  'IS NOT DISTINCT FROM': 'IS DISTINCT FROM',
} as const satisfies Record<CompareOperator, CompareOperator>;

export function isEquality(expr: Expr): expr is Compare & { readonly operator: '=' } {
  return expr.kind === 'compare' && expr.operator === '=';
}
