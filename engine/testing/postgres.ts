/** PostgreSQL, the reference, answering in the same form as we do. */
import { PGlite, types } from '@electric-sql/pglite';
import type { Cell } from '../types/type.ts';

export interface Rows {
  readonly columns: readonly { name: string; type: string }[];
  readonly rows: readonly Cell[][];
}

/** By our names for them. An enum or a domain's array has a number of its own, and is left out. */
const TYPES = new Map<number, string>([
  [types.BOOL, 'boolean'],
  [types.INT4, 'integer'],
  [types.INT8, 'bigint'],
  [types.NUMERIC, 'numeric'],
  [types.FLOAT4, 'real'],
  [types.FLOAT8, 'double precision'],
  [types.TEXT, 'text'],
  [types.VARCHAR, 'text'],
  [types.BPCHAR, 'bpchar'],
  [types.DATE, 'date'],
  [types.TIME, 'time'],
  [types.TIMESTAMP, 'timestamp'],
  [types.TIMESTAMPTZ, 'timestamptz'],
  [types.INTERVAL, 'interval'],
  [types.UUID, 'uuid'],
  [types.BYTEA, 'bytea'],
  [types.JSON, 'json'],
  [types.JSONB, 'jsonb'],
  [1000, 'boolean[]'],
  [1007, 'integer[]'],
  [1009, 'text[]'],
  [1015, 'text[]'],
  [1016, 'bigint[]'],
  [1231, 'numeric[]'],
]);

export class Postgres {
  private readonly database = new PGlite();
  private loaded = '';

  /** An Error where PostgreSQL refuses the query. A setup that it refuses throws. */
  async query(setup: string, sql: string): Promise<Rows | Error> {
    if (setup !== this.loaded) {
      await this.database.exec(
        `SET TIME ZONE 'UTC'; DROP SCHEMA public CASCADE; CREATE SCHEMA public; ${setup}`,
      );
      this.loaded = setup;
    }
    try {
      const known = [...Object.keys(this.database.parsers), ...TYPES.keys()];
      const parsers = Object.fromEntries(known.map((type) => [type, String]));
      const options = { rowMode: 'array', parsers } as const;
      const [{ fields, rows }] = await this.database.exec(sql, options);
      const columns = fields.map(({ name, dataTypeID }) => ({
        name,
        type: TYPES.get(dataTypeID) ?? `type ${dataTypeID}`,
      }));
      return { columns, rows: rows as Cell[][] };
    } catch (error) {
      if (error instanceof Error && 'severity' in error) return error;
      throw error;
    }
  }

  close(): Promise<void> {
    return this.database.close();
  }
}
