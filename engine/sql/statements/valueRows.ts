import { checkLimit } from '../../base/limits.ts';
import type { Parser } from '../cursor.ts';
import { atQuery } from '../expressions/parentheses.ts';
import { createParser } from '../parser.ts';
import { parseRow } from '../queries/values.ts';
import { RowStarts } from '../rowRuns.ts';
import type { Literal, RowList } from '../statementSyntax.ts';
import { findNextRow, NOT_LITERAL, readLiteralRow } from './literalRow.ts';

/** Moves past one row, or past a run of literal ones, and records where each starts. */
function passRows(p: Parser, rows: RowStarts): void {
  let end: number | undefined;
  for (let start: number | undefined = p.token.start; start !== undefined;) {
    start = rows.skipKnown(start);
    const rowEnd = readLiteralRow(p.text, start);
    if (rowEnd === NOT_LITERAL) break;
    rows.addLiteral(start);
    end = rowEnd;
    start = findNextRow(p.text, end);
  }
  if (end === undefined) {
    rows.addComputed(p.token.start);
    parseRow(p);
  } else {
    rows.endRun();
    p.seek(end);
  }
}

function atRowWithoutComma(p: Parser): boolean {
  if (!p.at('(') || p.peek().key === '(' || atQuery(p, 1)) return false;
  p.note(p.token, 'rows-without-commas');
  return true;
}

/** The rows after VALUES. Their syntax is checked now, but only their positions are kept. */
export function parseValueRows(p: Parser): RowList {
  const { text } = p;
  const { start } = p.token;
  const rows = new RowStarts('values', p.recall);
  const { starts, runs } = rows;
  let end: number;
  do {
    passRows(p, rows);
    end = p.end;
    checkLimit('tableRows', starts.length, { start, end: start + 1 });
  } while ((p.accept(',') && !p.atStatementEnd()) || atRowWithoutComma(p));

  const { backslashEscapes } = p.lexer;
  return {
    count: starts.length,
    span: { start, end },
    backslashEscapes,
    runs,
    row(index) {
      const rowParser = createParser(text, [], starts[index], p.grammar);
      rowParser.lexer.backslashEscapes = backslashEscapes;
      return parseRow(rowParser);
    },
    literals(index) {
      const cells: Literal[] = [];
      return readLiteralRow(text, starts[index], cells) === NOT_LITERAL ? undefined : cells;
    },
  };
}
