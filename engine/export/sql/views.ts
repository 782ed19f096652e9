/** Keeps views from standing in the way of a setup that another engine could otherwise run. */
import { bindQuery } from '../../bind/query.ts';
import type { Schema, TableData, TableSchema, ViewSchema } from '../../catalog/schema.ts';
import { NO_DIALECT } from '../../dialects/postgres.ts';
import { budgetFor } from '../../execute/budget.ts';
import { compileAnswer } from '../../judge/answer.ts';
import type { Query } from '../../sql/syntax.ts';
import { syntaxParts } from '../../sql/walk.ts';
import type { Setup } from '../../statements/setup.ts';

/** Directly or through other views. */
export function relationsReadBy(query: Query, schema: Schema): (TableSchema | ViewSchema)[] {
  const relations = new Set<TableSchema | ViewSchema>();
  const resolve: Schema['resolve'] = (parts) => {
    const found = schema.resolve(parts);
    relations.add(found);
    return found;
  };
  bindQuery(query, { ...schema, resolve }, { notes: [] });
  return [...relations];
}

function isListOfRows({ query }: ViewSchema): boolean {
  const kinds = new Set(syntaxParts(query).map(({ kind }) => kind));
  return kinds.has('values') && !kinds.has('table');
}

function asTable(view: ViewSchema, setup: Setup): [TableSchema, TableData] | undefined {
  const plan = bindQuery(view.query, setup.schema, { notes: [] });
  const { status, rows } = compileAnswer(plan)(setup.data, budgetFor(setup.data, 1));
  if (status !== 'ok') return undefined;
  const columns = plan.columns.map(({ name, type }, i) => ({
    name: view.columns.at(i)?.text ?? name,
    declared: type,
    notNull: false,
  }));
  return [
    {
      kind: 'table',
      name: view.name,
      columns,
      keys: [],
      foreignKeys: [],
      checks: [],
      dialect: NO_DIALECT,
      bucketedBy: [],
    },
    { rowCount: rows.length, columns: columns.map((_, i) => rows.map((row) => row[i])) },
  ];
}

/** A view over VALUES is how Spark's reports give a table, and no two dialects spell it alike. */
export function withRowListsAsTables(setup: Setup): Setup {
  const data = new Map(setup.data);
  const relations = setup.relations.map((relation) => {
    const table = relation.kind === 'view' && isListOfRows(relation) && asTable(relation, setup);
    if (!table) return relation;
    data.set(relation.name, table[1]);
    return table[0];
  });
  return { ...setup, relations, data };
}
