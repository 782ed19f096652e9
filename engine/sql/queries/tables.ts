/** The items of a FROM clause that are not in parentheses. */
import type { Span } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { parseCall } from '../expressions/calls.ts';
import { wordSet } from '../keywords.ts';
import type { FromItem, Query, QueryBody, Select } from '../syntax.ts';
import { parseTableAlias } from './aliases.ts';
import { parseValues } from './values.ts';

/** Each is the first words of something that may follow a table, with its name. */
const UNSUPPORTED_SUFFIXES: readonly (readonly [words: string[], feature: string])[] = [
  [['tablesample'], 'TABLESAMPLE'],
  [['sample'], 'SAMPLE'],
  [['using', 'sample'], 'USING SAMPLE'],
  [['pivot'], 'PIVOT'],
  [['unpivot'], 'UNPIVOT'],
  [['match_recognize'], 'MATCH_RECOGNIZE'],
  [['lateral', 'view'], 'LATERAL VIEW'],
  [['for', 'system_time'], 'Time travel with FOR SYSTEM_TIME'],
  [['for', 'version'], 'Time travel with FOR VERSION'],
  [['for', 'timestamp'], 'Time travel with FOR TIMESTAMP'],
  [['as', 'of'], 'Time travel with AS OF'],
  [['at', '('], 'Time travel with AT'],
  [['with', 'offset'], 'WITH OFFSET'],
];

const INDEX_HINTS = wordSet('use force ignore');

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

function skipHint(p: Parser): boolean {
  if (INDEX_HINTS.has(p.token.key) && ['index', 'key'].includes(p.peek().key)) {
    while (!p.at('(')) p.skip();
  } else if (
    !p.at('(', 'nolock') &&
    !p.accept('indexed', 'by') &&
    !(p.at('with', '(') && p.accept('with'))
  ) {
    return p.accept('not', 'indexed') || p.accept('final');
  }
  p.skip();
  return true;
}

/** Skips hints, and refuses whatever would change the table's rows. */
export function parseTableSuffixes(p: Parser): void {
  for (let { start } = p.token; skipHint(p); start = p.token.start) p.noteSkipped(start);
  for (const [words, feature] of UNSUPPORTED_SUFFIXES) {
    if (p.at(...words)) throw p.unsupported(feature);
  }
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
  if (p.at('table', '(')) throw p.unsupported('TABLE(...)');
  if (p.at('only') && p.atName(1)) p.take();

  const parts = p.qualifiedName();
  if (p.at('(') && !p.at('(', 'nolock')) {
    const call = parseCall(p, parts[parts.length - 1], start);
    const ordinality = p.accept('with', 'ordinality');
    return {
      kind: 'function',
      call,
      ordinality,
      alias: parseTableAlias(p),
      span: p.spanFrom(start),
    };
  }
  if (p.at('partition', '(')) throw p.unsupported('Selecting a PARTITION');
  if (p.atAny('version', 'timestamp') && p.peek().key === 'as') {
    throw p.unsupported('Time travel with AS OF');
  }
  p.accept('*');
  return { kind: 'table', parts, alias: parseTableAlias(p), span: p.spanFrom(start) };
}
