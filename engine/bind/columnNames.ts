/** The name that PostgreSQL gives a select item without an alias. ORDER BY can use it. */
import type { Expr } from '../plan/expression.ts';
import { NAMELESS } from '../plan/printExpression.ts';
import type { Expression } from '../sql/syntax.ts';

const OWN_TYPE_NAMES = new Map([
  ['smallint', 'int2'],
  ['int', 'int4'],
  ['integer', 'int4'],
  ['bigint', 'int8'],
  ['dec', 'numeric'],
  ['decimal', 'numeric'],
  ['real', 'float4'],
  ['float', 'float8'],
  ['double precision', 'float8'],
  ['boolean', 'bool'],
  ['char', 'bpchar'],
  ['character', 'bpchar'],
  ['character varying', 'varchar'],
  ['timestamp without time zone', 'timestamp'],
  ['timestamp with time zone', 'timestamptz'],
  ['time without time zone', 'time'],
]);

function uncast(expr: Expr): Expr {
  return expr.kind === 'cast' ? uncast(expr.operand) : expr;
}

/** One that survives a CAST or a CASE around it. */
export function firmName(syntax: Expression, bound?: Expr): string | undefined {
  const expr = bound && uncast(bound);
  switch (syntax.kind) {
    case 'name':
      return syntax.parts[syntax.parts.length - 1].text;
    case 'call':
      return syntax.name.text === 'collate' ? firmName(syntax.args[0], expr) : syntax.name.text;
    case 'subscript':
      return firmName(syntax.operand, expr);
    case 'opaque':
      return syntax.field;
    case 'arrayQuery':
      return 'array';
    case 'array':
    case 'exists':
    case 'row':
      return syntax.kind;
    case 'subquery':
      return expr?.kind === 'scalar' ? expr.query.columns[0].name : undefined;
    case 'cast':
      return firmName(syntax.operand, expr);
    case 'case':
      return (
        syntax.otherwise &&
        firmName(syntax.otherwise, expr?.kind === 'case' ? expr.otherwise : expr)
      );
    default:
      return undefined;
  }
}

export function nameOf(syntax: Expression, bound: Expr): string {
  const firm = firmName(syntax, bound);
  if (firm !== undefined) return firm;
  if (syntax.kind === 'cast') return OWN_TYPE_NAMES.get(syntax.type.name) ?? syntax.type.name;
  return syntax.kind === 'case' ? 'case' : NAMELESS;
}
