import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { deferredCode } from './scripts/deferredCode.mjs';
import { offline, workerFileName } from './scripts/offline.mjs';
import { packedFiles, trimPglite, trimZ3 } from './scripts/packedFiles.mjs';
import { securityPolicy } from './scripts/securityPolicy.mjs';

export default defineConfig({
  // Relative addresses let the site be served from any folder of any host.
  base: './',
  envPrefix: 'NULLSCOPE_PUBLIC_',
  plugins: [react(), packedFiles(), securityPolicy(), offline()],
  worker: {
    format: 'es',
    plugins: () => [trimPglite(), trimZ3(), deferredCode()],
    // The real engines' loaders call eval only for extensions, which we never load.
    rolldownOptions: { checks: { eval: false }, output: { entryFileNames: workerFileName } },
  },
  resolve: {
    // DuckDB's package has this build for browsers too, but exports only Node's.
    alias: {
      '@duckdb/duckdb-wasm/blocking': `${import.meta.dirname}/node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs`,
    },
  },
  build: {
    outDir: 'dist/site',
    // The oldest browsers that docs/hosting.md names.
    target: ['chrome117', 'edge117', 'firefox125', 'safari17', 'ios17'],
    modulePreload: { polyfill: false },
    assetsInlineLimit: 0,
    // Monaco is one large chunk, which is loaded after the first verdict.
    chunkSizeWarningLimit: 4000,
  },
});
