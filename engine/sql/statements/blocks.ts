/** DO blocks. Migrations use them to make a definition only if it is not there yet. */
import { orSqlError, SqlError, type Span } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { effectsOf } from '../effects.ts';
import type { Effect } from '../objectSyntax.ts';
import { parserWithin } from '../parser.ts';
import type { Statement } from '../statementSyntax.ts';
import { existenceTestOf } from './existenceTests.ts';

type ParseStatement = (p: Parser) => Statement;

const ASKS_THE_CATALOG = /\b(?:pg_\w+|information_schema|to_reg\w+|current_setting)\b/i;

const DEFINITIONS = ['create', 'alter', 'drop', 'comment', 'grant', 'revoke'];

function unreadCode(p: Parser, span: Span, effects: readonly Effect[]): Statement {
  return { kind: 'unread', error: p.unsupported('Running PL/pgSQL', span), effects, span };
}

class BlockReader {
  private readonly p: Parser;
  private readonly parseStatement: ParseStatement;

  constructor(p: Parser, parseStatement: ParseStatement) {
    this.p = p;
    this.parseStatement = parseStatement;
  }

  /** `[DECLARE ...] BEGIN ... [EXCEPTION ...] END`. */
  block(isOutermost = false): Statement {
    const { p } = this;
    const { start } = p.token;
    if (p.accept('declare')) while (!p.at('begin')) p.skip();
    p.expect('begin');
    const statements: Statement[] = [];
    const failure = orSqlError(() => this.list(statements));
    if (failure instanceof SqlError) {
      if (!isOutermost) throw failure;
      // Those so far have surely run, and the rest may have.
      const last = statements.at(-1)?.span.end;
      const from = last === undefined ? start : p.text.indexOf(';', last) + 1;
      const rest = { start: from + p.text.slice(from).search(/\S|$/), end: p.text.length };
      statements.push(unreadCode(p, rest, effectsOf(p.text.slice(rest.start))));
      return { kind: 'block', statements, tentative: false, span: p.spanFrom(start) };
    }
    const tentative = p.at('exception');
    const handlers = p.token.start;
    if (tentative) this.passTo('end');
    const span = p.spanFrom(start);
    if (effectsOf(p.text.slice(handlers, p.end)).some(({ kind }) => kind !== 'call')) {
      throw p.unsupported('An EXCEPTION clause that changes a table', span);
    }
    p.expect('end');
    return { kind: 'block', statements, tentative, span };
  }

  private list(statements: Statement[] = []): Statement[] {
    const { p } = this;
    while (!p.atAny('end', 'exception', 'else', 'elsif')) {
      statements.push(p.nested(() => this.item()));
      p.expect(';');
    }
    return statements;
  }

  /** Moves to the next of these words that is outside of all nested constructs. */
  private passTo(word: string): void {
    const { p } = this;
    for (let open = 0; open > 0 || !p.at(word);) {
      if (p.accept('end')) {
        open--;
        p.acceptAny('if', 'loop', 'case');
      } else if (p.acceptAny('begin', 'case', 'loop')) open++;
      else if (p.at('if') && this.opensBranch()) {
        p.take();
        open++;
      } else p.skip();
    }
  }

  /** As opposed to the IF of `DROP TABLE IF EXISTS`. */
  private opensBranch(): boolean {
    const { text, end } = this.p;
    return /(?:;|\b(?:begin|then|else|loop))$/i.test(text.slice(Math.max(0, end - 6), end));
  }

  private guarded(): Statement {
    const { p } = this;
    const { start } = p.take();
    const condition = p.attempt(() => p.expression());
    const test =
      condition instanceof SqlError || !p.at('then') ? undefined : existenceTestOf(condition);
    while (!p.accept('then')) p.skip();
    if (test) {
      const whenTrue = this.list();
      const whenFalse = p.accept('else') ? this.list() : [];
      p.expect('end', 'if');
      return { kind: 'branch', test, whenTrue, whenFalse, span: p.spanFrom(start) };
    }
    const isAboutCatalog = ASKS_THE_CATALOG.test(p.text.slice(start, p.end));
    if (!isAboutCatalog || !p.atAny(...DEFINITIONS, 'if')) throw p.unsupported('This IF');
    const statements = this.list();
    // An ELSE that only says that there is nothing to do.
    if (p.accept('else', 'raise')) while (!p.accept(';')) p.skip();
    p.expect('end', 'if');
    p.note(p.spanFrom(start), 'tentative-block');
    return { kind: 'block', statements, tentative: true, span: p.spanFrom(start) };
  }

  private readable(): Statement {
    const { p } = this;
    if (p.atAny('begin', 'declare')) return this.block();
    if (p.at('if')) return this.guarded();
    if (!p.atAny(...DEFINITIONS, 'insert', 'update', 'delete', 'truncate')) {
      throw p.unsupported('This statement');
    }
    const statement = this.parseStatement(p);
    if (!p.at(';')) throw p.unexpected('";"');
    return statement;
  }

  private item(): Statement {
    const { p } = this;
    const { start } = p.token;
    // What follows an early way out may never run.
    if (p.atAny('return', 'exit')) throw p.unsupported('RETURN');
    const statement = p.attempt(() => this.readable());
    if (!(statement instanceof SqlError)) return statement;
    const isQuery = p.at('select');
    this.passTo(';');
    const span = p.spanFrom(start);
    const text = p.text.slice(start, p.end);
    if (/\breturn\s*;/i.test(text)) throw p.unsupported('RETURN');
    // Here SELECT INTO fills a variable.
    const effects = effectsOf(text).filter(({ kind }) => !isQuery || kind === 'call');
    if (effects.every(({ kind }) => kind === 'call')) return { kind: 'calls', effects, span };
    return unreadCode(p, span, effects);
  }
}

export function parseDo(p: Parser, parseStatement: ParseStatement): Statement {
  const { start } = p.take();
  if (p.accept('language')) p.take();
  if (!p.atKind('string')) throw p.unexpected('the body of the block');
  const body = p.take();
  if (p.accept('language')) p.take();
  const span = p.spanFrom(start);
  // A body in dollar quotes stands in the script just as it is, so its spans can point there.
  const quoteLength = (body.end - body.start - body.text.length) / 2;
  if (p.text[body.start] === '$') {
    const inner = parserWithin(p, { start: body.start + quoteLength, end: body.end - quoteLength });
    const block = inner.attempt(() => new BlockReader(inner, parseStatement).block(true));
    if (!(block instanceof SqlError)) return { ...block, span };
  }
  return unreadCode(p, span, effectsOf(body.text));
}

const ASKS_FOR_ABSENCE =
  /^if\s+(?:not\s+exists\b.*\b(?:sys\.|sysobjects|information_schema)|object_id\b.*\bis\s+null$)/is;

/** SQL Server's `IF OBJECT_ID('t') IS NULL CREATE TABLE t ...`, with or without BEGIN and END. */
export function parseGuardedDefinition(p: Parser, parseStatement: ParseStatement): Statement {
  const first = p.take();
  while (!p.atAny('begin', 'create', 'alter') && !p.atStatementEnd()) p.skip();
  if (!ASKS_FOR_ABSENCE.test(p.text.slice(first.start, p.end))) {
    throw p.unsupported('The IF statement', first);
  }
  const isBlock = p.accept('begin');
  const statements: Statement[] = [];
  do {
    if (!p.atAny('create', 'alter')) throw p.unsupported('The IF statement', first);
    statements.push(parseStatement(p));
    if (isBlock) p.accept(';');
  } while (isBlock && !p.accept('end'));
  p.note(first, 'tentative-block');
  return { kind: 'block', statements, tentative: true, span: p.spanFrom(first.start) };
}
