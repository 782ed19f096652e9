/** Runs exported scripts through MySQL's own client, each in a scratch database. */
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { nameIn } from '../../export/sql/quoting.ts';
import { shortfallsOf } from '../../export/sql/shortfalls.ts';
import type { Answer } from '../../judge/answer.ts';
import { isSame } from '../../judge/diff.ts';
import type { Cell } from '../../types/type.ts';
import { diffReply } from '../../workbench/opinions/compare.ts';
import type { ExportCase } from './cases.ts';
import { exportCase, type Outcome } from './outcome.ts';

const SYNTAX_ERROR = 'ERROR 1064';
const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', quot: '"', amp: '&' };

/** Only the XML output tells NULL from 'NULL'. */
function rowsIn(xml: string): Cell[][] {
  return [...xml.matchAll(/<row>(.*?)<\/row>/gs)].map(([, row]) =>
    [...row.matchAll(/<field name="[^"]*"(?: xsi:nil="true" \/>|>([^<]*)<)/g)].map(
      (field) => field.at(1)?.replaceAll(/&(\w+);/g, (_, name: string) => ENTITIES[name]) ?? null,
    ),
  );
}

function hasRows(answer: Answer, rows: Cell[][]): boolean {
  const columns = answer.types.map(() => ({ name: '', type: '', inexact: false }));
  return answer.status === 'ok' && isSame(diffReply(answer, { columns, rows }));
}

export class Mysql {
  private readonly command: readonly string[];

  /** `command` is the client with its options, as in `mysql -u root`. */
  constructor(command: string) {
    this.command = command.trim().split(/\s+/);
  }

  private attempt(input: string): Cell[][] | { refusal: string } {
    const [program, ...args] = this.command;
    const result = spawnSync(program, [...args, '--xml'], { input, encoding: 'utf8' });
    if (result.error) throw result.error;
    return result.status === 0 ? rowsIn(result.stdout) : { refusal: result.stderr.trim() };
  }

  private query(sql: string): Cell[][] {
    const rows = this.attempt(sql);
    if ('refusal' in rows) throw new Error(rows.refusal);
    return rows;
  }

  version(): string {
    return `MySQL ${this.query('SELECT version()')[0][0]}`;
  }

  checkReservedWords(): Outcome {
    const words = this.query('SELECT lower(word) FROM information_schema.keywords WHERE reserved');
    const bare = words.flat().filter((word) => nameIn(word!, 'mysql') === word);
    return bare.length === 0 ? { kind: 'right' } : { kind: 'fault', detail: bare.join(' ') };
  }

  private inScratchDatabase(script: string): ReturnType<Mysql['attempt']> {
    const database = `nullscope_${randomUUID().replaceAll('-', '')}`;
    this.query(`CREATE DATABASE ${database}`);
    try {
      return this.attempt(`USE ${database};\n${script}`);
    } finally {
      this.query(`DROP DATABASE ${database}`);
    }
  }

  check(scenario: ExportCase): Outcome {
    const { trial, setup, text } = exportCase(scenario, { format: 'script', dialect: 'mysql' });
    const shortfalls = shortfallsOf(scenario.query, trial.written, setup, 'mysql');
    const detail = shortfalls.map(({ remark }) => remark).join(' ');
    const isRefusalDue = shortfalls.some(({ isFatal }) => isFatal);
    const rows = this.inScratchDatabase(text);
    if ('refusal' in rows) {
      // A syntax error needs a remark that foretells it.
      const isRemarked =
        isRefusalDue || (shortfalls.length > 0 && !rows.refusal.startsWith(SYNTAX_ERROR));
      return isRemarked ? { kind: 'remarked', detail } : { kind: 'fault', detail: rows.refusal };
    }
    if (isRefusalDue) return { kind: 'fault', detail: `It answers, despite this: ${detail}` };
    if (hasRows(trial.original, rows)) return { kind: 'right' };
    if (shortfalls.length > 0) return { kind: 'remarked', detail };
    if (hasRows(trial.optimized, rows))
      return { kind: 'engine', detail: "It gives the bug's rows." };
    return { kind: 'fault', detail: `It gives ${JSON.stringify(rows)}.` };
  }
}
