/** INSERT, UPDATE and DELETE, as the plan of the rows that they would return. */
import type { Span } from '../base/error.ts';
import type { PlanNode } from '../plan/node.ts';
import type { Change, FromItem, Select } from '../sql/syntax.ts';
import { joinedItems } from '../sql/walk.ts';
import { BIGINT } from '../types/index.ts';
import { unsupported, within, type Bound, type Env, type BoundFrom } from './context.ts';
import { bindFrom } from './from.ts';
import { insertedRows } from './inserts.ts';
import { joinSources } from './joins.ts';
import { filtered } from './select.ts';
import { bindSelectList } from './selectList.ts';
import { withOutput } from './selectOutput.ts';
import { rowSource, unknownValue, type Target } from './storedRows.ts';
import { bindCondition } from './types.ts';
import { nodeFor, updatedRows, type NewRows } from './updates.ts';

/** The target is never a CTE, whatever the CTEs are called. */
function bindTarget(item: FromItem, change: Change, env: Env): Target {
  const source = bindFrom(item, { ...env, commonTables: [] });
  if (source.node.kind !== 'scan') throw unsupported('Changing the rows of a view', item.span);
  const { table, alias } = source.node;
  const mayUpdate = change.verb === 'insert' && change.onConflict?.kind === 'update';
  const isIntercepted = (table.interceptedOn ?? []).some(
    (event) => event === change.verb || (event === 'update' && mayUpdate),
  );
  const { span } = item;
  if (isIntercepted) env.binder.refuseRun(`what the triggers of "${table.name}" do`, span);
  if (change.narrowedBy) env.binder.refuseRun(`which rows ${change.narrowedBy} leaves out`, span);
  return { table, name: alias, span, source, isIntercepted };
}

/** A row is changed once, however many rows of FROM or USING it matches. */
function oncePerRow({ table, source, span }: Target, input: PlanNode, env: Env): PlanNode {
  const key = table.keys.find(({ columns }) => columns.every((i) => table.columns[i].notNull));
  if (!key || source.node.kind !== 'scan') {
    env.binder.refuseRun(`which rows of "${table.name}" match twice, as it has no key`, span);
    return input;
  }
  const { columns } = source.node;
  return {
    kind: 'distinct',
    id: env.binder.ids.node(),
    input,
    keys: key.columns.map((i) => columns[i]),
  };
}

/** `others` are the tables of FROM or USING, which RETURNING can read too. */
function chosenRows(
  target: Target,
  { from, where }: Select,
  change: Change,
  env: Env,
): { rows: NewRows; others?: BoundFrom } {
  const join = from?.kind === 'join' ? from : undefined;
  const others = join && bindFrom(join.right, env);
  const source = join && others ? joinSources(join, target.source, others, env) : target.source;
  const condition =
    where && bindCondition(where, within(env, { source, clause: 'WHERE' }), 'The WHERE condition');
  const matches = filtered(source.node, condition, env.binder.ids, where?.span);
  const input = others ? oncePerRow(target, matches, env) : matches;
  const rows =
    change.verb === 'update'
      ? updatedRows(target, input, change.assignments, within(env, { source, clause: 'SET' }))
      : { input, written: [], row: target.source.columns };
  return { rows, others };
}

/** `RETURNING xmax = 0` is how PostgreSQL's users tell an inserted row from an updated one. */
function withSystemColumns(env: Env, node: PlanNode, span: Span): Env {
  const nullReason = 'every row has its system columns';
  const columns = ['xmin', 'xmax'].map((name) => ({
    name,
    expr: unknownValue(
      { name, returns: BIGINT, nulls: 'never', nullReason },
      `a row's ${name}`,
      span,
    ),
  }));
  return within(env, { source: { node, tables: [], columns }, clause: 'RETURNING' });
}

export function bindChange(select: Select, change: Change, env: Env): Bound {
  const [item] = joinedItems(select.from);
  const target = bindTarget(item, change, env);
  const { rows, others } =
    change.verb === 'insert'
      ? { rows: insertedRows(() => bindTarget(item, change, env), change, env), others: undefined }
      : chosenRows(target, select, change, env);
  const own = rowSource(target.name, rows.row, target.source);
  const source: BoundFrom = {
    node: rows.input,
    tables: [...own.tables, ...(others?.tables ?? [])],
    columns: [...own.columns, ...(others?.columns ?? [])],
  };
  const outer = withSystemColumns(env, rows.input, target.span);
  const items = bindSelectList(select.items, within(outer, { source, clause: 'RETURNING' }));
  const output = { select, visible: items.length, orderBy: [], order: [] };
  return withOutput(nodeFor(rows, items, env), items, output, env);
}
