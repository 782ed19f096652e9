/** Clauses at the end of a query that say how to run it, lock for it or print it. */
import type { Parser } from '../cursor.ts';
import { riskOfSkipping } from '../settings.ts';

function skipLocking(p: Parser): void {
  if (p.atAny('xml', 'json')) throw p.unsupported(`FOR ${p.token.key.toUpperCase()}`);
  if (p.accept('read', 'only')) return;
  if (!p.accept('no', 'key')) p.accept('key');
  p.expectAny('update', 'share');
  if (p.accept('of')) p.list(() => p.qualifiedName());
  if (!p.accept('nowait')) p.accept('skip', 'locked');
}

function skipSetting(p: Parser): void {
  p.label('a setting');
  p.expect('=');
  p.accept('-');
  p.skip();
}

function refuseTrailer(p: Parser): void {
  if (p.atAny('sort', 'cluster', 'distribute') && p.peek().key === 'by') {
    throw p.unsupported(`${p.token.key.toUpperCase()} BY`);
  }
  if (p.at('into')) throw p.unsupported('SELECT INTO');
  if (p.at('using', 'sample')) throw p.unsupported('USING SAMPLE');
  if (p.at('|>')) throw p.unsupported('Pipe syntax');
}

/** Whether there was one. */
function skipTrailer(p: Parser): boolean {
  refuseTrailer(p);
  if (p.accept('settings')) p.list(() => skipSetting(p));
  else if (p.accept('format')) p.label('a format');
  else if (p.accept('for')) skipLocking(p);
  else if (p.accept('option')) p.skip();
  else return p.accept('lock', 'in', 'share', 'mode');
  return true;
}

export function skipTrailers(p: Parser): void {
  for (let first = p.token; skipTrailer(p); first = p.token) {
    const { start, key } = first;
    const risk = key === 'settings' ? riskOfSkipping(p.text.slice(start, p.end)) : undefined;
    const skipsRows = key === 'for' && /\slocked$/i.test(p.text.slice(start, p.end));
    if (risk ?? skipsRows) p.noteOmitted(start, risk ?? 'No row is locked here.');
    else p.noteSkipped(start);
  }
}
