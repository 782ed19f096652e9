/** The real engines, their files and their workers. Nothing here is fetched until it is asked for. */
import sqliteWasm from 'sql.js/dist/sql-wasm-browser.wasm?packed';
import { DIALECT_NAMES, type RealEngine } from '../../engine/protocol.ts';
// These packages export their files under no name that takes a query.
import duckdbWasm from '../../node_modules/@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?packed';
import initdbWasm from '../../node_modules/@electric-sql/pglite/dist/initdb.wasm?packed';
import postgresFiles from '../../node_modules/@electric-sql/pglite/dist/pglite.data?packed';
import postgresWasm from '../../node_modules/@electric-sql/pglite/dist/pglite.wasm?packed';
import { onDemand, type Download } from './download.ts';
import type { EngineWorker } from './workers/serve.ts';

export type EngineEntry = Download<EngineWorker, RealEngine>;

function entry(id: RealEngine, files: (typeof sqliteWasm)[], spawn: () => Worker): EngineEntry {
  return onDemand(id, DIALECT_NAMES[id], files, spawn);
}

export const POSTGRES = entry(
  'postgres',
  [postgresWasm, initdbWasm, postgresFiles],
  () => new Worker(new URL('./workers/postgres.ts', import.meta.url), { type: 'module' }),
);

export const DUCKDB = entry(
  'duckdb',
  [duckdbWasm],
  () => new Worker(new URL('./workers/duckdb.ts', import.meta.url), { type: 'module' }),
);

export const SQLITE = entry(
  'sqlite',
  [sqliteWasm],
  () => new Worker(new URL('./workers/sqlite.ts', import.meta.url), { type: 'module' }),
);
