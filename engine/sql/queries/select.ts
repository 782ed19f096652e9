import type { Parser } from '../cursor.ts';
import { parseWindowSpec } from '../expressions/window.ts';
import { wordSet } from '../keywords.ts';
import type { Expression, FromItem, LimitClause, Select, SelectItem } from '../syntax.ts';
import { parseColumnAlias } from './aliases.ts';
import { parseFrom } from './from.ts';
import { parseGroupBy } from './groupBy.ts';
import { parseTop } from './limit.ts';
import { everyColumn, parseTable } from './tables.ts';

const LIST_ENDS = wordSet(`
  ) ; from into where group having window order limit offset fetch for union intersect except
`);

const MYSQL_MODIFIERS = wordSet(`
  straight_join high_priority sql_no_cache sql_cache sql_calc_found_rows sql_small_result
  sql_big_result sql_buffer_result
`);

function atListEnd(p: Parser): boolean {
  return p.atKind('end') || LIST_ENDS.has(p.token.key);
}

function parseItem(p: Parser): SelectItem {
  const first = p.token;
  const expression = p.expression();
  const alias = expression.kind === 'star' ? undefined : parseColumnAlias(p);
  const span = p.spanFrom(first.start);
  if (first.kind !== 'macro' || span.end !== first.end) return { expression, alias, span };
  // A macro that is a whole item may write any number of columns, as dbt_utils.star does.
  return { expression: { kind: 'star', qualifier: [], except: [], value: expression, span }, span };
}

export function parseItems(p: Parser): SelectItem[] {
  const items: SelectItem[] = [];
  while (!atListEnd(p)) {
    items.push(parseItem(p));
    if (!p.accept(',')) break;
  }
  return items;
}

function parseWindows(p: Parser): Select['windows'] {
  if (!p.accept('window')) return [];
  return p.list(() => {
    const name = p.name('a window name');
    p.expect('as');
    return { name, spec: parseWindowSpec(p) };
  });
}

function parseWhere(p: Parser): Expression | undefined {
  const { start } = p.token;
  const early = p.accept('prewhere') ? p.expression() : undefined;
  const where = p.accept('where') ? p.expression() : undefined;
  return early && where
    ? { kind: 'and', operands: [early, where], span: p.spanFrom(start) }
    : (early ?? where);
}

function parseFromClause(p: Parser): FromItem | undefined {
  return p.accept('from') ? parseFrom(p) : undefined;
}

type Head = Pick<Select, 'asStruct' | 'distinct' | 'distinctOn' | 'items'> & { top?: LimitClause };

function parseHead(p: Parser): Head {
  p.expect('select');
  let top = parseTop(p);
  const distinct = (p.acceptAny('distinct', 'distinctrow', 'all') ?? 'all') !== 'all';
  const distinctOn =
    distinct && p.accept('on') ? p.parenthesisedList(() => p.expression()) : undefined;
  const asStruct = p.accept('as') && p.expectAny('struct', 'value') === 'struct';
  while (MYSQL_MODIFIERS.has(p.token.key)) p.noteSkipped(p.take().start);
  top ??= parseTop(p);
  if (distinct && atListEnd(p)) throw p.unexpected('an expression');
  return { ...(asStruct && { asStruct }), distinct, distinctOn, top, items: parseItems(p) };
}

/** Also DuckDB's `FROM t` and `FROM t SELECT a`, and a macro that writes a query. */
export function parseSelect(p: Parser): { select: Select; top?: LimitClause } {
  const { start } = p.token;
  let from = p.atKind('macro') ? parseTable(p) : parseFromClause(p);
  const { top, ...head }: Head =
    from && !p.at('select') ? everyColumn(p.spanFrom(start)) : parseHead(p);
  if (p.at('into')) {
    throw p.unsupported('SELECT INTO', p.token, 'Write CREATE TABLE ... AS SELECT.');
  }
  from ??= parseFromClause(p);
  const { joinMarks } = p;
  const where = parseWhere(p);
  const hasJoinMarks = p.joinMarks > joinMarks;
  if (p.at('connect', 'by') || p.at('start', 'with')) {
    throw p.unsupported('CONNECT BY', p.token, 'Write WITH RECURSIVE.');
  }
  const groupBy = parseGroupBy(p, () => atListEnd(p) || p.at('qualify'));
  const having = p.accept('having') ? p.expression() : undefined;
  let windows = parseWindows(p);
  const qualify = p.accept('qualify') ? p.expression() : undefined;
  if (windows.length === 0) windows = parseWindows(p);
  return {
    select: {
      kind: 'select',
      ...head,
      ...(p.lexer.comesFrom('isBigQuery') && { aliasesFirst: true }),
      from,
      where,
      ...(hasJoinMarks && { hasJoinMarks }),
      groupBy,
      having,
      windows,
      qualify,
      span: p.spanFrom(start),
    },
    top,
  };
}
