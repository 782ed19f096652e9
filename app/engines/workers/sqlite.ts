import startSqlite from 'sql.js';
import { sqliteDriver } from '../drivers/sqlite.ts';
import { serve } from './serve.ts';

serve(async ([wasmBinary]) => sqliteDriver(await startSqlite({ wasmBinary })));
