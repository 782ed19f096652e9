/** The functions and variables that a BigQuery script declares before its query. */
import type { Parser } from '../cursor.ts';

function acceptTemporaryFunction(p: Parser): boolean {
  const distance = p.at('create', 'or', 'replace') ? 3 : 1;
  const isTemporary = p.at('create') && ['temp', 'temporary'].includes(p.peek(distance).key);
  if (!isTemporary || ![1, 2].some((i) => p.peek(distance + i).key === 'function')) return false;
  while (p.take().key !== 'function');
  p.accept('if', 'not', 'exists');
  return true;
}

/** Whether a declaration begins here. It is then read as far as its names. */
function acceptDeclaration(p: Parser): boolean {
  if (acceptTemporaryFunction(p)) {
    p.declared.functions.add(p.label('a name for the function').text);
    return true;
  }
  if (p.at('set') && p.declared.variables.has(p.peek().text)) return true;
  // A cursor is declared with its query, and is not a variable.
  if (!p.at('declare') || !p.atName(1) || p.peek(2).key === 'cursor') return false;
  p.take();
  for (const { text } of p.list(() => p.name())) p.declared.variables.add(text);
  return true;
}

export function skipPrelude(p: Parser): void {
  for (let { start } = p.token; acceptDeclaration(p); start = p.token.start) {
    while (!p.atStatementEnd()) p.skip();
    p.noteOmitted(start, 'What it declares cannot run.');
    while (p.accept(';'));
  }
}
