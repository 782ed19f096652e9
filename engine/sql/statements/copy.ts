import { SqlError } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { parseStringLiteral } from '../expressions/literals.ts';
import type { Statement } from '../statementSyntax.ts';
import { readCopyRows, type CopyFormat } from './copyRows.ts';
import { skipStatement } from './skipping.ts';

function parseSwitch(p: Parser): boolean {
  if (p.atAny(',', ')', ';', 'delimiter', 'null', 'csv')) return true;
  return !['false', 'off', '0'].includes(p.take().text);
}

/** Both `WITH (FORMAT csv, HEADER)` and the older `WITH CSV HEADER`. */
function parseFormat(p: Parser): CopyFormat {
  const given: { -readonly [Key in keyof CopyFormat]?: CopyFormat[Key] } = {};
  p.accept('with');
  while (!p.atStatementEnd()) {
    if (p.acceptAny('(', ',', ')', 'format')) continue;
    const option = p.take();
    p.accept('as');
    const word = option.text.toLowerCase();
    if (word === 'csv' || word === 'text') given.format = word;
    else if (word === 'header') given.header = parseSwitch(p);
    else if (word === 'freeze') parseSwitch(p);
    else if (word === 'null') given.nullMarker = parseStringLiteral(p).value;
    else if (word === 'delimiter') {
      const { value, span } = parseStringLiteral(p);
      if (!/^[^\r\n\\"]$/.test(value)) {
        throw new SqlError(
          'syntax',
          'The delimiter must be one character, and not a line break, a backslash or a double quote.',
          span,
        );
      }
      given.delimiter = value;
    } else throw p.unsupported(`The COPY option ${p.excerpt(option).toUpperCase()}`, option);
  }
  const usual =
    given.format === 'csv'
      ? { delimiter: ',', nullMarker: '' }
      : { delimiter: '\t', nullMarker: '\\N' };
  return { format: 'text', header: false, ...usual, ...given };
}

export function parseCopy(p: Parser): Statement {
  const { start } = p.take();
  if (p.at('(')) return skipStatement(p, start);
  if (p.at('into')) throw p.unsupported('COPY INTO', p.token, 'Import the rows as a table.');
  const table = p.qualifiedName();
  const columns = p.at('(') ? p.columnNames() : undefined;
  if (p.expectAny('from', 'to') === 'to') return skipStatement(p, start);
  if (!p.accept('stdin')) {
    throw p.unsupported('COPY from a file', p.token, 'Import its rows as a table.');
  }
  const { header, ...format } = parseFormat(p);

  const lineEnd = p.text.indexOf('\n', p.token.end);
  const first = lineEnd < 0 ? p.text.length : lineEnd + 1;
  if (!/^\s*(?:--.*\s*)?$/.test(p.text.slice(p.token.end, first))) {
    throw new SqlError(
      'syntax',
      'The data of a COPY must start on the next line.',
      p.spanFrom(start),
    );
  }
  const { rows, end } = readCopyRows(p.text, first, { header, ...format }, p.recall);
  p.seek(end);
  return { kind: 'copy', table, columns, ...format, rows, span: { start, end } };
}
