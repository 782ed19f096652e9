/** Expressions as SQL that means exactly the same: nothing is left out, and every type is kept. */
import type { Expr, Literal, Parameter } from '../../plan/expression.ts';
import { BINDING, Printer, type Printed } from '../../plan/printExpression.ts';
import { TEXT, UNKNOWN_TYPE } from '../../types/index.ts';
import { parseNumber, toSqlLiteral } from '../../types/literals.ts';

function typedLiteral({ value, type }: Literal): string {
  const text = toSqlLiteral(value, type);
  if (value === null) return type === UNKNOWN_TYPE ? text : `CAST(NULL AS ${type.name})`;
  const isBareString = text.startsWith("'") && type !== TEXT && type !== UNKNOWN_TYPE;
  const readsOtherwise = isBareString || (/^-?\d/.test(text) && parseNumber(text).type !== type);
  return readsOtherwise ? `CAST(${text} AS ${type.name})` : text;
}

function parameterSql({ given, text }: Parameter): string {
  return given === undefined ? text : toSqlLiteral(given, TEXT);
}

export class SqlPrinter extends Printer {
  protected override readonly mostListItems = Infinity;

  protected override print(expr: Expr): Printed {
    if (expr.kind === 'literal') return [typedLiteral(expr), BINDING.atom];
    if (expr.kind === 'parameter') {
      return [`CAST(${parameterSql(expr)} AS ${expr.type.name})`, BINDING.atom];
    }
    if (expr.kind === 'cast') return super.print({ ...expr, implicit: false });
    if (expr.kind === 'case') return super.print({ ...expr, asIf: false });
    if (expr.kind === 'call' && expr.fn.name === 'extract') {
      const [field, source] = expr.args;
      if (
        field.kind === 'literal' &&
        typeof field.value === 'string' &&
        /^\w+$/.test(field.value)
      ) {
        return [`EXTRACT(${field.value} FROM ${this.text(source)})`, BINDING.atom];
      }
    }
    return super.print(expr);
  }
}
