/** Functions and triggers. Their bodies hold statements that must not be taken for the script's. */
import type { Parser } from '../cursor.ts';
import type { Statement } from '../statementSyntax.ts';

function skipBlock(p: Parser): void {
  let open = 0;
  do {
    if (p.acceptAny('begin', 'case')) open++;
    else if (!p.accept('end')) p.skip();
    else if (!p.acceptAny('if', 'loop', 'while', 'repeat')) {
      p.accept('case');
      open--;
    }
  } while (open > 0);
}

function skipBody(p: Parser): void {
  while (!p.atStatementEnd()) {
    if (p.at('begin')) return skipBlock(p);
    // SQL Server's body runs on past any semicolon.
    if (
      p.at('as') &&
      p.peek().kind === 'word' &&
      ['insert', 'update', 'delete', 'select', 'set', 'declare', 'if'].includes(p.peek().key)
    ) {
      throw p.unsupported('A body without BEGIN and END');
    }
    p.skip();
  }
}

export function skipRoutine(p: Parser, start: number): Statement {
  skipBody(p);
  p.noteSkipped(
    start,
    'It cannot be called here, and a built-in function of that name would be used instead.',
  );
  return { kind: 'skipped', span: p.spanFrom(start) };
}

export function parseTrigger(p: Parser, start: number): Statement {
  while (!p.at('on') && !p.atStatementEnd()) p.skip();
  p.expect('on');
  const table = p.qualifiedName();
  skipBody(p);
  p.noteSkipped(start, 'Triggers do not run here, so a later change to its table is refused.');
  return { kind: 'createTrigger', table, span: p.spanFrom(start) };
}
