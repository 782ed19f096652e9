/** Adds a column of NULLs: to the definition and its rows if possible, else by ALTER TABLE. */
import { insertAt, type Edit } from '../../base/edits.ts';
import { SqlError } from '../../base/error.ts';
import { nameAsRead } from '../../sql/names.ts';
import type { Statement } from '../../sql/statementSyntax.ts';
import type { Change } from './change.ts';
import type { NewColumn } from './model.ts';
import { statementAtEnd, tokenAfter } from './script.ts';
import { nameFor, type Target } from './sources.ts';
import { startsWith } from './table.ts';
import { writtenRows } from './writtenRows.ts';

export function addColumn(target: Target, { name, type }: NewColumn): Change {
  const { schema, data, script, history } = target;
  if (name === '') throw new SqlError('syntax', 'The column needs a name.');
  const taken = schema.columns.find((other) => other.name.toLowerCase() === name.toLowerCase());
  if (taken) {
    throw new SqlError('bind', `There is already a column "${taken.name}". Choose another name.`);
  }
  const definition = `${nameFor(target, name)} ${type}`;
  const defined = afterLastColumn(script.text, history.at(0), definition);
  const width = schema.columns.length;
  return {
    ways: [
      ...(defined ? [[...defined, ...history.flatMap((it) => withNulls(script.text, it))]] : []),
      statementAtEnd(script, `ALTER TABLE ${target.sqlName} ADD COLUMN ${definition}`),
    ],
    isDone: (after) =>
      after.schema.columns.length === width + 1 &&
      after.schema.columns[width].name === nameAsRead(name, schema.dialect.grammar) &&
      after.data.rowCount === data.rowCount &&
      startsWith(after, data.rowCount, (r, c) => (c < width ? data.columns[c][r] : null)),
    obstacle: 'The setup would not keep a new column in this table. Edit the SQL instead.',
  };
}

/** Follows the layout of the last column, whose comments stay beside it. */
function afterLastColumn(
  text: string,
  create: Statement | undefined,
  definition: string,
): Edit[] | undefined {
  const last = create?.kind === 'createTable' ? create.columns.at(-1) : undefined;
  if (!last) return undefined;
  const { start, end } = last.span;
  const before = text.slice(text.lastIndexOf('\n', start) + 1, start);
  const trailing = text.slice(end, tokenAfter(text, end).start).trimEnd();
  const lineComment = trailing.search(/\s*(?:--|#)/);
  const gap = before.trim() === '' || lineComment >= 0 ? `\n${/^\s*/.exec(before)?.[0]}` : ' ';
  return [
    insertAt(end + (lineComment < 0 ? trailing.length : lineComment), ','),
    insertAt(end + trailing.length, gap + definition),
  ];
}

/** A statement that names no columns gives a value for each. */
function withNulls(text: string, statement: Statement): Edit[] {
  const rows = writtenRows(text, statement)?.rows;
  if (!rows || (statement.kind !== 'createTable' && 'columns' in statement && statement.columns)) {
    return [];
  }
  return Array.from({ length: rows.count }, (_, index) => {
    const { cells, span } = rows.row(index);
    return statement.kind === 'copy'
      ? insertAt(span.end, statement.delimiter + statement.nullMarker)
      : insertAt(cells.at(-1)?.span.end ?? span.end, ', NULL');
  });
}
