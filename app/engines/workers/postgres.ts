import { PGlite } from '@electric-sql/pglite';
import { postgresDriver } from '../drivers/postgres.ts';
import { serve } from './serve.ts';

serve(async ([server, initdb, files]) =>
  postgresDriver(
    await PGlite.create({
      pgliteWasmModule: await WebAssembly.compile(server),
      initdbWasmModule: await WebAssembly.compile(initdb),
      fsBundle: new Blob([files]),
    }),
  ),
);
