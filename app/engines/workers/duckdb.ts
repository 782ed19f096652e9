import { BROWSER_RUNTIME, createDuckDB, VoidLogger } from '@duckdb/duckdb-wasm/blocking';
import { duckdbDriver } from '../drivers/duckdb.ts';
import { serve } from './serve.ts';

serve(async ([wasm]) => {
  // DuckDB takes only an address, so its one request is answered from memory.
  const headers = { 'content-type': 'application/wasm' };
  globalThis.fetch = (): Promise<Response> => Promise.resolve(new Response(wasm, { headers }));
  const bundle = { mainModule: 'duckdb.wasm', mainWorker: '' };
  const database = await createDuckDB(
    { mvp: bundle, eh: bundle },
    new VoidLogger(),
    BROWSER_RUNTIME,
  );
  return duckdbDriver(await database.instantiate(() => {}));
});
