/** A real MySQL, through its own client. */
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Cell } from '../types/type.ts';
import type { RealEngine } from './realEngines.ts';

const COLLATION = 'utf8mb4_0900_ai_ci';
const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', quot: '"', amp: '&' };

/** Only the XML output tells NULL from 'NULL'. */
function rowsIn(xml: string): Cell[][] {
  return [...xml.matchAll(/<row>(.*?)<\/row>/gs)].map(([, row]) =>
    [...row.matchAll(/<field name="[^"]*"(?: xsi:nil="true" \/>|>([^<]*)<)/g)].map(
      (field) => field.at(1)?.replaceAll(/&(\w+);/g, (_, name: string) => ENTITIES[name]) ?? null,
    ),
  );
}

export const scratchName = (): string => `nullscope_${randomUUID().replaceAll('-', '')}`;

export class MysqlClient {
  private readonly command: readonly string[];

  /** `command` is the client with its options, as in `mysql -u root`. */
  constructor(command: string) {
    this.command = [...command.trim().split(/\s+/), '--xml', '--default-character-set=utf8mb4'];
  }

  attempt(input: string): Cell[][] | { refusal: string } {
    const [program, ...args] = this.command;
    const result = spawnSync(program, args, { input, encoding: 'utf8' });
    if (result.error) throw result.error;
    return result.status === 0 ? rowsIn(result.stdout) : { refusal: result.stderr.trim() };
  }

  query(sql: string): Cell[][] {
    const rows = this.attempt(sql);
    if ('refusal' in rows) throw new Error(rows.refusal);
    return rows;
  }
}

/** Works in one scratch database, in the mode that the dialect imitates. */
export function realMysql(command: string): RealEngine {
  const client = new MysqlClient(command);
  const database = scratchName();
  const start = `USE ${database}; SET NAMES utf8mb4 COLLATE ${COLLATION};
    SET sql_mode = sys.list_drop(@@sql_mode, 'ONLY_FULL_GROUP_BY');`;
  const drop = `DROP DATABASE IF EXISTS ${database};`;
  let loaded: string | undefined;
  return {
    load(setup) {
      // Making tables is slow, and no failed query spoils them.
      if (setup === loaded) return;
      loaded = undefined;
      client.query(`${drop} CREATE DATABASE ${database} COLLATE ${COLLATION}; ${start}\n${setup}`);
      loaded = setup;
    },
    rows: (sql) => client.query(`${start}\n${sql}`),
    close: () => void client.query(drop),
  };
}
