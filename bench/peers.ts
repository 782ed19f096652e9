/** The engines that ours is timed beside, each given its best chance. */
import { createRequire } from 'node:module';
import { PGlite } from '@electric-sql/pglite';
import type * as DuckDb from '@duckdb/duckdb-wasm/blocking';
import initSqlJs from 'sql.js';

/** Gives a query's one value. */
export type Ask = (sql: string) => unknown;

const require = createRequire(import.meta.url);

async function openPostgres(setup: string, indexes: string): Promise<Ask> {
  const database = await PGlite.create();
  await database.exec(`${setup} ${indexes} ANALYZE; SET work_mem = '256MB';`);
  return async (sql) => (await database.query<unknown[]>(sql, [], { rowMode: 'array' })).rows[0][0];
}

async function openDuckDb(setup: string): Promise<Ask> {
  const duckdb = require('@duckdb/duckdb-wasm/dist/duckdb-node-blocking.cjs') as typeof DuckDb;
  const [mvp, eh] = ['mvp', 'eh'].map((kind) => ({
    mainModule: require.resolve(`@duckdb/duckdb-wasm/dist/duckdb-${kind}.wasm`),
    mainWorker: '',
  }));
  const database = await duckdb.createDuckDB(
    { mvp, eh },
    new duckdb.VoidLogger(),
    duckdb.NODE_RUNTIME,
  );
  await database.instantiate();
  const connection = database.connect();
  connection.query(
    'SET autoinstall_known_extensions = false; SET autoload_known_extensions = false',
  );
  connection.query(setup);
  return (sql) => connection.query(sql).getChildAt(0)?.get(0) as unknown;
}

export async function sqliteLoader(): Promise<(setup: string) => initSqlJs.Database> {
  const { Database } = await initSqlJs();
  return (setup) => new Database().run(setup);
}

async function openSqlite(setup: string, indexes: string): Promise<Ask> {
  const load = await sqliteLoader();
  const database = load(`${setup} ${indexes} ANALYZE;`);
  return (sql) => database.exec(sql)[0].values[0][0];
}

export const PEERS = { PGlite: openPostgres, 'DuckDB-Wasm': openDuckDb, 'sql.js': openSqlite };
