/** The select list, and the clauses that may point into it by name or position. */
import { sameExpr } from '../plan/equality.ts';
import { isUntyped, type Expr } from '../plan/expression.ts';
import { isPlainlyText } from '../sql/expressions/build.ts';
import { findByName } from '../sql/names.ts';
import type { Expression, SelectItem } from '../sql/syntax.ts';
import { syntaxParts } from '../sql/walk.ts';
import { checkLimit } from '../base/limits.ts';
import { counted } from '../base/wording.ts';
import { TEXT } from '../types/index.ts';
import { nameOf } from './columnNames.ts';
import { bind, bindError, type Env, type Named } from './context.ts';
import { converted } from './conversions.ts';
import { bindName, exactInReach } from './names.ts';
import { expandStar } from './star.ts';

function bindItem({ expression, alias }: SelectItem, env: Env): Named[] {
  if (expression.kind === 'star') return expandStar(expression, env);
  // A bare "word" selected from a table is far more likely a mistyped column than a string.
  const expr =
    expression.kind === 'name'
      ? bindName(
          expression.parts,
          expression.span,
          env,
          !env.scope?.source || isPlainlyText(expression),
        )
      : bind(expression, env);
  const isText = expression.kind === 'string' && env.dialect.selectedStrings === 'text';
  const wanted = env.itemTypes?.get(expression) ?? (isText ? TEXT : undefined);
  const typed = wanted && isUntyped(expr) ? converted(expr, wanted, env.dialect) : expr;
  return [{ name: alias?.text ?? nameOf(expression, expr), expr: typed, syntax: expression }];
}

export function bindSelectList(items: readonly SelectItem[], env: Env): Named[] {
  const bound = items.flatMap((item, i) =>
    bindItem(item, { ...env, scope: env.scope && { ...env.scope, aliases: items.slice(0, i) } }),
  );
  checkLimit('columns', bound.length, items.at(0)?.span);
  return bound;
}

/** The same for expressions that are written alike. */
export function wording(syntax: Expression | undefined): string {
  return JSON.stringify(syntax, (key, value: unknown) => (key === 'span' ? undefined : value));
}

/** Two subqueries are never the same once they are bound, so they are told apart as written. */
export function repeatedSubquery(
  expression: Expression,
  items: readonly Named[],
): number | undefined {
  if (!syntaxParts(expression).some(({ kind }) => kind === 'query')) return undefined;

  const sought = wording(expression);
  const position = items.findIndex(({ syntax }) => wording(syntax) === sought);
  return position < 0 ? undefined : position;
}

/** The position of the item that a number, a bare name or a repeated subquery points to. */
export function pointedItem(
  expression: Expression,
  items: readonly Named[],
  clause: string,
  env: Env,
): number | undefined {
  const { span } = expression;
  if (expression.kind === 'number' && /^-?\d+$/.test(expression.text)) {
    const position = Number(expression.text);
    if (position >= 1 && position <= items.length) return position - 1;
    const list = `the select list has ${counted(items.length, 'column')}`;
    throw bindError(`${clause} ${position} points nowhere: ${list}.`, span);
  }
  if (expression.kind === 'number' || expression.kind === 'string') {
    throw bindError(`A constant in ${clause} must be a column's position.`, span);
  }
  if (expression.kind !== 'name') return repeatedSubquery(expression, items);
  if (expression.parts.length > 1) return undefined;
  const matches = findByName(items, exactInReach(expression.parts[0], env));
  const differs = ({ expr }: { expr: Expr }): boolean => !sameExpr(expr, matches[0].expr);
  if (matches.some(differs)) {
    throw bindError(`${clause} "${matches[0].name}" is ambiguous in the select list.`, span);
  }
  return matches.length > 0 ? items.indexOf(matches[0]) : undefined;
}
