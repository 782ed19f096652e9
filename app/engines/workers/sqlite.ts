import startSqlite from 'sql.js';
import { PLAIN_SQLITE, sqliteDriver } from '../drivers/sqlite.ts';
import { serve } from './serve.ts';

serve(async ([wasmBinary]) => sqliteDriver(await startSqlite({ ...PLAIN_SQLITE, wasmBinary })));
