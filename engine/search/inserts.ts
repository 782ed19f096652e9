/** Writes a database as statements that PostgreSQL accepts in the order given. */
import { fullSqlNameOf } from '../catalog/schema.ts';
import { quoteName } from '../sql/names.ts';
import { toSqlLiteral } from '../types/literals.ts';
import { takesDefault } from './caveats.ts';
import { isRowValid, orphanTest, pointedAt } from './constraints.ts';
import { hasNull, type Row, type Rows, type Table } from './tables.ts';

function literalAt({ fields, schema }: Table, row: Row, position: number): string {
  const [field, value] = [fields[position], row[position]];
  if (schema.columns[position].generated || (value !== null && takesDefault(field))) {
    return 'DEFAULT';
  }
  const literal = toSqlLiteral(value, field.type);
  return schema.dialect.grammar?.backslashEscapes ? literal.replaceAll('\\', '\\\\') : literal;
}

/** Where double quotes hold text, names go in backticks. */
function requoted({ schema }: Table, name: string): string {
  if (schema.dialect.grammar?.doubleQuotes !== 'text') return name;
  return name.replaceAll(
    /"((?:[^"]|"")*)"/g,
    (_, inner: string) => `\`${inner.replaceAll('""', '"').replaceAll('`', '``')}\``,
  );
}

const nameOf = (table: Table): string => requoted(table, fullSqlNameOf(table.schema));

function insertSql(table: Table, rows: readonly Row[]): string {
  const { columns } = table.schema;
  const tuples = rows.map((row) => `(${row.map((_, at) => literalAt(table, row, at)).join(', ')})`);
  const gap = rows.length > 1 ? '\n  ' : ' ';
  const overriding = columns.some(({ identity }) => identity === 'always')
    ? ' OVERRIDING SYSTEM VALUE'
    : '';
  return `INSERT INTO ${nameOf(table)}${overriding} VALUES${gap}${tuples.join(`,${gap}`)};`;
}

function equalities(table: Table, row: Row, columns: readonly number[]): string[] {
  return columns.map(
    (at) =>
      `${requoted(table, quoteName(table.schema.columns[at].name))} = ${literalAt(table, row, at)}`,
  );
}

/** The waiting rows whose parents are in, or go in with them: keys are checked per statement. */
function readyRows(table: Table, waiting: readonly Row[], inserted: Rows): readonly Row[] {
  const tests = table.foreignKeys.map((edge) => {
    const parents = inserted[edge.parent.index];
    return orphanTest(edge, edge.parent === table ? [...parents, ...waiting] : parents);
  });
  const ready = waiting.filter((row) => !tests.some((isOrphan) => isOrphan(row)));
  return ready.length === waiting.length ? ready : readyRows(table, ready, inserted);
}

/** Breaks a circle of foreign keys: the row goes in with NULLs, and is completed at the end. */
function inTwoSteps(
  table: Table,
  row: Row,
  inserted: Rows,
): { first: Row; update: string } | undefined {
  const open = table.foreignKeys.filter((edge) =>
    orphanTest(edge, inserted[edge.parent.index])(row),
  );
  const first = open.reduce((sofar, edge) => pointedAt(edge, sofar), row);
  const key = table.keys.find(({ columns }) => !hasNull(first, columns));
  if (!key || !isRowValid(table, first)) return undefined;
  const changes = equalities(table, row, [...new Set(open.flatMap(({ columns }) => columns))]);
  const where = equalities(table, row, key.columns).join(' AND ');
  return {
    first,
    update: `UPDATE ${nameOf(table)} SET ${changes.join(', ')} WHERE ${where};`,
  };
}

/** Nothing, where no order of statements can build the database. `present` rows are in already. */
export function insertsFor(
  tables: readonly Table[],
  rows: Rows,
  present: Rows = tables.map(() => []),
): string | undefined {
  const waiting = [...rows];
  const inserted = [...present];
  const inserts: string[] = [];
  const updates: string[] = [];
  const insert = (table: Table, done: readonly Row[], written = done): void => {
    const gone = new Set(done);
    inserts.push(insertSql(table, written));
    inserted[table.index] = inserted[table.index].concat(written);
    waiting[table.index] = waiting[table.index].filter((row) => !gone.has(row));
  };
  while (waiting.some((left) => left.length > 0)) {
    const options = tables
      .map((table) => ({ table, ready: readyRows(table, waiting[table.index], inserted) }))
      .filter(({ ready }) => ready.length > 0);
    const next =
      options.find(({ table, ready }) => ready.length === waiting[table.index].length) ??
      options.at(0);
    if (next) {
      insert(next.table, next.ready);
      continue;
    }
    const split = tables
      .flatMap((table) =>
        waiting[table.index].map((row) => ({
          table,
          row,
          steps: inTwoSteps(table, row, inserted),
        })),
      )
      .find(({ steps }) => steps);
    if (!split?.steps) return undefined;
    insert(split.table, [split.row], [split.steps.first]);
    updates.push(split.steps.update);
  }
  return [...inserts, ...updates].join('\n');
}
