/** PIVOT and UNPIVOT. Each is read as the plain query that it stands for. */
import type { Span } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { callOf, opaqueOf, quotedAsText } from '../expressions/build.ts';
import { atQuery } from '../expressions/parentheses.ts';
import type { Call, Expression, FromItem, Name, Select, SelectItem } from '../syntax.ts';
import { rowItems, syntaxParts, visibleName } from '../walk.ts';
import { parseColumnAlias, parseTableAlias } from './aliases.ts';
import { queryOf, selectAll } from './tables.ts';

const nameOf = (text: string, span: Span): Name => ({ text, doubleQuoted: false, span });

function allBut(except: readonly Name[], span: Span): SelectItem {
  return { expression: { kind: 'star', qualifier: [], except, span }, span };
}

function parseAliased(p: Parser): SelectItem {
  const { start } = p.token;
  const expression = p.expression();
  return { expression, alias: parseColumnAlias(p), span: p.spanFrom(start) };
}

/** The values are constants, so double quotes can only hold text. */
function parsePivotValue(p: Parser): SelectItem {
  const item = parseAliased(p);
  return { ...item, expression: quotedAsText(item.expression) };
}

/** Nothing, where the values come from the data or from a macro. */
function parsePivotValues(p: Parser): SelectItem[] | undefined {
  if (!atQuery(p, 1) && p.peek().key !== 'any' && p.peek().kind !== 'macro') {
    return p.parenthesisedList(() => parsePivotValue(p));
  }
  p.skip();
  return undefined;
}

/** Snowflake keeps a string's quotes in the column's name, and a query that needs them has them. */
function titleOf(p: Parser, { expression, alias }: SelectItem): string {
  if (alias) return alias.text;
  const written = p.text.slice(expression.span.start, expression.span.end);
  return expression.kind === 'string' && !p.text.includes(`"${written}"`)
    ? expression.value
    : written;
}

function asAggregate(p: Parser, { expression }: SelectItem): Call {
  if (expression.kind === 'call' && !expression.filter) return expression;
  throw p.unsupported('PIVOT of anything but a plain aggregate', expression.span);
}

/** One column for each value and aggregate, grouped by the columns that it does not read. */
function parsePivot(p: Parser, input: FromItem): Select {
  const { start } = p.take();
  p.expect('(');
  const aggregates = p.list(() => parseAliased(p));
  p.expect('for');
  const column = p.name('a column name');
  p.expect('in');
  const values = parsePivotValues(p);
  const fallback = p.accept('default', 'on', 'null') && p.parenthesised(() => p.expression());
  p.expect(')');

  const span = p.spanFrom(start);
  const left: Expression = { kind: 'name', parts: [column], span: column.span };
  const cellOf = (value: SelectItem, aggregate: SelectItem): SelectItem => {
    const right = value.expression;
    const filter: Expression = { kind: 'distinctFrom', negated: true, left, right, span };
    const call = { ...asAggregate(p, aggregate), filter };
    const title = [aggregate.alias?.text, titleOf(p, value)].filter(Boolean).join('_');
    const expression = fallback ? callOf('coalesce', [call, fallback], span) : call;
    return { expression, alias: nameOf(title, value.span), span };
  };
  const calls = aggregates.map(({ expression }) => expression);
  const unknown = opaqueOf('PIVOT without a list of values', 'pivot', calls, span);
  const cells = values?.flatMap((value) => aggregates.map((each) => cellOf(value, each))) ?? [
    { expression: { kind: 'star', qualifier: [], except: [], value: unknown, span }, span },
  ];
  const read = calls
    .flatMap((call) => syntaxParts(call))
    .flatMap((part) => (part.kind === 'name' ? part.parts.slice(-1) : []));
  return {
    ...selectAll(input),
    items: [allBut([column, ...read], span), ...cells],
    groupBy: { items: 'all', distinct: false, span },
  };
}

function parseNames(p: Parser): Name[] {
  return p.at('(') ? p.columnNames() : [p.name('a column name')];
}

/** One row for each listed column, with that column's name and value. */
function parseUnpivot(p: Parser, input: FromItem): Select {
  const { start } = p.take();
  const keepsNulls = p.accept('include', 'nulls');
  p.accept('exclude', 'nulls');
  p.expect('(');
  const valueNames = parseNames(p);
  p.expect('for');
  const titleName = p.name('a column name');
  p.expect('in');
  const listed = p.parenthesisedList(() => parseAliased(p));
  p.expect(')');

  const span = p.spanFrom(start);
  p.note(span, 'unpivot');
  const rows = listed.map(({ expression, alias }): Expression[] => {
    const cells = rowItems(expression);
    const written = cells.map((cell) => p.excerpt(cell.span).replace(/["`]/g, '')).join('_');
    return [{ kind: 'string', value: alias?.text ?? written, span: expression.span }, ...cells];
  });
  const table = nameOf('unpivoted', span);
  const names = [titleName, ...valueNames];
  // Until the select list names them, the new columns must not clash with the input's.
  const hidden = names.map(({ text }) => nameOf(`unpivoted ${text}`, span));
  const columns = hidden.map((name): Expression => ({ kind: 'name', parts: [table, name], span }));
  const right: FromItem = {
    kind: 'derived',
    query: queryOf({ kind: 'values', rows, span }),
    lateral: true,
    alias: { name: table, columns: hidden },
    span,
  };
  const read = rows.flat().flatMap((cell) => (cell.kind === 'name' ? cell.parts.slice(-1) : []));
  const tests = columns
    .slice(1)
    .map((operand): Expression => ({ kind: 'is', operand, test: 'null', negated: true, span }));
  return {
    ...selectAll({ kind: 'join', type: 'cross', left: input, right, natural: false, span }),
    items: [
      allBut([...read, ...hidden], span),
      ...columns.map((expression, i) => ({ expression, alias: names[i], span })),
    ],
    where: keepsNulls ? undefined : { kind: 'or', operands: tests, span },
  };
}

/** The item as the PIVOT and UNPIVOT clauses after it leave it. */
export function parsePivots(p: Parser, input: FromItem): FromItem {
  let item = input;
  while (p.atAny('pivot', 'unpivot')) {
    p.deepen();
    const query = queryOf(p.at('pivot') ? parsePivot(p, item) : parseUnpivot(p, item));
    const name = visibleName(item);
    const alias = parseTableAlias(p) ?? (name && { name, columns: [] });
    item = { kind: 'derived', query, lateral: false, alias, span: p.spanFrom(input.span.start) };
  }
  return item;
}
