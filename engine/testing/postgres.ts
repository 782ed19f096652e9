/** PostgreSQL, the reference, answering in the same form as we do. */
import { PGlite, types } from '@electric-sql/pglite';
import type { Cell, SqlType } from '../types/type.ts';

export interface Rows {
  readonly columns: readonly { name: string; type: string }[];
  readonly rows: readonly Cell[][];
}

const TYPES = new Map<number, SqlType>([
  [types.BOOL, 'boolean'],
  [types.INT4, 'integer'],
  [types.INT8, 'bigint'],
  [types.NUMERIC, 'numeric'],
  [types.FLOAT8, 'double precision'],
  [types.TEXT, 'text'],
  [types.VARCHAR, 'text'],
  [types.DATE, 'date'],
  [types.TIMESTAMP, 'timestamp'],
  [types.INTERVAL, 'interval'],
]);

const AS_TEXT = Object.fromEntries([...TYPES.keys()].map((type) => [type, String]));

export class Postgres {
  private readonly database = new PGlite();
  private loaded = '';

  /** An Error where PostgreSQL refuses the query. A setup that it refuses throws. */
  async query(setup: string, sql: string): Promise<Rows | Error> {
    if (setup !== this.loaded) {
      await this.database.exec(`DROP SCHEMA public CASCADE; CREATE SCHEMA public; ${setup}`);
      this.loaded = setup;
    }
    try {
      const options = { rowMode: 'array', parsers: AS_TEXT } as const;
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
