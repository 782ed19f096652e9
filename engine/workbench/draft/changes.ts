/** Turns INSERT, UPDATE and DELETE into SELECTs that tell as much about their tables. */
import type { Assignment } from '../../sql/statementSyntax.ts';
import type { Change, Expression, Name, Query } from '../../sql/syntax.ts';
import { joinedItems, nearestSyntax, syntaxParts, visibleName } from '../../sql/walk.ts';

/** Expressions that name each column of `table` that the change uses, beside what it gets. */
function evidenceOf(change: Change, table: Name): Expression[] {
  const columnOf = (name: Name): Expression => ({
    kind: 'name',
    parts: [table, name],
    span: name.span,
  });
  const mention = (name: Name): Expression => ({
    kind: 'is',
    operand: columnOf(name),
    test: 'null',
    negated: false,
    span: name.span,
  });
  const equation = ({ column, value }: Assignment): Expression =>
    value.kind === 'default'
      ? mention(column)
      : {
          kind: 'comparison',
          operator: '=',
          left: columnOf(column),
          right: value,
          span: value.span,
        };
  if (change.verb === 'delete') return [];
  if (change.verb === 'update') return change.assignments.map(equation);

  const { columns = [], rows, onConflict } = change;
  const ofOldOrNewRow = nearestSyntax(onConflict)
    .flatMap((node) => syntaxParts(node))
    .flatMap((node) => (node.kind === 'name' ? [node.parts] : []))
    .filter((parts) => parts.length === 2 && ['excluded', table.text].includes(parts[0].text))
    .map(([, column]) => column);
  const updated = onConflict?.assignments?.map(({ column }) => column) ?? [];
  const mentions = [...columns, ...(onConflict?.columns ?? []), ...updated, ...ofOldOrNewRow].map(
    mention,
  );
  if (!rows) return mentions;
  if (rows.body.kind !== 'values') {
    return [...mentions, { kind: 'exists', query: rows, span: rows.span }];
  }
  const cells = rows.body.rows.flatMap((row) =>
    row.slice(0, columns.length).map((value, i) => equation({ column: columns[i], value })),
  );
  return [...mentions, ...cells];
}

export function withChangesAsSelects(query: Query): Query {
  const withClause = query.with && {
    ...query.with,
    tables: query.with.tables.map((table) => ({
      ...table,
      query: withChangesAsSelects(table.query),
    })),
  };
  const { body } = query;
  if (body.kind !== 'select' || !body.change) return { ...query, with: withClause };
  const evidence = evidenceOf(body.change, visibleName(joinedItems(body.from)[0])!);
  const items = [
    ...body.items,
    ...evidence.map((expression) => ({ expression, span: expression.span })),
  ];
  return { ...query, with: withClause, body: { ...body, change: undefined, items } };
}
