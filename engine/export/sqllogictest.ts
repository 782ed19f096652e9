/** A regression test with the right rows, as DataFusion's and DuckDB's runners read it. */
import { Decimal } from 'decimal.js';
import { openSltDatabase } from '../import/slt/database.ts';
import { runSlt } from '../import/slt/run.ts';
import type { Answer } from '../judge/answer.ts';
import { compileDoubts } from '../judge/unspecifiedOrder.ts';
import { tokenize } from '../sql/lexer.ts';
import { formatValue } from '../types/format.ts';
import { compareText } from '../types/text.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { Exported, Subject } from './exported.ts';
import { setupScript, translateQuery } from './sql/index.ts';

export type Flavour = 'datafusion' | 'duckdb';

const LETTERS: Record<Flavour, Partial<Record<string, string>>> = {
  datafusion: {
    boolean: 'B',
    integer: 'I',
    bigint: 'I',
    numeric: 'R',
    real: 'R',
    'double precision': 'R',
    time: 'D',
    timestamptz: 'P',
    date: 'D',
    timestamp: 'P',
    interval: '?',
  },
  duckdb: {
    boolean: 'I',
    integer: 'I',
    bigint: 'I',
    numeric: 'R',
    real: 'R',
    'double precision': 'R',
  },
};

function cellText(value: Value, type: SqlType, flavour: Flavour): string {
  if (typeof value === 'boolean') return String(value);
  const text = formatValue(value, type) ?? 'NULL';
  if (flavour === 'datafusion' && type.category === 'moment') {
    return text.replace(' ', 'T').replace('+00', 'Z');
  }
  if (flavour === 'datafusion' && LETTERS.datafusion[type.name] === 'R' && value !== null) {
    // DataFusion's runner prints at most twelve decimals, with no exponent and no trailing zeros.
    return new Decimal(text).toDecimalPlaces(12, Decimal.ROUND_HALF_EVEN).toFixed();
  }
  return text || '(empty)';
}

/** Whether the ORDER BY leaves no two rows tied. */
function isFullyOrdered({ rows, types, orderTypes }: Answer): boolean {
  const keys = rows.map((row) =>
    JSON.stringify(orderTypes.map((type, i) => formatValue(row[types.length + i], type))),
  );
  return orderTypes.length > 0 && new Set(keys).size === keys.length;
}

/** A blank line would end the record, and a comment's dashes could be taken for its `----`. */
function compact(sql: string): string {
  const tokens = [...tokenize(sql)].filter(({ kind }) => kind !== 'end');
  const gapBefore = (i: number): string => {
    const gap = i === 0 ? '' : sql.slice(tokens[i - 1].end, tokens[i].start);
    return gap.includes('\n') ? `\n${/ *$/.exec(gap)?.[0]}` : gap && ' ';
  };
  return tokens.map(({ start, end }, i) => gapBefore(i) + sql.slice(start, end)).join('');
}

const byCells = (a: readonly string[], b: readonly string[]): number =>
  compareText(a.join('\0'), b.join('\0'));

export function sqllogictest({ scenario, setup, trial }: Subject, flavour: Flavour): Exported {
  const { original } = trial;
  if (original.status === 'stopped') {
    return { refusal: 'The query ran out of budget, so its right rows are not known.' };
  }
  if (original.error?.kind === 'unsupported') {
    return { refusal: `The query's right rows are not known. ${original.error.message}` };
  }
  const query = translateQuery(scenario.query, flavour, setup, scenario.options);
  const isOrdered = isFullyOrdered(original);
  const cells = original.rows.map((row) =>
    original.types.map((type, i) => cellText(row[i], type, flavour)),
  );
  const lines = (isOrdered ? cells : cells.sort(byCells)).map((row) =>
    row.join(flavour === 'duckdb' ? '\t' : ' '),
  );
  const header = `query ${original.types.map((type) => LETTERS[flavour][type.name] ?? 'T').join('')}${isOrdered ? '' : ' rowsort'}`;
  const failing =
    flavour === 'duckdb'
      ? ['statement error', compact(query.sql), '----']
      : ['query error', compact(query.sql)];
  const records = [
    ...setupScript(setup, flavour, scenario.query, scenario.options).map((statement) => [
      'statement ok',
      compact(statement),
    ]),
    original.status === 'error' ? failing : [header, compact(query.sql), '----', ...lines],
  ];
  const text = `${records.map((record) => record.join('\n')).join('\n\n')}\n`;

  // No record is hashed, so no hash is ever asked for.
  const { failures, skipped } = runSlt(text, openSltDatabase(), () => '');
  if (failures.length > 0 || skipped.size > 0) {
    return {
      refusal:
        'sqllogictest cannot hold this scenario as it is, most likely because a name or a value has a line break or a tab, or a row is only spaces.',
    };
  }
  const doubt = compileDoubts(trial.written)(trial.data, trial.budget).at(0);
  const remarks = doubt
    ? [`Another engine may rightly give other rows, since SQL leaves open ${doubt.reason}.`]
    : [];
  return { text, remarks: [...query.notes, ...remarks] };
}
