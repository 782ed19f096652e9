/** The items of a FROM clause that are not in parentheses. */
import type { Span } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { parseCall } from '../expressions/calls.ts';
import { callOf } from '../expressions/build.ts';
import { variableName } from '../templates.ts';
import { matchAt, spanOf } from '../token.ts';
import { parseRestriction } from './suffixes.ts';
import type { Call, FromItem, Name, Query, QueryBody, Select } from '../syntax.ts';
import { parseTableAlias } from './aliases.ts';
import { parseValues } from './values.ts';

export function queryOf(body: QueryBody): Query {
  return body.kind === 'query' ? body : { kind: 'query', body, orderBy: [], span: body.span };
}

export function everyColumn(span: Span): Pick<Select, 'distinct' | 'items'> {
  return {
    distinct: false,
    items: [{ expression: { kind: 'star', qualifier: [], except: [], span }, span }],
  };
}

export function selectAll(from: FromItem): Select {
  return { kind: 'select', ...everyColumn(from.span), from, windows: [], span: from.span };
}

/** The name in `TABLE t` and in SQLite's `x IN t`, which stands for `SELECT * FROM t`. */
export function parseTableQuery(p: Parser, start: number): Select {
  return selectAll({ kind: 'table', parts: p.qualifiedName(), span: p.spanFrom(start) });
}

/** BigQuery lets a project's name have dashes, as in `my-project.sales.orders`. */
const DASHED_PROJECT = /[a-z]\w*(?:-\w+)+\./iy;

function parsePath(p: Parser): Name[] {
  const { start, kind, text } = p.token;
  const project = matchAt(DASHED_PROJECT, p.text, start);
  if (project !== undefined) {
    const end = start + project.length;
    p.seek(end);
    const first = {
      text: project.slice(0, -1),
      doubleQuoted: false,
      span: { start, end: end - 1 },
    };
    return [first, ...p.qualifiedName()];
  }
  if (kind !== 'macro') return p.qualifiedName();
  const span = spanOf(p.take());
  return p.accept('.')
    ? parsePath(p)
    : [{ text: variableName(text) ?? text, doubleQuoted: false, span }];
}

function parseFunction(p: Parser, call: Call, start: number): FromItem {
  const ordinality = p.accept('with', 'ordinality');
  const alias = parseTableAlias(p);
  const item = { kind: 'function', call, ordinality, alias } as const;
  if (!p.accept('with', 'offset')) return { ...item, span: p.spanFrom(start) };
  const unnamed = { text: 'offset', doubleQuoted: false, span: p.spanFrom(start) };
  const offset = p.accept('as') ? p.label() : (parseTableAlias(p)?.name ?? unnamed);
  return { ...item, offset, span: p.spanFrom(start) };
}

function parseTableCall(p: Parser): Call {
  const { start } = p.token;
  return parseCall(p, p.qualifiedName('a function').slice(-1)[0], start);
}

/** A macro that is no variable may write any query. */
function parseMacro(p: Parser): Call {
  const token = p.take();
  const name = /[\w.]+/.exec(token.text)?.[0] ?? 'macro';
  return { ...callOf(name, [], spanOf(token)), unrunnable: 'A dbt macro' };
}

export function parseTable(p: Parser): FromItem {
  const { start } = p.token;
  if (p.at('values') && (p.peek().key === '(' || ['number', 'string'].includes(p.peek().kind))) {
    const query = queryOf(parseValues(p, true));
    return {
      kind: 'derived',
      query,
      lateral: false,
      alias: parseTableAlias(p),
      span: p.spanFrom(start),
    };
  }
  if (p.atKind('string')) {
    throw p.unsupported('Reading a file', p.token, 'Import its rows as a table.');
  }
  if (p.at('rows', 'from')) throw p.unsupported('ROWS FROM');
  if (p.at('table', '(') && p.accept('table')) {
    return parseFunction(
      p,
      p.parenthesised(() => parseTableCall(p)),
      start,
    );
  }
  if (p.atKind('macro') && variableName(p.token.text) === undefined && p.peek().key !== '.') {
    return parseFunction(p, parseMacro(p), start);
  }
  const only = p.atName(1) && p.accept('only');

  const stored = p.text[p.token.start] === '{';
  const parts = parsePath(p);
  if (p.at('(') && !p.at('(', 'nolock')) {
    return parseFunction(p, parseCall(p, parts[parts.length - 1], start), start);
  }
  if (p.at('partition', '(')) throw p.unsupported('Selecting a PARTITION');
  p.accept('*');
  const restriction = parseRestriction(p);
  const alias = parseTableAlias(p);
  return {
    kind: 'table',
    parts,
    ...(stored && { stored }),
    ...(only && { only }),
    restriction,
    alias,
    span: p.spanFrom(start),
  };
}
