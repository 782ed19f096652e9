/** DuckDB and SQLite themselves, as the oracles of their dialects. */
import { createRequire } from 'node:module';
import { createDuckDB, NODE_RUNTIME, VoidLogger } from '@duckdb/duckdb-wasm/blocking';
import startSqlite, { type SqlValue, type Statement } from 'sql.js';
import type { Cell } from '../types/type.ts';

export interface RealEngine {
  /** Drops whatever was loaded before. */
  load(setup: string): void;
  /** Each value as the engine's own text. */
  rows(sql: string): Cell[][];
  close?(): void;
}

export async function realDuckdb(): Promise<RealEngine> {
  const mainModule = createRequire(import.meta.url).resolve(
    '@duckdb/duckdb-wasm/dist/duckdb-eh.wasm',
  );
  const bundle = { mainModule, mainWorker: '' };
  const bindings = await createDuckDB({ mvp: bundle, eh: bundle }, new VoidLogger(), NODE_RUNTIME);
  const database = await bindings.instantiate(() => {});
  let connection = database.connect();
  return {
    load(setup) {
      connection.close();
      database.open({});
      connection = database.connect();
      connection.query(
        'SET autoinstall_known_extensions = false; SET autoload_known_extensions = false',
      );
      connection.query(setup);
    },
    rows(sql) {
      const table = connection.query(`SELECT COLUMNS(*)::VARCHAR FROM (${sql}\n)`);
      return Array.from({ length: table.numRows }, (_, row) =>
        table.schema.fields.map((_, i) => table.getChildAt(i)?.get(row) as Cell),
      );
    },
  };
}

/** By default sql.js puts older functions of its own in place of `ceil`, `log` and their kin. */
const NATIVE_FUNCTIONS: object = { useOldExtensionFunctions: false };

/** Only reals come as numbers. The package's types lack this option. */
function exactRow(statement: Statement): (SqlValue | bigint)[] {
  const get: (params: null, config: { useBigInt: true }) => SqlValue[] =
    statement.get.bind(statement);
  return get(null, { useBigInt: true });
}

export async function realSqlite(): Promise<RealEngine> {
  const { Database } = await startSqlite(NATIVE_FUNCTIONS);
  let database = new Database();
  function textOf(value: SqlValue | bigint): Cell {
    if (typeof value !== 'number') return value === null ? null : String(value);
    const [{ values }] = database.exec('SELECT CAST(CAST(? AS REAL) AS TEXT)', [value]);
    return String(values[0][0]);
  }
  return {
    load(setup) {
      database.close();
      database = new Database();
      database.run(setup);
    },
    rows(sql) {
      const statement = database.prepare(sql);
      const rows: Cell[][] = [];
      while (statement.step()) rows.push(exactRow(statement).map(textOf));
      statement.free();
      return rows;
    },
  };
}
