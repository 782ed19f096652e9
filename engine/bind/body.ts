/** Query bodies: SELECT, VALUES and set operations. */
import { checkLimit } from '../base/limits.ts';
import { counted } from '../base/wording.ts';
import { ref } from '../plan/build.ts';
import { declaredTypeOf, sharedModifiers } from '../plan/expression.ts';
import type { Relation, SetOperation } from '../plan/node.ts';
import type { QueryBody, SetOperation as SetOperationSyntax, Values } from '../sql/syntax.ts';
import { behind, bindError, within, type Bound, type Env } from './context.ts';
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
    return unified(cells, `Column ${i + 1} of VALUES`, span);
  });
  const columns = byColumn.map((cells, i) => ids.column(`column${i + 1}`, cells[0].type));
  const typed = bound.map((_, row) => byColumn.map((cells) => cells[row]));
  return { root: { kind: 'values', id: ids.node(), span, columns, rows: typed }, columns };
}

export function checkSameWidth(syntax: SetOperationSyntax, left: Bound, right: Bound): void {
  if (left.columns.length === right.columns.length) return;
  const sides = `${counted(left.columns.length, 'column')} on its left and ${right.columns.length} on its right`;
  throw bindError(`${syntax.operator.toUpperCase()} has ${sides}.`, syntax.right.span);
}

export function combine(syntax: SetOperationSyntax, left: Bound, right: Bound, env: Env): Bound {
  const { ids } = env.binder;
  const { operator, all, span } = syntax;
  checkSameWidth(syntax, left, right);
  const types = left.columns.map(({ type }, i) =>
    sharedType(
      [type, right.columns[i].type],
      `Column ${i + 1} of ${operator.toUpperCase()}`,
      syntax.right.span,
    ),
  );
  const [first, second] = [left, right].map((side): Relation => {
    const { root, columns } = withTypes(side, types, ids);
    return { root, columns };
  });
  const chain = first.root;
  const continues =
    operator === 'union' &&
    chain.kind === 'setOperation' &&
    chain.operator === operator &&
    chain.all === all;
  const inputs = continues ? [...chain.inputs, second] : [first, second];
  const columns = left.columns.map(({ name }, i) =>
    ids.column(
      name,
      sharedModifiers([first, second].map((side) => declaredTypeOf(ref(side.columns[i])))),
    ),
  );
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
      return combine(body, left, bindBody(body.right, rightEnv), env);
    }
  }
}
