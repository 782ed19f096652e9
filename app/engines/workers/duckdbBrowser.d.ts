import type { DuckDBRuntime } from '@duckdb/duckdb-wasm/blocking';

/** The published types are those of the build for Node. vite.config.ts picks the browser's. */
declare module '@duckdb/duckdb-wasm/blocking' {
  export const BROWSER_RUNTIME: DuckDBRuntime;
}
