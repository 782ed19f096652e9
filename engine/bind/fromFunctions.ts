/** A function in FROM, and the names of its columns. */
import { findUnmodelled } from '../functions/unmodelled.ts';
import { call as applyOperator, literal, ref } from '../plan/build.ts';
import { outputsOf } from '../plan/columns.ts';
import type { PlanNode } from '../plan/node.ts';
import type { Call } from '../sql/syntax.ts';
import type { SyntaxOf } from '../sql/walk.ts';
import { BIGINT } from '../types/index.ts';
import { within, type Env, type Named, type BoundFrom } from './context.ts';
import { checkColumnList } from './reshape.ts';
import { bindOpaqueTable, bindTableFunction, numbered } from './tableFunctions.ts';

type FunctionItem = SyntaxOf<'function'>;

/** Those that name their own columns. */
const OWN_COLUMNS = new Map(
  Object.entries({
    range: 'range',
    numbers: 'number',
    flatten: 'seq key path index value this',
    'split_to_table strtok_split_to_table': 'seq index value',
  }).flatMap(([names, columns]) =>
    names.split(' ').map((name) => [name, columns.split(' ')] as const),
  ),
);

function ownColumnsOf({ name: { text } }: Call): readonly string[] | undefined {
  return OWN_COLUMNS.get(text) ?? findUnmodelled(text)?.columns?.map(({ name }) => name);
}

/** With no column list, a function's one column takes the table's alias. */
export function columnNamesOf({ call, alias }: FunctionItem): readonly string[] {
  const own = ownColumnsOf(call);
  const listed = alias?.columns.map(({ text }) => text) ?? [];
  if (own) return own.map((name, i) => listed.at(i) ?? name);
  const isSingle = call.name.text !== 'unnest' || call.args.length === 1;
  return listed.length > 0 || !isSingle ? listed : [(alias?.name ?? call.name).text];
}

/** Whether it may give columns that nothing here names, as UNNEST of an array of structs does. */
export function hasUnnamedColumns({ call, alias }: FunctionItem): boolean {
  return !ownColumnsOf(call) && !alias?.columns.length;
}

export function bindFromFunction(item: FunctionItem, env: Env): BoundFrom {
  const { call, alias, ordinality, offset } = item;
  const { ids } = env.binder;
  const table = (alias?.name ?? call.name).text;
  const listed = alias?.columns ?? [];
  const names = columnNamesOf(item);
  const bindRows = call.unrunnable ? bindOpaqueTable : bindTableFunction;
  let node: PlanNode = bindRows(call, { table, names }, within(env, { clause: 'FROM' }));
  const columns = outputsOf(node).map((column): Named => ({
    name: column.name,
    expr: ref(column),
    showsFields: hasUnnamedColumns(item) && column.type.isOpaque,
  }));
  if (ordinality || offset) {
    const place = ids.column(listed.at(columns.length)?.text ?? 'ordinality', BIGINT, table);
    node = numbered(node, place, ids);
    columns.push(
      offset
        ? {
            name: offset.text,
            expr: applyOperator('-', [ref(place), literal(1, BIGINT)], offset.span),
          }
        : { name: place.name, expr: ref(place) },
    );
  }
  checkColumnList(listed, columns.length, table);
  const value = names.length === 1 ? columns[0].expr : undefined;
  return { node, tables: [{ name: table, isUnnamed: !alias, columns, value }], columns };
}
