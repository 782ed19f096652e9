/** SQL inside something else: a line of Python or Scala, a sentence, a sqllogictest record. */
import { findLoopEnd, LOOP_START } from '../slt/loops.ts';
import { parseSlt } from '../slt/parse.ts';
import { findLine, isBlank, type Line } from './lines.ts';
import { FENCE, LEAD_IN } from './markup.ts';
import type { Omission } from './omissions.ts';
import { looksLikeStatement } from './sqlShapes.ts';

export interface Embedded {
  readonly wrapper: Omission;
  readonly pieces: readonly { readonly sql: string; readonly skipAs?: Omission }[];
  /** The index of the first line after it. */
  readonly end: number;
}

const RECORD_HEADER =
  /^\s*(?:statement (?:ok|error|count|maybe)\b|query (?:error\b|[A-Z?]+(?:\s+[\w,()-]+){0,2}\s*(?:#.*)?$)|(?:onlyif|skipif) \S+\s*(?:#.*)?$)/;
const MOST_UNROLLED_RECORDS = 100_000;

function findRecordsEnd(lines: readonly Line[], start: number): number | undefined {
  const { text } = lines[start];
  if (RECORD_HEADER.test(text)) {
    const header = findLine(lines, start, (line) => !/^\s*(?:onlyif|skipif) /.test(line.text));
    const endsRecord = (line: Line): boolean =>
      isBlank(line) || FENCE.test(line.text) || RECORD_HEADER.test(line.text);
    return findLine(lines, header + 1, endsRecord);
  }
  if (!LOOP_START.test(text)) return undefined;
  const texts = lines.map((line) => line.text);
  const loopEnd = findLoopEnd(texts, start);
  return loopEnd === undefined ? undefined : loopEnd + 1;
}

export function findRecords(lines: readonly Line[], start: number): Embedded | undefined {
  const end = findRecordsEnd(lines, start);
  if (end === undefined) return undefined;
  const pieces: Embedded['pieces'][number][] = [];
  const texts = lines.slice(start, end).map((line) => line.raw);
  let count = 0;
  for (const record of parseSlt(texts)) {
    if (++count > MOST_UNROLLED_RECORDS) {
      // The parser will refuse the loop, which is better than running a part of it.
      return { wrapper: 'record', pieces: [{ sql: `${texts[0]};` }], end };
    }
    if (record.kind === 'directive') continue;
    const fails = record.kind === 'statement' && record.expects === 'error';
    const isExcluded = record.kind === 'statement' && record.excludedBy !== undefined;
    pieces.push({
      sql: record.sql,
      skipAs: isExcluded ? 'excluded' : fails ? 'failed' : undefined,
    });
  }
  return { wrapper: 'record', pieces, end };
}

/** `spark.sql("`, `query = '''` and `duckdb -c "`, up to the opening quote. */
const HOST_CALL =
  /(?:\b(?:sql|execute\w*|exec|query|MustExec|MustQuery)\s*\(\s*(?:r#?|s)?|^\s*(?:\w+ ){0,2}\w+ ?= ?(?:r#?)?|^\s*\w+ (?=")|\s(?:-[cesq]|--query|--execute|--command)[ =])("""|'''|["'`])/;

function unescape(text: string): string {
  return text.replace(/\\([\s\S])/g, (whole, character: string) => {
    if (character === 'n' || character === '\n') return '\n';
    return `"'\\`.includes(character) ? character : whole;
  });
}

export function findHostCall(lines: readonly Line[], start: number): Embedded | undefined {
  const opensOnNextLine = /\(\s*$/.test(lines[start].text);
  const opening = lines.slice(start, start + (opensOnNextLine ? 2 : 1));
  const call = HOST_CALL.exec(opening.map((line) => line.text).join('\n'));
  if (call === null) return undefined;

  const nearby = lines
    .slice(start, start + 500)
    .map((line) => line.text.replace(/^(?:\.\.\. |\s+\|(?!\|))/, ''));
  const code = nearby.join('\n').replace(HOST_CALL, '\0');
  const quote = call[1];
  const string = new RegExp(`\0((?:\\\\[^]|[^\\\\])*?)${quote}(\\s*[+%"']|\\.format)?`).exec(code);
  if (string === null) return undefined;
  const sql = quote.length === 3 ? string[1] : unescape(string[1]);
  if (!looksLikeStatement(sql) && !/^\s*(?:set|pragma|analyze|call)\s/i.test(sql)) return undefined;

  const lineBreaks = `${call[0]}${string[1]}`.split('\n').length - 1;
  // SQL that the program extends or repeats is left broken, so that it is refused.
  const isInLoop = lines
    .slice(Math.max(0, start - 1), start + 1)
    .some(({ text }) => /^\s*(?:for|while)\b.*(?::|\{)/.test(text));
  const rest = string[2] !== undefined || isInLoop ? ' …' : '';
  return { wrapper: 'host', pieces: [{ sql: sql + rest }], end: start + lineBreaks + 1 };
}

/** A line that is one span of inline code, perhaps after a bullet or a label. */
export function findInlineCode(lines: readonly Line[], start: number): Embedded | undefined {
  const code = /^(`{1,2})(.+)\1[.,;]?\s*$/.exec(lines[start].text.replace(LEAD_IN, ''));
  if (code === null || !looksLikeStatement(code[2])) return undefined;
  return { wrapper: 'host', pieces: [{ sql: code[2] }], end: start + 1 };
}

/** Whole statements quoted in the middle of a sentence. */
export function statementsInSentence(text: string): string[] {
  const isWhole =
    /^(?:(?:select|with|delete)\b.*\bfrom|create\b.*[()]|insert\b.*\b(?:values|select)|update\b.*\bset)/i;
  return [...text.matchAll(/`([^`]+)`/g)]
    .map(([, code]) => code.trim())
    .filter((code) => isWhole.test(code) && !/\.\.\.|…/.test(code) && looksLikeStatement(code));
}
