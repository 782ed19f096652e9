import { SqlError } from '../../base/error.ts';
import { wordSet } from '../../sql/keywords.ts';
import { classicValues, matchesExpected, plainRows, type Comparison } from './compare.ts';
import type { SltDatabase } from './database.ts';
import { Gaps } from './gaps.ts';
import { parseSlt, SORT_MODES } from './parse.ts';
import type { Directive, QueryRecord, SortMode, StatementRecord } from './records.ts';

export interface SltFailure {
  /** Counted from 1. */
  readonly line: number;
  readonly sql: string;
  readonly message: string;
  readonly rows?: { readonly expected: readonly string[]; readonly actual: readonly string[] };
}

export interface SltSummary {
  passed: number;
  readonly failures: SltFailure[];
  /** How many records were skipped for each reason. */
  readonly skipped: Map<string, number>;
}

type Verdict = 'passed' | { skipped: string } | Pick<SltFailure, 'message' | 'rows'>;

const WITHOUT_EFFECT = wordSet(
  'endloop hash-threshold sleep subtest tags restart reconnect load set reset connection',
);
const FROM_OUTSIDE = wordSet('include system unzip require require-env');
/** DuckDB's `require` also names conditions on its own build, which hold here. */
const BUILD_CONDITION = /^(?:no|skip_|vector_size|block_size|64bit|ram|disk_space|strinline)/;

class SltRun {
  readonly summary: SltSummary = { passed: 0, failures: [], skipped: new Map() };
  readonly #database: SltDatabase;
  readonly #md5: Comparison['md5'];
  readonly #labelled = new Map<string, string>();
  readonly #gaps = new Gaps();
  #defaultSort: SortMode = 'nosort';
  #isPaused = false;
  /** Why the rest of the file is skipped. */
  #stopped: string | undefined;

  constructor(database: SltDatabase, md5: Comparison['md5']) {
    this.#database = database;
    this.#md5 = md5;
  }

  obey({ words, line, excludedBy }: Directive): void {
    const [name, operand = '', value = ''] = words;
    if (excludedBy !== undefined || WITHOUT_EFFECT.has(name)) return;
    if (name === 'halt') this.#stopped ??= 'after halt';
    else if (name === 'mode') {
      this.#isPaused = operand === 'skip' || (this.#isPaused && operand !== 'unskip');
    } else if (name === 'control') this.#defaultSort = SORT_MODES.get(value) ?? this.#defaultSort;
    else if (!FROM_OUTSIDE.has(name)) {
      const message = 'This is not a line of sqllogictest.';
      this.summary.failures.push({ line: line + 1, sql: words.join(' '), message });
    } else if (name !== 'require' || !BUILD_CONDITION.test(operand)) {
      this.#stopped ??= `after ${name} ${operand}`;
    }
  }

  check(record: StatementRecord | QueryRecord): void {
    const verdict = this.#judge(record);
    const { skipped, failures } = this.summary;
    if (verdict === 'passed') this.summary.passed++;
    else if ('skipped' in verdict) {
      skipped.set(verdict.skipped, (skipped.get(verdict.skipped) ?? 0) + 1);
    } else failures.push({ line: record.line + 1, sql: record.sql, ...verdict });
  }

  #judge(record: StatementRecord | QueryRecord): Verdict {
    const reason = this.#stopped ?? record.excludedBy ?? (this.#isPaused ? 'mode skip' : undefined);
    if (reason !== undefined) return { skipped: reason };
    if (/^\s*explain\b/i.test(record.sql)) return { skipped: "another engine's EXPLAIN" };
    const missed = this.#gaps.tableMissedBy(record.sql);
    if (missed !== undefined) {
      return this.#skipWithEffects(record, `needs ${missed}, after a skipped statement`);
    }
    const expects = record.kind === 'query' ? 'ok' : record.expects;
    try {
      if (record.kind === 'query') return this.#judgeQuery(record);
      this.#database.run(record.sql);
      this.#gaps.noteRun(record.sql);
      return expects === 'error'
        ? { message: 'It succeeded, but an error was expected.' }
        : 'passed';
    } catch (error) {
      if (!(error instanceof SqlError)) throw error;
      if (error.kind === 'unsupported') return this.#skipWithEffects(record, error.message);
      return expects === 'ok' ? { message: error.message } : 'passed';
    }
  }

  #skipWithEffects(record: StatementRecord | QueryRecord, reason: string): Verdict {
    if (record.kind === 'statement' && record.expects !== 'error') {
      this.#gaps.noteSkipped(record.sql);
    }
    return { skipped: reason };
  }

  #judgeQuery(record: QueryRecord): Verdict {
    const result = this.#database.run(record.sql);
    if (result === undefined) return { skipped: 'the output of a statement that is no query' };
    const { types, label, expected } = record;
    if (result.columns.length !== types.length) {
      return { message: `The number of columns is ${result.columns.length}, not ${types.length}.` };
    }
    const comparison = { record, result, sort: record.sort ?? this.#defaultSort, md5: this.#md5 };
    if (expected !== undefined && !matchesExpected(comparison, expected)) {
      const unordered = { ...comparison, sort: 'rowsort' } as const;
      if (comparison.sort === 'nosort' && matchesExpected(unordered, expected)) {
        // Without ORDER BY, any order is right.
        if (!/\border\s+by\b/i.test(record.sql)) return 'passed';
        if (this.#gaps.movesNulls) return { skipped: 'the order rests on a setting for NULL' };
      }
      return { message: 'The rows differ.', rows: { expected, actual: plainRows(comparison) } };
    }
    if (label === undefined) return 'passed';
    const values = classicValues(comparison).join('\n');
    if (!this.#labelled.has(label)) this.#labelled.set(label, values);
    return this.#labelled.get(label) === values
      ? 'passed'
      : { message: `The rows differ from those of the first query labelled ${label}.` };
  }
}

/** `md5` gives a text's hash in hexadecimal. */
export function runSlt(text: string, database: SltDatabase, md5: Comparison['md5']): SltSummary {
  const run = new SltRun(database, md5);
  for (const record of parseSlt(text.split(/\r?\n/))) {
    if (record.kind === 'directive') run.obey(record);
    else run.check(record);
  }
  return run.summary;
}
