/** A regression test with the right rows, as DataFusion's and DuckDB's runners read it. */
import { openSltDatabase } from '../../import/slt/database.ts';
import { runSlt } from '../../import/slt/run.ts';
import type { Flavour } from '../../import/slt/runnerText.ts';
import type { Answer } from '../../judge/answer.ts';
import { compileDoubts } from '../../judge/unspecifiedOrder.ts';
import { tokenize } from '../../sql/lexer.ts';
import { formatValue } from '../../types/format.ts';
import { compareText } from '../../types/text.ts';
import { about, type AnsweredQuery, type Exported, type Workload } from '../exported.ts';
import { setupScript, translateQuery } from '../sql/index.ts';
import { shortfallsOf } from '../sql/shortfalls.ts';
import { runnerColumns } from './columns.ts';

const TRAILING_ZEROS =
  "Decimals keep their trailing zeros, as DataFusion's runner has printed them since September 2026. An older one drops them.";

interface QueryRecord {
  readonly lines: readonly string[];
  readonly remarks: readonly string[];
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

function whyRowsAreUnknown({ status, error }: Answer): string | undefined {
  if (status === 'stopped') return 'The query ran out of budget, so its right rows are not known.';
  if (error?.kind !== 'unsupported') return undefined;
  return `The query's right rows are not known. ${error.message}`;
}

function rowsRecord(
  query: AnsweredQuery,
  sql: string,
  { setup }: Workload,
  flavour: Flavour,
): QueryRecord {
  const columns = runnerColumns(query, setup, flavour);
  const isOrdered = isFullyOrdered(query.answer);
  const cells = query.answer.rows.map((row) => columns.map(({ text }, i) => text(row[i])));
  const lines = (isOrdered ? cells : cells.sort(byCells)).map((row) =>
    row.join(flavour === 'duckdb' ? '\t' : ' '),
  );
  const header = `query ${columns.map(({ letter }) => letter).join('')}${isOrdered ? '' : ' rowsort'}`;
  const hasTrailingZeros = columns.some(
    ({ places = 0 }, i) => places > 0 && cells.some((row) => row[i].endsWith('0')),
  );
  return {
    lines: [header, sql, '----', ...lines],
    remarks: hasTrailingZeros ? [TRAILING_ZEROS] : [],
  };
}

function errorRecord(sql: string, flavour: Flavour): QueryRecord {
  const lines = flavour === 'duckdb' ? ['statement error', sql, '----'] : ['query error', sql];
  return { lines, remarks: [] };
}

function queryRecord(query: AnsweredQuery, workload: Workload, flavour: Flavour): QueryRecord {
  const { setup, inputs, budget } = workload;
  const { sql, notes } = translateQuery(query.sql, flavour, setup, inputs);
  const { lines, remarks } =
    query.answer.status === 'error'
      ? errorRecord(compact(sql), flavour)
      : rowsRecord(query, compact(sql), workload, flavour);
  const doubts = compileDoubts(query.plan)(setup.data, budget)
    .slice(0, 1)
    .map(
      ({ reason }) =>
        `Another engine may rightly give other rows, since SQL leaves open ${reason}.`,
    );
  const shortfalls = shortfallsOf(query.sql, query.plan, setup, flavour).map(
    ({ remark }) => remark,
  );
  return {
    lines: [...(query.label === undefined ? [] : [`# ${query.label}`]), ...lines],
    remarks: [...notes, ...shortfalls, ...doubts, ...remarks].map((remark) => about(query, remark)),
  };
}

export function sqllogictest(workload: Workload, flavour: Flavour): Exported {
  const { setup, inputs, queries } = workload;
  for (const query of queries) {
    const reason = whyRowsAreUnknown(query.answer);
    if (reason !== undefined) return { refusal: about(query, reason) };
  }
  const statements = setupScript(setup, flavour, queries.map(({ sql }) => sql).join('\n'), inputs);
  const queryRecords = queries.map((query) => queryRecord(query, workload, flavour));
  const records = [
    ...statements.map((statement) => ['statement ok', compact(statement)]),
    ...queryRecords.map(({ lines }) => lines),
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
  return { text, remarks: queryRecords.flatMap(({ remarks }) => remarks) };
}
