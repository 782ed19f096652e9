/** The columns that a `*` stands for. */
import { didYouMean } from '../base/nearName.ts';
import type { Expr } from '../plan/expression.ts';
import { findByName } from '../sql/names.ts';
import type { Expression, Name, Star } from '../sql/syntax.ts';
import { bind, bindError, type Env, type Named } from './context.ts';
import { everyField, isOpen, mayHaveFields, rowOf } from './fields.ts';
import { bindPath, findTable, namesOf, tableNamed, tableOfRow } from './names.ts';

function columnsOf({ qualifier, value, span }: Star, env: Env): readonly Named[] {
  const last = qualifier.at(-1);
  const spread = (struct: Expr, name: string): Named[] => [
    { name, expr: everyField(struct, span) },
  ];
  if (value) return spread(bind(value, env), '*');
  if (!last) {
    if (!env.scope?.source) throw bindError('SELECT * needs a FROM clause.', span);
    return env.scope.source.columns;
  }
  const struct = tableNamed(last, env, qualifier.at(-2))
    ? undefined
    : bindPath(qualifier, span, env);
  if (struct && mayHaveFields(struct.type)) return spread(struct, `${last.text}.*`);
  return findTable(last, env, qualifier.at(-2)).columns;
}

export function expandStar(star: Star, env: Env): Named[] {
  const { span, replace = [], rename = [] } = star;
  const columns = columnsOf(star, env);
  const find = (name: Name, purpose: string): Named[] => {
    const matches = findByName(columns, name);
    if (matches.length > 0 || columns.some(isOpen)) return matches;
    const hint = didYouMean(name.text, namesOf(columns));
    throw bindError(`There is no column "${name.text}" to ${purpose}.${hint}`, name.span);
  };
  const excepted = star.except.flatMap((name) => find(name, 'leave out'));
  const selected = new Map(
    columns
      .filter((column) => !excepted.includes(column))
      .map((column): [object, Named] => {
        const expr = { ...column.expr, span };
        return [
          column,
          { name: column.name, expr: isOpen(column) ? everyField(expr, span) : expr },
        ];
      }),
  );
  for (const { name, expression } of replace) {
    // A field of a struct has no place among the columns, so its replacement comes after them.
    const column = find(name, 'replace').at(0);
    const replacement = {
      name: column?.name ?? name.text,
      expr: bind(expression, env),
      syntax: expression,
    };
    selected.set(column ?? name, replacement);
  }
  for (const { from, to } of rename) {
    for (const column of find(from, 'rename')) {
      const item = selected.get(column);
      if (item) selected.set(column, { ...item, name: to.text });
    }
  }
  return [...selected.values()];
}

/** The columns of `t.*`, or of a bare `t` that names a table and no column. */
export function wholeRowOf(syntax: Expression, env: Env): Expr[] | undefined {
  const parts = columnsOfRow(syntax, env).map(({ expr }) => ({ ...expr, span: syntax.span }));
  return parts.length > 0 ? parts : undefined;
}

/** None, unless it stands for a table's whole row. */
export function columnsOfRow(syntax: Expression, env: Env): readonly Named[] {
  if (syntax.kind === 'star' && syntax.qualifier.length > 0) return expandStar(syntax, env);
  const isWord = syntax.kind === 'name' && syntax.parts.length === 1;
  return (isWord ? tableOfRow(syntax.parts[0], env)?.columns : undefined) ?? [];
}

/** A `*` where one value is wanted, as in `to_jsonb(t.*)`. */
export function bindStarAsValue(star: Star, env: Env): Expr {
  return rowOf(expandStar(star, env), star.span);
}
