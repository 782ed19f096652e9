import { excludes, type LoopVariables } from './conditions.ts';
import { findLoopEnd, LOOP_START, loopValues, substitute, withVariables } from './loops.ts';
import type { QueryRecord, SltRecord, SortMode, StatementRecord } from './records.ts';

export const SORT_MODES = new Map<string, SortMode>([
  ['nosort', 'nosort'],
  ['rowsort', 'rowsort'],
  ['sort', 'rowsort'],
  ['valuesort', 'valuesort'],
]);

/** A line of tabs or spaces below `----` is a row of empty values, not the end of the record. */
function findRecordEnd(lines: readonly string[], start: number, end: number): number {
  let inResults = false;
  for (let index = start; index < end; index++) {
    const text = lines[index].trim();
    if (text === '' && !(inResults && lines[index].includes('\t'))) return index;
    if (text === '----') inResults = true;
  }
  return end;
}

function toRecord(
  [keyword, outcome = '', ...flags]: readonly string[],
  body: readonly string[],
  line: number,
): StatementRecord | QueryRecord {
  const separator = body.findIndex((text) => text.trim() === '----');
  const sqlLines = separator < 0 ? body : body.slice(0, separator);
  const sql = sqlLines.filter((text) => !text.startsWith('#')).join('\n');
  if (keyword === 'statement' || outcome === 'error') {
    const expects = outcome === 'error' || outcome === 'maybe' ? outcome : 'ok';
    return { kind: 'statement', line, sql, expects };
  }
  const sort = SORT_MODES.get(flags[0]);
  const expected = separator < 0 ? undefined : body.slice(separator + 1);
  return { kind: 'query', line, sql, types: outcome, sort, label: flags[sort ? 1 : 0], expected };
}

function* recordsBetween(
  lines: readonly string[],
  start: number,
  end: number,
  variables: LoopVariables,
): Generator<SltRecord> {
  let excludedBy: string | undefined;
  for (let line = start; line < end; line++) {
    const header = substitute(lines[line], variables).split('#')[0].trim();
    if (header === '') continue;
    const words = header.split(/\s+/);
    const [keyword, operand = ''] = words;
    if (keyword === 'onlyif' || keyword === 'skipif') {
      if (excludes(keyword, operand, variables)) excludedBy ??= header;
      continue;
    }

    const loopEnd = LOOP_START.test(header) ? findLoopEnd(lines, line) : undefined;
    if (loopEnd !== undefined) {
      for (const value of loopValues(words)) {
        yield* recordsBetween(lines, line + 1, loopEnd, withVariables(variables, operand, value));
        yield { kind: 'directive', line: loopEnd, words: ['endloop'] };
      }
      line = loopEnd;
    } else if (keyword === 'statement' || keyword === 'query') {
      const recordEnd = findRecordEnd(lines, line, end);
      const body = lines.slice(line + 1, recordEnd).map((text) => substitute(text, variables));
      yield { ...toRecord(words, body, line), excludedBy };
      line = recordEnd;
    } else {
      yield { kind: 'directive', line, words, excludedBy };
    }
    excludedBy = undefined;
  }
}

/** The records in the order in which they run, with loops unrolled as they are asked for. */
export function parseSlt(lines: readonly string[]): Iterable<SltRecord> {
  return recordsBetween(lines, 0, lines.length, new Map());
}
