import type { DuckDBBindings, DuckDBConnection } from '@duckdb/duckdb-wasm/blocking';
import { DataType } from 'apache-arrow';
import type { Cell } from '../../../engine/protocol.ts';
import { cellsOf } from './arrowCells.ts';
import type { Driver } from './driver.ts';

/** Left alone, DuckDB fetches an extension when a query needs one. */
const OFFLINE = `
  SET autoinstall_known_extensions = false;
  SET autoload_known_extensions = false;
  SET enable_external_access = false`;

/** On this route, DuckDB gives some of its errors as JSON. */
function rethrowInWords(error: unknown): never {
  if (!(error instanceof Error) || !error.message.startsWith('{"exception_type"')) throw error;
  const details = JSON.parse(error.message) as Record<string, string>;
  throw new Error(`${details.exception_type} Error: ${details.exception_message}`);
}

function holdsEnum(type: DataType): boolean {
  return (
    DataType.isDictionary(type) || (DataType.isList(type) && holdsEnum(type.valueType as DataType))
  );
}

export function duckdbDriver(database: DuckDBBindings): Driver {
  function connectAfresh(): DuckDBConnection {
    database.open({});
    const opened = database.connect();
    opened.query(OFFLINE);
    return opened;
  }

  let connection = connectAfresh();
  return {
    version: database.getVersion().replace(/^v/, ''),

    load(statements) {
      connection.close();
      connection = connectAfresh();
      for (const statement of statements) connection.query(statement);
    },

    async query(sql, mostRows) {
      const stream = (await connection.send(sql, true).catch(rethrowInWords)).open();
      const { fields } = stream.schema;
      // A stream comes without its enums' labels, so that every one would read as NULL.
      const batches = fields.some(({ type }) => holdsEnum(type))
        ? connection.query(`FROM (${sql}\n) LIMIT ${mostRows}`).batches
        : stream;
      const columns = fields.map(({ name, type }) => ({
        name,
        type: String(type),
        inexact: DataType.isFloat(type),
      }));
      const rows: Cell[][] = [];
      for (const batch of batches) {
        const cells = columns.map((_, i) => cellsOf(batch.getChildAt(i)!));
        for (let row = 0; row < batch.numRows; row++) rows.push(cells.map((column) => column[row]));
        if (rows.length >= mostRows) break;
      }
      return { columns, rows: rows.slice(0, mostRows) };
    },

    explain(sql) {
      return String(connection.query(`EXPLAIN (FORMAT JSON) ${sql}`).getChildAt(1)?.get(0));
    },
  };
}
