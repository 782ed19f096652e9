/** Query bodies: SELECT, VALUES and set operations. */
import { checkLimit } from '../base/limits.ts';
import { counted } from '../base/wording.ts';
import type { Span } from '../base/error.ts';
import { literal, ref } from '../plan/build.ts';
import { definitionsOf } from '../plan/columns.ts';
import { findByName } from '../sql/names.ts';
import { UNKNOWN_TYPE } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import { declaredTypeOf, sharedModifiers } from '../plan/expression.ts';
import type { Relation, SetOperation } from '../plan/node.ts';
import type { Name, QueryBody, SetOperation as SetOperationSyntax, Values } from '../sql/syntax.ts';
import { linksOf } from '../sql/walk.ts';
import { markedIf, meetingTypes } from './bareNulls.ts';
import { behind, bindError, within, type Bound, type Env } from './context.ts';
import { FIELDS, unlistedColumn } from './fields.ts';
import { withTypes } from './reshape.ts';
import { bindRowItem } from './rowValues.ts';
import { bindSelect } from './select.ts';
import { sharedType, unified } from './types.ts';

function bindValues({ rows, span }: Values, env: Env): Bound {
  const { ids } = env.binder;
  const inner = within(env, { clause: 'VALUES' });
  const bound = rows.map((row) => row.flatMap((cell) => bindRowItem(cell, inner)));
  const width = bound[0].length;
  checkLimit('columns', width, span);
  const uneven = bound.findIndex((row) => row.length !== width);
  if (uneven >= 0) {
    const message = `This row has ${counted(bound[uneven].length, 'value')}, but the first has ${width}.`;
    throw bindError(message, rows[uneven].at(0)?.span ?? span);
  }
  const byColumn = bound[0].map((_, i) => {
    const cells = bound.map((row) => row[i]);
    return unified(cells, `Column ${i + 1} of VALUES`, span, env);
  });
  const isOpen = (i: number): boolean =>
    env.dialect.selectedNulls === 'open' &&
    rows.every((row) => row.length === width && row[i].kind === 'null');
  const columns = byColumn.map((cells, i) =>
    markedIf(isOpen(i), ids.column(`column${i + 1}`, cells[0].type)),
  );
  const typed = bound.map((_, row) => byColumn.map((cells) => cells[row]));
  return { root: { kind: 'values', id: ids.node(), span, columns, rows: typed }, columns };
}

export function checkSameWidth(syntax: SetOperationSyntax, left: Bound, right: Bound): void {
  if (left.columns.length === right.columns.length) return;
  const sides = `${counted(left.columns.length, 'column')} on its left and ${right.columns.length} on its right`;
  throw bindError(`${syntax.operator.toUpperCase()} has ${sides}.`, syntax.right.span);
}

/** Both sides with all the columns that either has. One that a side lacks is NULL there. */
function matchedByName(sides: readonly Bound[], span: Span, { binder: { ids } }: Env): Bound[] {
  const nameOf = ({ name }: { name: string }): Name => ({ text: name, doubleQuoted: true, span });
  const [left, right] = sides.map(({ columns }) => columns);
  const names = [
    ...left,
    ...right.filter((column) => findByName(left, nameOf(column)).length === 0),
  ].map(nameOf);
  return sides.map(({ root, columns }) => {
    const named = columns.map((column) => ({ name: column.name, expr: ref(column) }));
    const current = root.kind === 'project' ? definitionsOf(root.outputs) : undefined;
    const outputs = names.map((name) => {
      const matches = findByName(columns, name);
      if (matches.length > 1) {
        throw bindError(`BY NAME finds two columns called "${name.text}".`, span);
      }
      const column = matches.at(0);
      // A bare NULL or string must stay a literal, which can still take the other side's type.
      const written = column && current?.get(column);
      const expr =
        written?.kind === 'literal'
          ? written
          : column
            ? ref(column)
            : (unlistedColumn(named, name, span) ?? literal(null, UNKNOWN_TYPE, span));
      return { column: ids.column(name.text, declaredTypeOf(expr)), expr };
    });
    const project = { kind: 'project', id: ids.node(), span, input: root, outputs } as const;
    return { root: project, columns: outputs.map(({ column }) => column) };
  });
}

function lineUp(syntax: SetOperationSyntax, sides: readonly Bound[], env: Env): readonly Bound[] {
  // Positions mean nothing after a column that stands for many.
  const [left, right] = sides.map(({ columns }) => columns.map(({ type }) => type === FIELDS));
  const isUneven = [...left, ...right].includes(true) && left.join() !== right.join();
  return syntax.byName || isUneven ? matchedByName(sides, syntax.span, env) : sides;
}

export function combine(syntax: SetOperationSyntax, one: Bound, other: Bound, env: Env): Bound {
  const { ids } = env.binder;
  const { operator, all, span } = syntax;
  const [left, right] = lineUp(syntax, [one, other], env);
  checkSameWidth(syntax, left, right);
  const types = left.columns.map((column, i) =>
    sharedType(
      meetingTypes([ref(column), ref(right.columns[i])]),
      `Column ${i + 1} of ${operator.toUpperCase()}`,
      syntax.right.span,
      env,
      'set operation',
    ),
  );
  const [first, second] = [left, right].map((side): Relation => {
    const { root, columns } = withTypes(side, types, env);
    return { root, columns };
  });
  const chain = first.root;
  const continues =
    operator === 'union' &&
    chain.kind === 'setOperation' &&
    chain.operator === operator &&
    chain.all === all;
  const inputs = continues ? [...chain.inputs, second] : [first, second];
  const declaredIn = (sides: readonly Relation[], i: number): SqlType[] =>
    sides.map((side) => declaredTypeOf(ref(side.columns[i])));
  const columns = left.columns.map(({ name, isBareNull }, i) => {
    const declared =
      env.dialect.types.combined?.(types[i], declaredIn([left, right], i)) ??
      sharedModifiers(declaredIn([first, second], i));
    return markedIf(isBareNull && right.columns[i].isBareNull, ids.column(name, declared));
  });
  const root: SetOperation = {
    kind: 'setOperation',
    id: ids.node(),
    span,
    operator,
    all,
    inputs,
    columns,
  };
  return { root, columns };
}

export function bindBody(body: QueryBody, env: Env): Bound {
  switch (body.kind) {
    case 'select':
      return bindSelect(body, [], env);
    case 'values':
      return bindValues(body, env);
    case 'query':
      return env.binder.query(body, env);
    case 'setOperation': {
      const left = bindBody(body.left, env);
      const rightEnv = body.operator === 'except' ? behind(env, 'the right side of EXCEPT') : env;
      return linksOf(body).reduce(
        (before, link) => combine(link, before, bindBody(link.right, rightEnv), env),
        left,
      );
    }
  }
}
