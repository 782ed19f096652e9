import { insertAt, type Edit } from '../../base/edits.ts';
import { SqlError } from '../../base/error.ts';
import { isInPrimaryKey, whyUnknown } from '../../catalog/schema.ts';
import { checkNoNull } from '../../catalog/violations.ts';
import { findByName } from '../../sql/names.ts';
import type { ColumnDefinition } from '../../sql/statementSyntax.ts';
import type { Name } from '../../sql/syntax.ts';
import type { Change } from './change.ts';
import { removal, statementAtEnd, statementRemoval } from './script.ts';
import { nameFor, definitionOf, type Target } from './sources.ts';
import { startsWith } from './table.ts';

/** In the column's definition if that settles it, else with an ALTER TABLE at the end. */
export function setNotNull(target: Target, position: number, notNull: boolean): Change {
  const { schema, data, script, history } = target;
  const column = schema.columns[position];
  if (!notNull && isInPrimaryKey(schema, position)) {
    throw new SqlError(
      'bind',
      `The column "${column.name}" is in the primary key, so it is never NULL.`,
    );
  }
  if (notNull && !whyUnknown(data, [position])) checkNoNull(column.name, data.columns[position]);
  const isColumn = (name: Name): boolean => findByName(schema.columns, name)[0] === column;
  const definition = definitionOf(target, position);
  const earlierAlter = history.findLast(
    (statement) =>
      statement.kind === 'alterTable' &&
      statement.actions.every((action) => action.kind === 'setNotNull' && isColumn(action.column)),
  );
  const action = `ALTER COLUMN ${nameFor(target, column.name)} ${notNull ? 'SET' : 'DROP'} NOT NULL`;
  const ways = [
    earlierAlter && [statementRemoval(script.text, earlierAlter)],
    definition && redefine(script.text, definition, notNull),
    statementAtEnd(script, `ALTER TABLE ${target.sqlName} ${action}`),
  ];
  return {
    ways: column.notNull === notNull ? [[]] : ways.filter((way) => way !== undefined),
    isDone: (after) =>
      after.schema.columns[position].notNull === notNull &&
      after.data.rowCount === data.rowCount &&
      startsWith(after, data.rowCount, (r, c) => data.columns[c][r]),
    obstacle: `Something else in the setup decides whether "${column.name}" may be NULL. Edit the SQL instead.`,
  };
}

function redefine(
  text: string,
  definition: ColumnDefinition,
  notNull: boolean,
): Edit[] | undefined {
  if (!notNull) return definition.notNull && [removal(text, definition.notNull)];
  if (definition.notNull) return undefined;
  const { explicitNull, span } = definition;
  return [explicitNull ? { ...explicitNull, text: 'NOT NULL' } : insertAt(span.end, ' NOT NULL')];
}
