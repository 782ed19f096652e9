/** Sequences and identity columns. */
import { unlessFailing, type Span } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { parserWithin } from '../parser.ts';
import type { CounterSyntax, Statement } from '../statementSyntax.ts';
import { atBoundary } from './skipping.ts';

export function parseWholeNumber(p: Parser): number {
  const sign = p.accept('-') ? -1 : 1;
  if (!p.atKind('number') || !/^\d+$/.test(p.token.text)) throw p.unexpected('a whole number');
  if (!Number.isSafeInteger(Number(p.token.text))) throw p.unsupported('A counter this large');
  return sign * Number(p.take().text);
}

/** Reads up to a closing parenthesis or the end of the statement. */
export function parseSequenceOptions(p: Parser): CounterSyntax {
  let start: number | undefined;
  let step = 1;
  let sequence: string | undefined;
  const bounds = { minvalue: 1, maxvalue: -1 };
  while (!p.at(')') && !atBoundary(p)) {
    if (p.accept('start', 'with') || p.accept('start')) start = parseWholeNumber(p);
    else if (p.accept('increment', 'by') || p.accept('increment')) step = parseWholeNumber(p);
    else if (p.accept('sequence', 'name')) sequence = p.qualifiedName().at(-1)?.text;
    else if (p.accept('minvalue')) bounds.minvalue = parseWholeNumber(p);
    else if (step < 0 && p.accept('maxvalue')) bounds.maxvalue = parseWholeNumber(p);
    else if (p.at('cycle')) throw p.unsupported('A sequence with CYCLE');
    else {
      p.accept('no');
      p.skip();
    }
  }
  return {
    kind: 'sequence',
    start: start ?? (step < 0 ? bounds.maxvalue : bounds.minvalue),
    step,
    sequence,
  };
}

/** `IDENTITY`, `IDENTITY(1, 1)` or `IDENTITY (START WITH 1)`. */
export function parseIdentity(p: Parser): CounterSyntax {
  p.expect('identity');
  if (!p.at('(')) return { kind: 'sequence', start: 1, step: 1 };
  return p.parenthesised(() => {
    if (p.atKind('word')) return parseSequenceOptions(p);
    const start = parseWholeNumber(p);
    p.expect(',');
    return { kind: 'sequence', start, step: parseWholeNumber(p) };
  });
}

export function atIdentity(p: Parser): boolean {
  return p.at('generated', 'by') || p.at('generated', 'always', 'as', 'identity');
}

export function parseGeneratedIdentity(p: Parser): CounterSyntax {
  p.expect('generated');
  const always = p.accept('always');
  if (!always) p.expect('by', 'default');
  p.accept('on', 'null');
  p.expect('as');
  return { ...parseIdentity(p), identity: always ? 'always' : 'by default' };
}

/** A query that calls `setval` or `nextval`. */
export function parseSequenceCalls(p: Parser, span: Span): Statement {
  const query = unlessFailing(() => parserWithin(p, span).query());
  return { kind: 'sequenceCalls', query, span };
}
