/** What may follow a table in FROM: hints, samples and time travel. */
import type { Parser } from '../cursor.ts';
import { opaqueOf } from '../expressions/build.ts';
import { POWER } from '../expressions/precedence.ts';
import { wordSet } from '../keywords.ts';
import type { Expression, FromItem } from '../syntax.ts';

const INDEX_HINTS = wordSet('use force ignore');
/** ClickHouse's FINAL merges rows, and SQL Server's READPAST leaves the locked ones out. */
const ROW_HINTS = /^final$|\breadpast\b/i;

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

export function skipHints(p: Parser): void {
  for (let { start } = p.token; skipHint(p); start = p.token.start) {
    const picksRows = ROW_HINTS.test(p.text.slice(start, p.end));
    if (picksRows) p.noteOmitted(start, 'Every stored row is read here.');
    else p.noteSkipped(start);
  }
}

function skipSample(p: Parser): boolean {
  if (!p.atAny('tablesample', 'sample')) return false;
  if (p.peek(p.atName(1) ? 2 : 1).key !== '(') return false;
  while (!p.at('(')) p.take();
  p.skip();
  if (p.acceptAny('repeatable', 'seed')) p.skip();
  return true;
}

function skipTimeTravel(p: Parser): boolean {
  if (p.atAny('at', 'before') && p.peek().key === '(' && p.peek(3).key === '=>') {
    p.take();
    p.skip();
    return true;
  }
  const clock = p.at('for') ? 1 : 0;
  const isClock = ['system_time', 'version', 'timestamp'].includes(p.peek(clock).key);
  if (!isClock || p.peek(clock + 1).key !== 'as' || p.peek(clock + 2).key !== 'of') return false;
  while (p.take().key !== 'of');
  p.expression(POWER.membership);
  return true;
}

/** We cannot tell which rows a sample or another time has, so an opaque test picks them. */
export function parseRestriction(p: Parser): Expression | undefined {
  const { start } = p.token;
  const what = (skipSample(p) && 'A sample of a table') || (skipTimeTravel(p) && 'Time travel');
  if (!what) return undefined;
  const span = p.spanFrom(start);
  return opaqueOf(what, p.excerpt(span), [], span, 'boolean');
}

export function parseTableSuffixes(p: Parser, item: FromItem): FromItem {
  skipHints(p);
  const isPlain = item.kind === 'table' || item.kind === 'derived';
  const restriction = isPlain && parseRestriction(p);
  if (p.atAny('tablesample', 'sample', 'match_recognize')) {
    throw p.unsupported(p.token.key.toUpperCase());
  }
  if (p.at('using', 'sample')) throw p.unsupported('USING SAMPLE');
  if (p.at('lateral', 'view')) throw p.unsupported('LATERAL VIEW');
  if (p.at('for', 'system_time') || p.at('as', 'of')) {
    throw p.unsupported('Time travel of this form');
  }
  return isPlain && restriction ? { ...item, restriction } : item;
}
