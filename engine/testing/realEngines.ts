/** DuckDB and SQLite themselves, as the oracles of their dialects. */
import { createRequire } from 'node:module';
import { createDuckDB, NODE_RUNTIME, VoidLogger } from '@duckdb/duckdb-wasm/blocking';
import startSqlite from 'sql.js';
import type { Cell } from '../types/type.ts';

export interface RealEngine {
  /** Drops whatever was loaded before. */
  load(setup: string): void;
  /** Each value as the engine's own text. */
  rows(sql: string): Cell[][];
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

export async function realSqlite(): Promise<RealEngine> {
  const { Database } = await startSqlite();
  let database = new Database();
  return {
    load(setup) {
      database.close();
      database = new Database();
      database.run(setup);
    },
    rows(sql) {
      const statement = database.prepare(sql);
      const names = statement.getColumnNames().map((_, i) => `c${i}`);
      statement.free();
      const texts = names.map((name) => `CAST(${name} AS TEXT)`).join();
      const [result] = database.exec(
        `WITH result(${names.join()}) AS (${sql}\n) SELECT ${texts} FROM result`,
      );
      return (result?.values ?? []) as Cell[][];
    },
  };
}
