/** Two results as tables, in which the rows that differ are marked and never cut for others. */
import stringWidth from 'string-width';
import { counted } from '../../base/wording.ts';
import type { DiffRow, ResultDiff } from '../../explain/view.ts';
import { toSqlLiteral } from '../../types/literals.ts';
import type { AnsweredQuery } from '../exported.ts';
import { fenced } from './text.ts';

const MOST_ROWS = 30;

type Result = Required<Omit<AnsweredQuery, 'sql'>>;
type Side = 'original' | 'optimized';

const SIGNS: Readonly<Record<Side, string>> = { original: '-', optimized: '+' };

/** Each kind of difference gets its share, and rows that agree take what room is left. */
function linesToShow({ rows }: ResultDiff): DiffRow[] {
  const ofKind = (wanted: DiffRow['kind']): DiffRow[] => rows.filter(({ kind }) => kind === wanted);
  const [missing, extra, changed] = [ofKind('missing'), ofKind('extra'), ofKind('changed')];
  const oneSided = Math.min(MOST_ROWS / 2, Math.max(missing.length, extra.length));
  const paired = [...changed, ...ofKind('moved')].slice(0, MOST_ROWS - oneSided);
  const room = MOST_ROWS - paired.length;
  return [
    ...paired,
    ...missing.slice(0, room),
    ...extra.slice(0, room),
    ...ofKind('same').slice(0, Math.max(0, room - Math.max(missing.length, extra.length))),
  ];
}

/** Values are SQL literals, so NULL cannot be taken for 'NULL' or for ''. */
function tableLines({ plan, answer }: Result, indexes: readonly number[]): string[] {
  const { rows, types } = answer;
  const cells = indexes.map((at) => types.map((type, i) => toSqlLiteral(rows[at][i], type)));
  const table = [plan.columns.map(({ name }) => name), ...cells];
  const widths = types.map((_, i) => Math.max(...table.map((row) => stringWidth(row[i]))));
  const [header, ...body] = table.map((row) =>
    row
      .map((cell, i) => cell + ' '.repeat(widths[i] - stringWidth(cell)))
      .join(' | ')
      .trimEnd(),
  );
  return [header, widths.map((width) => '-'.repeat(width)).join('-+-'), ...body];
}

function leftOut(count: number): string[] {
  return count > 0 ? [`... ${counted(count, 'row')} not shown`] : [];
}

/** `marks` has the rows to show, by their index, and whether each differs. */
function table(result: Result, marks: ReadonlyMap<number, boolean>, sign: string): string {
  const indexes = [...marks.keys()].sort((a, b) => a - b);
  const isMarked = [...marks.values()].includes(true);
  const indented = (line: string, mark = ' '): string =>
    isMarked ? line.replaceAll(/^/gm, `${mark} `) : line;
  const plain = (lines: readonly string[]): string[] => lines.map((line) => indented(line));
  const [header, rule, ...body] = tableLines(result, indexes);
  const lines = [
    ...plain([header, rule]),
    ...indexes.flatMap((index, i) => [
      ...plain(leftOut(index - (indexes[i - 1] ?? -1) - 1)),
      indented(body[i], marks.get(index) ? sign : ' '),
    ]),
    ...plain(leftOut(result.answer.rows.length - (indexes.at(-1) ?? -1) - 1)),
  ];
  return fenced(isMarked ? 'diff' : 'text', lines.join('\n'));
}

function resultBlock(result: Result, marks: ReadonlyMap<number, boolean>, sign: string): string[] {
  const { rows, status, error } = result.answer;
  const title = `**${result.label}:**`;
  const problem = error ? [fenced('text', error.message)] : [];
  if (error?.kind === 'unsupported') return [`${title} not known`, ...problem];
  if (status === 'error') return [`${title} an error`, ...problem];
  const size =
    status === 'stopped' ? 'stopped, with these rows first' : counted(rows.length, 'row');
  return [`${title} ${size}`, ...(rows.length > 0 ? [table(result, marks, sign)] : []), ...problem];
}

function legend(first: Result, second: Result, diff: ResultDiff): string[] {
  const { missing, extra, changed, moved } = diff;
  if (moved > 0) return [`\`-\` and \`+\` mark rows that are out of order: ${moved} in all.`];
  const sentence = (sign: string, count: number, { label }: Result): string[] =>
    count > 0 ? [`\`${sign}\` marks rows that are only in ${label}: ${count} in all.`] : [];
  const sentences = [
    ...sentence(SIGNS.original, missing + changed, first),
    ...sentence(SIGNS.optimized, extra + changed, second),
  ];
  return sentences.length > 0 ? [sentences.join(' ')] : [];
}

export function resultBlocks(first: Result, second: Result, diff: ResultDiff): string[] {
  // A row that is absent from a failed or unfinished result is no difference.
  const isComplete = {
    original: first.answer.status === 'ok',
    optimized: second.answer.status === 'ok',
  };
  const lines = linesToShow(diff);
  const block = (result: Result, side: Side, other: Side): string[] => {
    const marks = lines.flatMap(({ kind, [side]: index }): [number, boolean][] =>
      index === undefined ? [] : [[index, kind !== 'same' && isComplete[other]]],
    );
    return resultBlock(result, new Map(marks), SIGNS[side]);
  };
  return [
    ...block(first, 'original', 'optimized'),
    ...block(second, 'optimized', 'original'),
    ...(isComplete.original && isComplete.optimized ? legend(first, second, diff) : []),
  ];
}
