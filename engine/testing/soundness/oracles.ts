/** The oracle of each dialect. */
import { DUCKDB_VOCABULARY } from '../generator/vocabularies/duckdb.ts';
import { SQLITE_VOCABULARY } from '../generator/vocabularies/sqlite.ts';
import { realDuckdb, realSqlite } from '../realEngines.ts';
import { engineOracle } from './engineOracle.ts';
import type { Oracle } from './oracle.ts';
import { postgresOracle } from './postgresOracle.ts';

export const ORACLES = {
  postgres: async () => postgresOracle(),
  sqlite: async () => engineOracle('SQLite', SQLITE_VOCABULARY, await realSqlite()),
  duckdb: async () => engineOracle('DuckDB', DUCKDB_VOCABULARY, await realDuckdb()),
} satisfies Record<string, () => Promise<Oracle>>;
