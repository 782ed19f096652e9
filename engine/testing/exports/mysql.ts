/** Runs exported scripts through MySQL's own client, each in a scratch database. */
import { nameIn } from '../../export/sql/quoting.ts';
import { shortfallsOf } from '../../export/sql/shortfalls.ts';
import type { Answer } from '../../judge/answer.ts';
import { isSame } from '../../judge/diff.ts';
import type { Cell } from '../../types/type.ts';
import { diffReply } from '../../workbench/opinions/compare.ts';
import { MysqlClient, scratchName } from '../mysqlClient.ts';
import type { ExportCase } from './cases.ts';
import { exportCase, type Outcome } from './outcome.ts';

const SYNTAX_ERROR = 'ERROR 1064';

function hasRows(answer: Answer, rows: Cell[][]): boolean {
  const columns = answer.types.map(() => ({ name: '', type: '', inexact: false }));
  return answer.status === 'ok' && isSame(diffReply(answer, { columns, rows }));
}

export class Mysql extends MysqlClient {
  version(): string {
    return `MySQL ${this.query('SELECT version()')[0][0]}`;
  }

  checkReservedWords(): Outcome {
    const words = this.query('SELECT lower(word) FROM information_schema.keywords WHERE reserved');
    const bare = words.flat().filter((word) => nameIn(word!, 'mysql') === word);
    return bare.length === 0 ? { kind: 'right' } : { kind: 'fault', detail: bare.join(' ') };
  }

  private inScratchDatabase(script: string): ReturnType<Mysql['attempt']> {
    const database = scratchName();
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
    if (hasRows(trial.optimized, rows)) {
      return { kind: 'engine', detail: "It gives the bug's rows." };
    }
    return { kind: 'fault', detail: `It gives ${JSON.stringify(rows)}.` };
  }
}
