/** Takes a table's statements out of the setup, or adds a DROP TABLE where others need them. */
import { ASSUMED_COMMENT } from '../../base/draftLabel.ts';
import type { Edit } from '../../base/edits.ts';
import { SqlError } from '../../base/error.ts';
import type { Statement } from '../../sql/statementSyntax.ts';
import type { Setup } from '../../statements/setup.ts';
import type { Change } from './change.ts';
import { statementAtEnd, statementRemoval } from './script.ts';
import type { Target } from './sources.ts';
import { tablesOf } from './table.ts';

export function dropTable({ schema, script, history, sqlName }: Target, database: Setup): Change {
  const { name } = schema;
  const child = tablesOf(database).find(
    ({ schema: other }) =>
      other.name !== name &&
      (other.ancestors?.includes(name) || other.foreignKeys.some(({ table }) => table === name)),
  );
  if (child) {
    const message = `The table "${child.schema.name}" refers to "${name}". Drop that one first.`;
    throw new SqlError('bind', message);
  }
  return {
    ways: [
      history.map((statement) => removalWithLabel(script.text, statement)),
      statementAtEnd(script, `DROP TABLE ${sqlName}`),
    ],
    obstacle: `The setup would still make "${name}". Edit the SQL instead.`,
  };
}

/** A drafted table's label must not pass to the next table. */
function removalWithLabel(text: string, statement: Statement): Edit {
  const edit = statementRemoval(text, statement);
  const before = text.slice(0, edit.start).trimEnd();
  return before.endsWith(ASSUMED_COMMENT)
    ? { ...edit, start: before.length - ASSUMED_COMMENT.length }
    : edit;
}
