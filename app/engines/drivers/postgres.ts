import type { PGlite } from '@electric-sql/pglite';
import type { Cell } from '../../../engine/protocol.ts';
import type { Driver } from './driver.ts';

export async function postgresDriver(database: PGlite): Promise<Driver> {
  const parsers = Object.fromEntries(Object.keys(database.parsers).map((type) => [type, String]));
  const select = (sql: string): ReturnType<typeof database.query<Cell[]>> =>
    database.query<Cell[]>(sql, [], { rowMode: 'array', parsers });

  // With the second setting, a cursor gets the plan that the bare query would.
  await database.exec("SET timezone = 'UTC'; SET cursor_tuple_fraction = 1");
  const types = await select('SELECT oid, format_type(oid, NULL) FROM pg_type');
  const typeNames = new Map(types.rows.map(([oid, name]) => [Number(oid), name]));
  const version = await select('SHOW server_version');

  return {
    version: version.rows[0][0] ?? '',

    async load(statements) {
      await database.exec('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
      for (const statement of statements) await database.exec(statement);
      const tables = await select(
        "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = 'public'",
      );
      // Otherwise its plans would rest on a guess of some 2,000 rows a table.
      if (tables.rows.length > 0) await database.exec(`ANALYZE ${tables.rows.join(', ')}`);
    },

    async query(sql, mostRows) {
      await database.exec('BEGIN READ ONLY');
      try {
        await select(`DECLARE answer NO SCROLL CURSOR FOR ${sql}`);
        const { fields, rows } = await select(`FETCH ${mostRows} FROM answer`);
        const columns = fields.map(({ name, dataTypeID }) => {
          const type = typeNames.get(dataTypeID) ?? 'unknown';
          return { name, type, inexact: type === 'double precision' || type === 'real' };
        });
        return { columns, rows };
      } finally {
        await database.exec('ROLLBACK');
      }
    },

    async explain(sql) {
      const { rows } = await select(`EXPLAIN (FORMAT JSON) ${sql}`);
      return rows[0][0] ?? '';
    },
  };
}
