/** A function in FROM, and the names of its columns. */
import { call as applyOperator, literal, ref } from '../plan/build.ts';
import { outputsOf } from '../plan/columns.ts';
import type { PlanNode } from '../plan/node.ts';
import type { SyntaxOf } from '../sql/walk.ts';
import { BIGINT } from '../types/index.ts';
import { within, type Env, type Named, type Source } from './context.ts';
import { checkColumnList } from './reshape.ts';
import { bindTableFunction, numbered } from './tableFunctions.ts';

type FunctionItem = SyntaxOf<'function'>;

/** Those that name their own columns. */
const OWN_COLUMNS = new Map(
  Object.entries({
    range: 'range',
    numbers: 'number',
    flatten: 'seq key path index value this',
    'split_to_table strtok_split_to_table': 'seq index value',
    'json_each jsonb_each json_each_text jsonb_each_text each': 'key value',
    'json_array_elements jsonb_array_elements': 'value',
    'json_array_elements_text jsonb_array_elements_text': 'value',
  }).flatMap(([names, columns]) =>
    names.split(' ').map((name) => [name, columns.split(' ')] as const),
  ),
);

/** With no column list, a function's one column takes the table's alias. */
export function columnNamesOf({ call, alias }: FunctionItem): readonly string[] {
  const own = OWN_COLUMNS.get(call.name.text);
  const listed = alias?.columns.map(({ text }) => text) ?? [];
  if (own) return own.map((name, i) => listed.at(i) ?? name);
  const isSingle = call.name.text !== 'unnest' || call.args.length === 1;
  return listed.length > 0 || !isSingle ? listed : [(alias?.name ?? call.name).text];
}

/** Whether it may give columns that nothing here names, as UNNEST of an array of structs does. */
export function hasUnnamedColumns({ call, alias }: FunctionItem): boolean {
  return !OWN_COLUMNS.has(call.name.text) && !alias?.columns.length;
}

export function bindFromFunction(item: FunctionItem, env: Env): Source {
  const { call, alias, ordinality, offset } = item;
  const { ids } = env.binder;
  const table = (alias?.name ?? call.name).text;
  const listed = alias?.columns ?? [];
  const names = columnNamesOf(item);
  let node: PlanNode = bindTableFunction(call, { table, names }, within(env, { clause: 'FROM' }));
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
