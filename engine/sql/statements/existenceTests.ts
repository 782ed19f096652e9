/** The conditions by which a migration asks the catalog whether a table or a column is there. */
import type { ExistenceTest } from '../statementSyntax.ts';
import type { Expression, Name, Query } from '../syntax.ts';

/** What each catalog view calls the schema, the table and the column. */
const CATALOG_COLUMNS = new Map([
  ['columns', ['table_schema', 'table_name', 'column_name']],
  ['tables', ['table_schema', 'table_name']],
  ['pg_tables', ['schemaname', 'tablename']],
]);

function nameIn(expression: Expression | undefined): Name | undefined {
  if (expression?.kind !== 'string') return undefined;
  return { text: expression.value, doubleQuoted: true, span: expression.span };
}

/** Nothing, unless the query asks for names and for nothing else. */
function soughtBy({ body }: Query): Omit<ExistenceTest, 'exists'> | undefined {
  if (body.kind !== 'select' || body.from?.kind !== 'table' || !body.where) return undefined;
  if (body.items.some(({ expression }) => expression.kind === 'call')) return undefined;
  const known = CATALOG_COLUMNS.get(body.from.parts[body.from.parts.length - 1].text) ?? [];
  const names: (Name | undefined)[] = [];
  for (const test of body.where.kind === 'and' ? body.where.operands : [body.where]) {
    if (test.kind !== 'comparison' || test.operator !== '=' || test.left.kind !== 'name') {
      return undefined;
    }
    const at = known.indexOf(test.left.parts[test.left.parts.length - 1].text);
    const name = nameIn(test.right);
    // The schema is often `current_schema()`, which is where a bare name is found too.
    if (at < 0 || (!name && at > 0)) return undefined;
    names[at] = name;
  }
  const [schema, table, column] = names;
  return table && { table: schema ? [schema, table] : [table], column };
}

export function existenceTestOf(condition: Expression): ExistenceTest | undefined {
  if (condition.kind === 'not') {
    const test = existenceTestOf(condition.operand);
    return test && { ...test, exists: !test.exists };
  }
  const sought = condition.kind === 'exists' ? soughtBy(condition.query) : undefined;
  return sought && { ...sought, exists: true };
}
