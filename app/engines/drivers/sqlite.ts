import type { Database, SqlJsStatic, SqlValue } from 'sql.js';
import type { Cell } from '../../../engine/protocol.ts';
import type { Driver } from './driver.ts';

/** Otherwise sql.js puts functions of its own in place of SQLite's, such as a `log` to the base e. */
export const PLAIN_SQLITE = { useOldExtensionFunctions: false };

/** sql.js can give integers as bigints, which its published types leave out. */
interface ExactStatement {
  get(parameters: null, config: { useBigInt: true }): (SqlValue | bigint)[];
}

interface Fetched {
  readonly names: string[];
  readonly rows: (SqlValue | bigint)[][];
}

const STORAGE_CLASSES = new Map([
  ['bigint', 'integer'],
  ['number', 'real'],
  ['string', 'text'],
]);

function fetchRows(database: Database, sql: string, mostRows = Infinity): Fetched {
  const statement = database.prepare(sql);
  try {
    const rows: Fetched['rows'] = [];
    while (rows.length < mostRows && statement.step()) {
      rows.push((statement as unknown as ExactStatement).get(null, { useBigInt: true }));
    }
    return { names: statement.getColumnNames(), rows };
  } finally {
    statement.free();
  }
}

const cellOf = (value: SqlValue | bigint): Cell => (value === null ? null : String(value));

/** Draws the rows of EXPLAIN QUERY PLAN, each an id, a parent and a text, as SQLite's shell does. */
function drawPlan(rows: Fetched['rows'], parent: unknown = 0n, indent = ''): string[] {
  const children = rows.filter((row) => row[1] === parent);
  return children.flatMap(([id, , , detail], i) => {
    const isLast = i === children.length - 1;
    const line = `${indent}${isLast ? '`--' : '|--'}${String(detail).replaceAll(/\s+/g, ' ')}`;
    return [line, ...drawPlan(rows, id, indent + (isLast ? '   ' : '|  '))];
  });
}

export function sqliteDriver(sqlite: SqlJsStatic): Driver {
  let database = new sqlite.Database();
  return {
    version: String(fetchRows(database, 'SELECT sqlite_version()').rows[0][0]),

    load(statements) {
      database.close();
      database = new sqlite.Database();
      // Unlike run, exec keeps a long statement off the small stack.
      for (const statement of statements) database.exec(statement);
    },

    query(sql, mostRows) {
      const { names, rows } = fetchRows(database, sql, mostRows);
      const columns = names.map((name, i) => {
        const types = new Set(rows.flatMap((row) => STORAGE_CLASSES.get(typeof row[i]) ?? []));
        return { name, type: [...types].join(' or ') || 'any', inexact: types.has('real') };
      });
      return { columns, rows: rows.map((row) => row.map(cellOf)) };
    },

    explain(sql) {
      const { rows } = fetchRows(database, `EXPLAIN QUERY PLAN ${sql}`);
      return ['QUERY PLAN', ...drawPlan(rows)].join('\n');
    },
  };
}
