/** Constraints, on a column or on the table. */
import { SqlError } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { parseCollation } from '../expressions/collation.ts';
import { parseOperand } from '../expressions/operand.ts';
import type { ConstraintSyntax, ReferentialAction } from '../statementSyntax.ts';
import type { Expression, Name } from '../syntax.ts';
import { atElementEnd, readOrPass, skipElement } from './skipping.ts';

const UNENFORCED = 'It is not enforced, so rows that it would refuse, ignore or replace are kept.';

/** A column or an expression of an index or a partition key. */
export function parseKeyPart(p: Parser): Expression {
  const isPrefix = p.peek().key === '(' && p.peek(2).kind === 'number' && p.peek(3).key === ')';
  let part: Expression;
  if (p.atName() && (isPrefix || !['(', '.'].includes(p.peek().key))) {
    const name = p.name();
    part = { kind: 'name', parts: [name], span: name.span };
    // MySQL's prefix, as in `title(20)`. Unique prefixes make unique values.
    if (isPrefix) p.skip();
  } else if (p.atAny(',', ')')) throw p.unexpected('a column name');
  else part = parseOperand(p);
  if (p.accept('collate') && !parseCollation(p).isBinary) {
    throw p.unsupported('A key with a collation', p.spanFrom(part.span.start));
  }
  if (p.token.key.endsWith('_ops') || p.peek().key === '.') p.qualifiedName();
  p.acceptAny('asc', 'desc');
  if (p.accept('nulls')) p.expectAny('first', 'last');
  p.accept('autoincrement');
  return part;
}

export function columnsOfKey(parts: readonly Expression[]): Name[] | undefined {
  const columns = parts.flatMap((part) => (part.kind === 'name' ? part.parts.slice(-1) : []));
  return columns.length === parts.length ? columns : undefined;
}

export function skipConstraint(
  p: Parser,
  start: number,
  what: Extract<ConstraintSyntax, { kind: 'skipped' }>['what'],
  name: Name | undefined,
): ConstraintSyntax {
  p.noteSkipped(start, UNENFORCED);
  return { kind: 'skipped', what, name, span: p.spanFrom(start) };
}

export function parseNullsDistinct(p: Parser): boolean {
  return p.accept('nulls', 'distinct') || !p.accept('nulls', 'not', 'distinct');
}

export function parseIncluded(p: Parser): Name[] {
  skipIndexOptions(p);
  const included = p.accept('include') ? p.columnNames() : [];
  skipIndexOptions(p);
  return included;
}

/** Options that say how an index is stored. */
export function skipIndexOptions(p: Parser): void {
  for (;;) {
    if (p.accept('using', 'index', 'tablespace') || p.acceptAny('using', 'comment', 'tablespace')) {
      p.skip();
    } else if (p.at('with', '(') || (p.at('on') && p.peek().text.toLowerCase() === 'primary')) {
      p.take();
      p.skip();
    } else if (!p.acceptAny('clustered', 'nonclustered', 'visible', 'invisible')) return;
  }
}

function parseKey(p: Parser, start: number, given?: Name, column?: Name): ConstraintSyntax {
  const primary = p.expectAny('primary', 'unique') === 'primary';
  if (primary) p.expect('key');
  else p.acceptAny('key', 'index');
  const nullsDistinct = parseNullsDistinct(p);
  skipIndexOptions(p);
  const indexName = !column && p.atName() ? p.name() : undefined;
  const name = given ?? indexName;
  skipIndexOptions(p);
  const expressions: Expression[] | SqlError = column
    ? [{ kind: 'name', parts: [column], span: column.span }]
    : readOrPass(
        p,
        () => p.parenthesisedList(() => parseKeyPart(p)),
        () => atElementEnd(p),
      );
  if (expressions instanceof SqlError) return skipConstraint(p, start, 'unique key', name);
  p.acceptAny('asc', 'desc');
  const included = parseIncluded(p);
  const columns = columnsOfKey(expressions);
  const span = p.spanFrom(start);
  return columns
    ? { kind: 'key', name, columns, primary, nullsDistinct, included, span }
    : { kind: 'uniqueIndex', name, expressions, nullsDistinct, included, span };
}

function parseCheck(p: Parser, start: number, name?: Name, column?: Name): ConstraintSyntax {
  p.accept('not', 'for', 'replication');
  const opening = p.token.start;
  const condition = readOrPass(
    p,
    () => (column ? p.parenthesised(() => p.expression()) : p.expression()),
    () => p.token.start > opening,
  );
  return condition instanceof SqlError
    ? skipConstraint(p, start, 'check', name)
    : { kind: 'check', name, condition, span: p.spanFrom(start) };
}

function parseAction(p: Parser): ReferentialAction {
  if (p.accept('no', 'action')) return 'no action';
  if (!p.accept('set')) return p.expectAny('cascade', 'restrict');
  const value = p.expectAny('null', 'default');
  if (!p.at('(')) return `set ${value}`;
  p.skip();
  return 'set some';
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

type Attributes = Record<'enforced' | 'deferred' | 'notValid' | 'noInherit', boolean>;

function parseAttributes(p: Parser): Attributes {
  const attributes = { enforced: true, deferred: false, notValid: false, noInherit: false };
  for (;;) {
    if (p.accept('not', 'enforced') || p.accept('disable')) attributes.enforced = false;
    else if (p.accept('not', 'valid') || p.accept('novalidate')) attributes.notValid = true;
    else if (p.accept('no', 'inherit')) attributes.noInherit = true;
    else if (p.accept('initially')) {
      attributes.deferred = p.expectAny('deferred', 'immediate') === 'deferred';
    } else if (p.accept('on', 'conflict')) {
      if (!p.acceptAny('abort', 'fail', 'rollback')) {
        throw p.unsupported('ON CONFLICT in a constraint');
      }
    } else if (
      !p.accept('not', 'deferrable') &&
      !p.accept('not', 'for', 'replication') &&
      !p.acceptAny('deferrable', 'enforced', 'enable', 'rely', 'norely')
    ) {
      return attributes;
    }
  }
}

export function atConstraint(p: Parser): boolean {
  return (
    p.atAny('constraint', 'primary', 'unique', 'check', 'foreign', 'references') ||
    p.at('exclude', 'using') ||
    p.at('exclude', '(')
  );
}

/** Gives nothing for a constraint that is not enforced, or for the name of a NOT NULL or DEFAULT. */
export function parseConstraint(p: Parser, column?: Name): ConstraintSyntax | undefined {
  const { start } = p.token;
  const name =
    p.accept('constraint') && !atConstraint(p) ? p.name('a name for the constraint') : undefined;
  let constraint: ConstraintSyntax;
  if (p.atAny('primary', 'unique')) constraint = parseKey(p, start, name, column);
  else if (p.atAny('foreign', 'references')) constraint = parseForeignKey(p, start, name, column);
  else if (p.accept('check')) constraint = parseCheck(p, start, name, column);
  else if (p.at('exclude')) {
    while (!atElementEnd(p)) p.skip();
    return skipConstraint(p, start, 'exclusion constraint', name);
  } else if (column && !atElementEnd(p)) return undefined;
  else throw p.unexpected('PRIMARY KEY, UNIQUE, CHECK or FOREIGN KEY');

  const { enforced, deferred, notValid, noInherit } = parseAttributes(p);
  if (enforced) {
    if (constraint.kind === 'foreignKey') return { ...constraint, deferred, notValid };
    if (constraint.kind === 'check') return { ...constraint, noInherit, notValid };
    if (!notValid) return constraint;
  }
  p.noteSkipped(start, 'It has no effect here, on the rows or on the plan.');
  return undefined;
}

/** MySQL's `KEY by_name (name)`, as opposed to a column such as `key varchar(10)`. */
export function skipInlineIndex(p: Parser): boolean {
  const { start } = p.token;
  const at = p.atAny('fulltext', 'spatial') ? 1 : 0;
  if (at === 1 && (p.peek().key === '(' || p.peek(2).key === '(') && p.peek(3).kind !== 'number') {
    skipElement(p, start);
    return true;
  }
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
