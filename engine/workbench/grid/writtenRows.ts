/** The rows that a statement spells out, as against those that it computes. */
import type {
  Copy,
  CreateTable,
  Insert,
  RowList,
  RowSyntax,
  Statement,
} from '../../sql/statementSyntax.ts';
import type { QueryBody, Values } from '../../sql/syntax.ts';
import { tokenAfter } from './script.ts';

export interface WrittenRows {
  readonly statement: Insert | Copy | CreateTable;
  readonly rows: Pick<RowList, 'count' | 'row'>;
}

export function writtenRows(text: string, statement: Statement): WrittenRows | undefined {
  let values: Values | undefined;
  if (statement.kind === 'copy') return { statement, rows: statement.rows };
  if (statement.kind === 'createTable') values = statement.query && valuesIn(statement.query);
  else if (statement.kind !== 'insert') return undefined;
  else if (statement.source.kind === 'rows') return { statement, rows: statement.source.rows };
  else if (statement.source.kind === 'query') values = valuesIn(statement.source.query);
  return (
    values && {
      statement,
      rows: { count: values.rows.length, row: (index) => rowOf(text, values, index) },
    }
  );
}

/** Sees through `SELECT * FROM (VALUES ...)`. */
function valuesIn(body: QueryBody): Values | undefined {
  if (body.kind === 'values') return body;
  if (body.kind === 'query') return valuesIn(body.body);
  if (body.kind !== 'select' || body.from?.kind !== 'derived') return undefined;
  return body.items.every(({ expression }) => expression.kind === 'star')
    ? valuesIn(body.from.query)
    : undefined;
}

/** A query's syntax has no span for a row, so its parentheses are found around its cells. */
function rowOf(text: string, values: Values, index: number): RowSyntax {
  const endOf = (row: number): number => {
    const end = values.rows[row].at(-1)?.span.end ?? values.span.end;
    const token = tokenAfter(text, end);
    return token.key === ')' && token.end <= values.span.end ? token.end : end;
  };
  const keywordOrComma = tokenAfter(text, index === 0 ? values.span.start : endOf(index - 1));
  const { start } = tokenAfter(text, keywordOrComma.end);
  return { cells: values.rows[index], span: { start, end: endOf(index) } };
}
