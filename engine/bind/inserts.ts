/** The rows that an INSERT adds, and with ON CONFLICT those that it updates instead. */
import type { Span } from '../base/error.ts';
import { counted } from '../base/wording.ts';
import { sameColumns } from '../catalog/definition.ts';
import { and, compare, ref } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import type { PlanNode, Relation } from '../plan/node.ts';
import type { OnConflict } from '../sql/statementSyntax.ts';
import type { Change, Expression, Query, Values } from '../sql/syntax.ts';
import { BOOLEAN } from '../types/index.ts';
import { bind, bindError, within, type Env, type BoundFrom } from './context.ts';
import { fitted, selectOf } from './insertedQuery.ts';
import { filtered } from './select.ts';
import { holdsSeries } from './seriesCalls.ts';
import { defaultOf, positionsIn, stored, unknownValue, type Target } from './storedRows.ts';
import { bindCondition } from './types.ts';
import { newRows, nodeFor, updatedRows, type NewRows } from './updates.ts';

type Insertion = Extract<Change, { verb: 'insert' }>;

/** Without a list of columns, the values go to the first ones. */
function destinations(target: Target, { columns }: Insertion, width: number, span: Span): number[] {
  const all = target.table.columns.map((_, i) => i);
  const positions = columns ? positionsIn(target, columns) : all.slice(0, width);
  if (positions.length === width) return positions;
  const room = counted(columns?.length ?? all.length, 'column');
  throw bindError(`INSERT has ${counted(width, 'value')} for ${room}.`, span);
}

function writtenValues(rows: Query | undefined): Values | undefined {
  const isPlain = rows && !rows.with && !rows.limit && rows.orderBy.length === 0;
  return isPlain && rows.body.kind === 'values' ? rows.body : undefined;
}

/** A lone row of VALUES may call a function such as unnest, and is then read as a select list. */
function seriesRow(rows: Query | undefined): readonly Expression[] | undefined {
  const written = writtenValues(rows)?.rows;
  return written?.length === 1 && written[0].some(holdsSeries) ? written[0] : undefined;
}

function plainValues(rows: Query | undefined): Values | undefined {
  return seriesRow(rows) ? undefined : writtenValues(rows);
}

/** Each cell takes its column's type by itself, and may be DEFAULT. */
function bindCells(
  target: Target,
  insertion: Insertion,
  { rows, span }: Values,
  env: Env,
): Relation {
  const { ids } = env.binder;
  const inner = within(env, { clause: 'VALUES' });
  const positions = destinations(target, insertion, rows[0].length, span);
  const cells = rows.map((row) => {
    if (row.length !== positions.length) {
      const message = `This row has ${counted(row.length, 'value')}, but the first has ${positions.length}.`;
      throw bindError(message, row.at(0)?.span ?? span);
    }
    return row.map((cell, i) =>
      cell.kind === 'default'
        ? defaultOf(target, positions[i], env)
        : stored(target, positions[i], bind(cell, inner)),
    );
  });
  const columns = positions
    .map((position) => target.table.columns[position])
    .map(({ name, declared }) => ids.column(name, declared, 'new'));
  return { root: { kind: 'values', id: ids.node(), span, columns, rows: cells }, columns };
}

function offeredRows(target: Target, insertion: Insertion, env: Env): NewRows {
  const otherwise = (position: number): Expr => defaultOf(target, position, env);
  const { rows } = insertion;
  const values = rows
    ? plainValues(rows)
    : { kind: 'values' as const, rows: [[]], span: target.span };
  if (values) {
    const { root, columns } = bindCells(target, insertion, values, env);
    const positions = destinations(target, insertion, columns.length, values.span);
    const given = (position: number): Expr =>
      positions.includes(position)
        ? ref(columns[positions.indexOf(position)])
        : otherwise(position);
    return newRows(target, root, new Map(), given, env);
  }
  const cells = seriesRow(rows);
  const query = cells
    ? selectOf(
        cells.filter(({ kind }) => kind !== 'default'),
        rows!,
      )
    : rows!;
  const selected = env.binder.query(query, env);
  const width = (cells ?? selected.columns).length;
  const positions = destinations(target, insertion, width, query.span).filter(
    (_, i) => cells?.[i].kind !== 'default',
  );
  const types = positions.map((position) => target.table.columns[position].declared.base);
  const { root, columns } = fitted(query, selected, types, env);
  const given = positions.map((position, i): [number, Expr] => [
    position,
    stored(target, position, ref(columns[i])),
  ]);
  return newRows(target, root, new Map(given), otherwise, env);
}

function relationOf(rows: NewRows, table: string, env: Env): Relation {
  const { ids } = env.binder;
  const outputs = rows.row.map(({ name, expr }) => ({
    column: ids.column(name, expr.type, table),
    expr,
  }));
  const input = nodeFor(rows, rows.row, env);
  const root: PlanNode = { kind: 'project', id: ids.node(), input, outputs };
  return { root, columns: outputs.map(({ column }) => column) };
}

/** Whether an offered row repeats a key of a stored one. */
function conflictOf(target: Target, offered: Relation, conflict: OnConflict, env: Env): Expr {
  const { keys, uniqueIndexes = [] } = target.table;
  const positions = positionsIn(target, conflict.columns);
  const isOnlyKey = positions.length === 0 && keys.length === 1 && uniqueIndexes.length === 0;
  const key = isOnlyKey ? keys[0] : keys.find(({ columns }) => sameColumns(columns, positions));
  if (key?.nullsDistinct && !conflict.isOnIndex) {
    return and(
      key.columns.map((i) => compare('=', target.source.columns[i].expr, ref(offered.columns[i]))),
    );
  }
  env.binder.refuseRun('which rows ON CONFLICT would meet', conflict.span);
  const fn = { name: 'conflicts', returns: BOOLEAN, nulls: 'never' } as const;
  return unknownValue(fn, 'which rows conflict', conflict.span);
}

function matched(
  type: 'inner' | 'anti',
  target: Target,
  insertion: Insertion,
  conflict: OnConflict,
  env: Env,
): Relation {
  const offered = relationOf(offeredRows(target, insertion, env), 'excluded', env);
  const on = conflictOf(target, offered, conflict, env);
  const id = env.binder.ids.node();
  const root: PlanNode = {
    kind: 'join',
    id,
    span: conflict.span,
    type,
    left: offered.root,
    right: target.source.node,
    on,
  };
  return { root, columns: offered.columns };
}

function updatedInstead(
  target: Target,
  insertion: Insertion,
  conflict: OnConflict,
  env: Env,
): Relation {
  const { root, columns } = matched('inner', target, insertion, conflict, env);
  const excluded = columns.map((column) => ({ name: column.name, expr: ref(column) }));
  const tables = [...target.source.tables, { name: 'excluded', columns: excluded }];
  const source: BoundFrom = { ...target.source, node: root, tables };
  const { assignments = [], where } = conflict;
  const condition =
    where && bindCondition(where, within(env, { source, clause: 'WHERE' }), 'The WHERE condition');
  const kept = filtered(root, condition, env.binder.ids, where?.span);
  const updated = updatedRows(target, kept, assignments, within(env, { source, clause: 'SET' }));
  return relationOf(updated, 'new', env);
}

function asRows({ root, columns }: Relation): NewRows {
  const row = columns.map((column) => ({ name: column.name, expr: ref(column) }));
  return { input: root, written: [], row };
}

/** `bindTarget` gives a fresh scan each time. */
export function insertedRows(bindTarget: () => Target, insertion: Insertion, env: Env): NewRows {
  const { ids } = env.binder;
  const { onConflict: conflict, rows } = insertion;
  const target = bindTarget();
  if (!conflict || conflict.kind === 'replace') return offeredRows(target, insertion, env);
  if (rows && plainValues(rows)?.rows.length !== 1) {
    env.binder.refuseRun('whether the new rows conflict with each other', conflict.span);
  }
  const added = matched('anti', target, insertion, conflict, env);
  if (conflict.kind === 'ignore') return asRows(added);
  const inputs = [added, updatedInstead(bindTarget(), insertion, conflict, env)];
  const columns = target.table.columns.map(({ name, declared }) =>
    ids.column(name, declared, 'new'),
  );
  const root: PlanNode = {
    kind: 'setOperation',
    id: ids.node(),
    span: conflict.span,
    operator: 'union',
    all: true,
    inputs,
    columns,
  };
  return asRows({ root, columns });
}
