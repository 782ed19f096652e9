/** The oracle of each dialect. */
import { DUCKDB_VOCABULARY } from '../generator/vocabularies/duckdb.ts';
import { MYSQL_VOCABULARY } from '../generator/vocabularies/mysql.ts';
import { SQLITE_VOCABULARY } from '../generator/vocabularies/sqlite.ts';
import { realMysql } from '../mysqlClient.ts';
import { realDuckdb, realSqlite } from '../realEngines.ts';
import { engineOracle } from './engineOracle.ts';
import type { Oracle } from './oracle.ts';
import { postgresOracle } from './postgresOracle.ts';

export const ORACLES = {
  postgres: async () => postgresOracle(),
  sqlite: async () => engineOracle('SQLite', SQLITE_VOCABULARY, await realSqlite()),
  duckdb: async () => engineOracle('DuckDB', DUCKDB_VOCABULARY, await realDuckdb()),
} satisfies Record<string, () => Promise<Oracle>>;

/** MySQL cannot run inside the process, so it is asked through the user's client. */
export function mysqlOracle(command: string): Oracle {
  return engineOracle('MySQL', MYSQL_VOCABULARY, realMysql(command));
}
