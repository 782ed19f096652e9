/** Constraints, on a column or on the table. */
import type { Parser } from '../cursor.ts';
import { parseCollation } from '../expressions/collation.ts';
import type { ConstraintSyntax, ReferentialAction } from '../statementSyntax.ts';
import type { Name } from '../syntax.ts';
import { atElementEnd, skipElement } from './skipping.ts';

export const UNENFORCED_KEY =
  'It is not enforced, so rows that it would refuse, ignore or replace are kept.';

function parseKeyColumn(p: Parser): Name | undefined {
  const name = p.atName() ? p.name() : undefined;
  // MySQL's prefix, as in `title(20)`. Unique prefixes make unique values.
  if (p.at('(') && p.peek().kind === 'number') p.skip();
  const isBinary = !p.accept('collate') || parseCollation(p).isBinary;
  if (p.token.key.endsWith('_ops')) p.take();
  p.acceptAny('asc', 'desc');
  if (p.accept('nulls')) p.expectAny('first', 'last');
  p.accept('autoincrement');
  if (name && isBinary && p.atAny(',', ')')) return name;
  if (!name && p.atAny(',', ')')) throw p.unexpected('a column name');
  while (!p.atAny(',', ')')) p.skip();
  return undefined;
}

/** The columns of a key or index, or nothing if it is on an expression. */
export function parseKeyColumns(p: Parser): Name[] | undefined {
  const columns = p.parenthesisedList(() => parseKeyColumn(p));
  return columns.every((column) => column !== undefined) ? columns : undefined;
}

export function parseNullsDistinct(p: Parser): boolean {
  return p.accept('nulls', 'distinct') || !p.accept('nulls', 'not', 'distinct');
}

/** Options that say how an index is stored. */
export function skipIndexOptions(p: Parser): void {
  for (;;) {
    if (
      p.accept('using', 'index', 'tablespace') ||
      p.acceptAny('using', 'include', 'comment', 'tablespace')
    ) {
      p.skip();
    } else if (p.at('with', '(') || (p.at('on') && p.peek().text === 'primary')) {
      p.take();
      p.skip();
    } else if (!p.acceptAny('clustered', 'nonclustered', 'visible', 'invisible')) return;
  }
}

function parseKey(
  p: Parser,
  start: number,
  name?: Name,
  column?: Name,
): ConstraintSyntax | undefined {
  const primary = p.expectAny('primary', 'unique') === 'primary';
  if (primary) p.expect('key');
  else p.acceptAny('key', 'index');
  const nullsDistinct = parseNullsDistinct(p);
  skipIndexOptions(p);
  const indexName = !column && p.atName() ? p.name() : undefined;
  skipIndexOptions(p);
  const columns = column ? [column] : parseKeyColumns(p);
  p.acceptAny('asc', 'desc');
  skipIndexOptions(p);
  if (columns) {
    return {
      kind: 'key',
      name: name ?? indexName,
      columns,
      primary,
      nullsDistinct,
      span: p.spanFrom(start),
    };
  }
  p.noteSkipped(start, UNENFORCED_KEY);
  return undefined;
}

function parseAction(p: Parser): ReferentialAction {
  if (p.accept('no', 'action')) return 'no action';
  if (!p.accept('set')) return p.expectAny('cascade', 'restrict');
  const value = p.expectAny('null', 'default');
  if (p.at('(')) throw p.unsupported(`SET ${value.toUpperCase()} with a list of columns`);
  return `set ${value}`;
}

function parseForeignKey(p: Parser, start: number, name?: Name, column?: Name): ConstraintSyntax {
  if (p.accept('foreign')) p.expect('key');
  if (!column && p.atName()) p.take();
  const columns = column ? [column] : p.columnNames();
  p.expect('references');
  const table = p.qualifiedName();
  const references = p.at('(') ? p.columnNames() : [];
  const matchFull = p.accept('match') && p.expectAny('full', 'simple') === 'full';
  let onDelete: ReferentialAction = 'no action';
  let onUpdate: ReferentialAction = 'no action';
  for (;;) {
    if (p.accept('on', 'delete')) onDelete = parseAction(p);
    else if (p.accept('on', 'update')) onUpdate = parseAction(p);
    else break;
  }
  return {
    kind: 'foreignKey',
    name,
    columns,
    table,
    references,
    matchFull,
    deferred: false,
    onDelete,
    onUpdate,
    span: p.spanFrom(start),
  };
}

function parseAttributes(p: Parser): { enforced: boolean; deferred: boolean } {
  let enforced = true;
  let deferred = false;
  for (;;) {
    if (
      p.accept('not', 'enforced') ||
      p.accept('not', 'valid') ||
      p.acceptAny('disable', 'novalidate')
    ) {
      enforced = false;
    } else if (p.accept('initially')) {
      deferred = p.expectAny('deferred', 'immediate') === 'deferred';
    } else if (p.accept('on', 'conflict')) {
      if (!p.acceptAny('abort', 'fail', 'rollback')) {
        throw p.unsupported('ON CONFLICT in a constraint');
      }
    } else if (
      !p.accept('not', 'deferrable') &&
      !p.accept('no', 'inherit') &&
      !p.acceptAny('deferrable', 'enforced', 'enable', 'rely', 'norely')
    ) {
      return { enforced, deferred };
    }
  }
}

export function atConstraint(p: Parser): boolean {
  return p.atAny('constraint', 'primary', 'unique', 'check', 'foreign', 'references');
}

/** Gives nothing for a constraint that is skipped, or for the name of a NOT NULL or DEFAULT. */
export function parseConstraint(p: Parser, column?: Name): ConstraintSyntax | undefined {
  const { start } = p.token;
  const name =
    p.accept('constraint') && !atConstraint(p) ? p.name('a name for the constraint') : undefined;
  let constraint: ConstraintSyntax | undefined;
  if (p.atAny('primary', 'unique')) constraint = parseKey(p, start, name, column);
  else if (p.atAny('foreign', 'references')) constraint = parseForeignKey(p, start, name, column);
  else if (p.accept('check')) {
    const condition = column ? p.parenthesised(() => p.expression()) : p.expression();
    constraint = { kind: 'check', name, condition, span: p.spanFrom(start) };
  } else if (p.at('exclude')) throw p.unsupported('An EXCLUDE constraint');
  else if (column && !atElementEnd(p)) return undefined;
  else throw p.unexpected('PRIMARY KEY, UNIQUE, CHECK or FOREIGN KEY');

  const { enforced, deferred } = parseAttributes(p);
  if (enforced) return constraint?.kind === 'foreignKey' ? { ...constraint, deferred } : constraint;
  p.noteSkipped(start, 'It has no effect here, on the rows or on the plan.');
  return undefined;
}

/** MySQL's `KEY by_name (name)`, as opposed to a column such as `key varchar(10)`. */
export function skipInlineIndex(p: Parser): boolean {
  const { start } = p.token;
  const at = p.atAny('fulltext', 'spatial') ? 1 : 0;
  if (!['key', 'index'].includes(p.peek(at).key)) return false;
  const [first, second, third] = [p.peek(at + 1), p.peek(at + 2), p.peek(at + 3)];
  const hasColumns =
    second.key === '(' &&
    third.kind !== 'number' &&
    third.kind !== 'string' &&
    third.key !== 'max' &&
    !['nullable', 'lowcardinality', 'check', 'default'].includes(first.key);
  const isIndex =
    ['(', 'using'].includes(first.key) ||
    second.key === 'using' ||
    third.key === 'type' ||
    hasColumns;
  if (isIndex) skipElement(p, start);
  return isIndex;
}
