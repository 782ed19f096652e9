import type { Parser } from '../cursor.ts';
import type { RowSyntax } from '../statementSyntax.ts';
import type { Values } from '../syntax.ts';

/** `(1, 2)`, MySQL's `ROW(1, 2)`, or Presto's bare `1`. */
export function parseRow(p: Parser): RowSyntax {
  const { start } = p.token;
  if (p.accept('(', ')')) return { cells: [], span: p.spanFrom(start) };
  const row = p.expression();
  return { cells: row.kind === 'row' ? row.items : [row], span: p.spanFrom(start) };
}

/** In `FROM VALUES (1), (2), t`, the last comma belongs to the FROM clause. */
export function parseValues(p: Parser, bareInFrom = false): Values {
  const { start } = p.token;
  p.expect('values');
  const parenthesised = p.at('(');
  const rows = [];
  for (;;) {
    if (p.at('(', ')')) p.accept('(');
    if (p.at(')')) throw p.unexpected('an expression');
    rows.push(parseRow(p).cells);
    if (bareInFrom && parenthesised && !p.at(',', '(')) break;
    if (!p.accept(',') || p.at(')') || p.atStatementEnd()) break;
  }
  return { kind: 'values', rows, span: p.spanFrom(start) };
}
