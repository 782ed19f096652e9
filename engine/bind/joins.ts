/** Joins, with the merged columns of USING and NATURAL. */
import { didYouMean } from '../base/nearName.ts';
import { and, coalesce, compare, TRUE } from '../plan/build.ts';
import { dependsOn } from '../plan/columns.ts';
import type { Expr } from '../plan/expression.ts';
import { emitsSide } from '../plan/joins.ts';
import type { Join, JoinType } from '../plan/node.ts';
import { findByName } from '../sql/names.ts';
import type { JoinSyntax, Name } from '../sql/syntax.ts';
import { bindError, within, type Env, type Named, type BoundFrom } from './context.ts';
import { unlistedColumn } from './fields.ts';
import { namesOf } from './names.ts';
import { checkColumnList } from './reshape.ts';
import { bindCondition, comparable, unified } from './types.ts';

interface Matching {
  readonly on: Expr;
  readonly merged: readonly Named[];
  /** The columns that each merged one stands for: the left side's, then the right side's. */
  readonly hidden: readonly Named[];
}

function sharedNames(
  { using, natural, span }: JoinSyntax,
  left: BoundFrom,
  right: BoundFrom,
): readonly Name[] {
  if (!natural) return using ?? [];
  const shared = left.columns.filter(({ name }) =>
    right.columns.some((other) => other.name === name),
  );
  return shared.map(({ name }) => ({ text: name, doubleQuoted: true, span }));
}

function onlyColumn(name: Name, source: BoundFrom, side: string): Named {
  const matches = findByName(source.columns, name);
  if (matches.length === 1) return matches[0];
  const unlisted = matches.length === 0 && unlistedColumn(source.columns, name, name.span);
  if (unlisted) return { name: name.text, expr: unlisted };
  const problem = matches.length === 0 ? 'no' : 'more than one';
  const hint = matches.length === 0 ? didYouMean(name.text, namesOf(source.columns)) : '';
  const message = `The ${side} side of the join has ${problem} column "${name.text}".${hint}`;
  throw bindError(message, name.span);
}

function matchByName(syntax: JoinSyntax, left: BoundFrom, right: BoundFrom, env: Env): Matching {
  const conditions: Expr[] = [];
  const merged: Named[] = [];
  const hidden: Named[] = [];
  for (const name of sharedNames(syntax, left, right)) {
    const pair = [onlyColumn(name, left, 'left'), onlyColumn(name, right, 'right')];
    if (hidden.includes(pair[0])) throw bindError(`USING names "${name.text}" twice.`, name.span);
    const [a, b] = unified([pair[0].expr, pair[1].expr], 'USING', name.span, env);
    // Of an inner join's two sides, PostgreSQL shows the one that needs no cast.
    const onlyLeftIsCast =
      syntax.type === 'inner' && a.type !== pair[0].expr.type && b === pair[1].expr;
    const preserved = syntax.type.startsWith('right') || onlyLeftIsCast ? b : a;
    const [x, y] = comparable(pair[0].expr, pair[1].expr, 'USING', name.span, env);
    conditions.push(compare('=', x, y, name.span));
    merged.push({
      name: pair[0].name,
      expr: syntax.type === 'full' ? coalesce([a, b]) : preserved,
    });
    hidden.push(...pair);
  }
  return { on: and(conditions), merged, hidden };
}

function checkTableNames(left: BoundFrom, right: BoundFrom, syntax: JoinSyntax): void {
  const twice = right.tables.find(
    ({ name, schema, isUnnamed }) =>
      !isUnnamed &&
      left.tables.some(
        (other) => other.name === name && (!schema || !other.schema || other.schema === schema),
      ),
  );
  if (!twice) return;
  const message = `The table name "${twice.name}" is used twice. Give one of them an alias.`;
  throw bindError(message, syntax.right.span);
}

function aliased(source: BoundFrom, { alias }: JoinSyntax): BoundFrom {
  if (!alias) return source;
  checkColumnList(alias.columns, source.columns.length, alias.name.text);
  const columns = source.columns.map(({ name, expr }, i) => ({
    name: alias.columns.at(i)?.text ?? name,
    expr,
  }));
  return { node: source.node, tables: [{ name: alias.name.text, columns }], columns };
}

/** A right semi or anti join is the left one, with its sides swapped. */
export function planTypeOf({ type }: JoinSyntax): JoinType {
  if (type === 'right semi') return 'semi';
  if (type === 'right anti') return 'anti';
  return type === 'cross' ? 'inner' : type;
}

export function joinSources(
  syntax: JoinSyntax,
  left: BoundFrom,
  right: BoundFrom,
  env: Env,
): BoundFrom {
  const { type, span, usingAlias } = syntax;
  checkTableNames(left, right, syntax);
  if ((type === 'full' || type.startsWith('right')) && dependsOn(right.node, left.node)) {
    throw bindError(
      `The right side of a ${type.toUpperCase()} JOIN cannot read its left side.`,
      span,
    );
  }
  const { on, merged, hidden } = matchByName(syntax, left, right, env);
  const cross: Join = {
    kind: 'join',
    id: env.binder.ids.node(),
    span,
    type: 'inner',
    left: left.node,
    right: right.node,
    on: TRUE,
  };
  const isSwapped =
    type === 'right' &&
    hidden.length > 0 &&
    env.dialect.usingColumns === 'first, then the kept side';
  const unmerged = (isSwapped ? [right, left] : [left, right])
    .flatMap(({ columns }) => columns)
    .filter((column) => !hidden.includes(column));
  const inPlace = [...left.columns, ...right.columns].flatMap((column) => {
    const at = hidden.indexOf(column);
    if (at < 0) return [column];
    return at % 2 === 0 ? [merged[at / 2]] : [];
  });
  const both: BoundFrom = {
    node: cross,
    tables: [
      ...left.tables,
      ...right.tables,
      ...(usingAlias ? [{ name: usingAlias.text, columns: merged }] : []),
    ],
    columns: env.dialect.usingColumns === 'in place' ? inPlace : [...merged, ...unmerged],
  };
  const inOn = within(env, { source: both, clause: 'ON', on: syntax.on });
  const node = {
    ...cross,
    type: planTypeOf(syntax),
    on: syntax.on ? bindCondition(syntax.on, inOn, 'The ON condition') : on,
  };
  if (emitsSide(node, 'right')) return aliased({ ...both, node }, syntax);
  if (!type.startsWith('right')) return aliased({ ...left, node }, syntax);
  return aliased({ ...right, node: { ...node, left: right.node, right: left.node } }, syntax);
}
