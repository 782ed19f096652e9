/** The dialects that the page fetches only once one is chosen. */
import type { Dialect } from './dialect.ts';
import { DUCKDB } from './duckdb/index.ts';
import { MYSQL } from './mysql/index.ts';
import type { DialectName } from './names.ts';
import { SQLITE } from './sqlite/index.ts';

const OTHERS = { mysql: MYSQL, sqlite: SQLITE, duckdb: DUCKDB };

export function otherDialect(name: Exclude<DialectName, 'postgres'>): Dialect {
  return OTHERS[name];
}
