import { SqlError } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { isUsualCollation, parseCollation } from '../expressions/collation.ts';
import { parseOperand } from '../expressions/operand.ts';
import { POWER } from '../expressions/precedence.ts';
import { parseTypeName } from '../expressions/typeName.ts';
import { isForgiven } from '../dumps.ts';
import { wordSet } from '../keywords.ts';
import type { ColumnDefinition, ConstraintSyntax } from '../statementSyntax.ts';
import { spanOf } from '../token.ts';
import { atConstraint, parseConstraint } from './constraints.ts';
import { atIdentity, parseGeneratedIdentity, parseIdentity } from './counters.ts';
import { atElementEnd, readOrPass } from './skipping.ts';

type MutableColumnDefinition = { -readonly [Key in keyof ColumnDefinition]: ColumnDefinition[Key] };

export const COLLATION_RISK =
  'Text here is compared by code point and heeds case, so comparisons, grouping and order could differ.';

/** Options that take one word, string or group, and say only how a column is stored. */
const STORAGE_OPTIONS = wordSet(
  'comment charset compression storage codec encode options column_format srid',
);

/** Doris's ways to merge a column. The table's key decides whether they matter. */
const MERGE_OPTIONS = wordSet('sum min max replace replace_if_not_null');

const UNSUPPORTED_OPTIONS = wordSet('materialized alias ephemeral invisible auto_random ttl');

const AFTER_DEFAULT = wordSet(
  'not null constraint primary unique check references collate comment on first after',
);

export function parseDefault(p: Parser): Pick<ColumnDefinition, 'default' | 'unread'> {
  const { start } = p.token;
  const value = readOrPass(
    p,
    // A COLLATE after a plain default is the column's.
    () => (p.peek().key === 'collate' ? parseOperand(p) : p.expression(POWER.membership)),
    () => atElementEnd(p) || (p.token.start > start && AFTER_DEFAULT.has(p.token.key)),
  );
  return value instanceof SqlError
    ? { unread: { part: 'default', error: value } }
    : { default: value };
}

/** `GENERATED ALWAYS AS (a + b) STORED`, and SQL Server's `AS a + b`. */
function parseGeneration(p: Parser): Pick<ColumnDefinition, 'generated' | 'unread'> {
  if (p.accept('generated')) p.expect('always');
  p.expect('as');
  const { start } = p.token;
  const value = readOrPass(
    p,
    () => p.expression(POWER.membership),
    () => atElementEnd(p) || (p.token.start > start && AFTER_DEFAULT.has(p.token.key)),
  );
  p.acceptAny('stored', 'virtual', 'persisted', 'persistent');
  return value instanceof SqlError
    ? { unread: { part: 'generated', error: value } }
    : { generated: value };
}

function skipOption(p: Parser): boolean {
  const { start, key } = p.token;
  if (p.accept('character', 'set') || (STORAGE_OPTIONS.has(key) && p.accept(key))) {
    p.skip();
    if (key !== 'comment') p.noteSkipped(start);
  } else if (
    MERGE_OPTIONS.has(key) ||
    p.atAny('binary', 'sparse', 'visible', 'rowguidcol', 'enable')
  ) {
    p.noteSkipped(p.take().start);
  } else {
    return false;
  }
  return true;
}

function parseOption(
  p: Parser,
  column: MutableColumnDefinition,
  constraints: ConstraintSyntax[],
): void {
  const { start, key } = p.token;
  if (p.accept('not', 'for', 'replication') || p.accept('with', 'options')) return;
  if (p.accept('not')) {
    p.expect('null');
    column.notNull = p.spanFrom(start);
  } else if (p.at('null')) column.explicitNull = spanOf(p.take());
  else if (p.accept('default')) Object.assign(column, parseDefault(p));
  else if (p.accept('on', 'update')) {
    p.expression(POWER.membership);
    column.setOnUpdate = true;
  } else if (p.acceptAny('auto_increment', 'autoincrement')) {
    column.counter = { kind: 'auto increment', start: 1, step: 1 };
  } else if (p.accept('collate')) {
    const { name, isBinary, isAsciiCased } = parseCollation(p);
    const isOfType = p.grammar?.collations !== undefined && !isBinary && column.type !== undefined;
    if (p.grammar?.comparesBytes === false || isOfType) {
      column.type &&= { ...column.type, collation: name };
    }
    if (!isBinary && !isOfType && !isUsualCollation(p, name)) p.noteOmitted(start, COLLATION_RISK);
    if (isAsciiCased) column.type &&= { ...column.type, isAsciiCased };
  } else if (p.grammar?.comparesBytes === false && p.accept('binary')) {
    column.type &&= { ...column.type, collation: 'utf8mb4_bin' };
  } else if (p.at('identity')) column.counter = parseIdentity(p);
  else if (atIdentity(p)) column.counter = parseGeneratedIdentity(p);
  else if (p.atAny('generated', 'as')) Object.assign(column, parseGeneration(p));
  else if (p.accept('key')) {
    constraints.push({
      kind: 'key',
      columns: [column.name],
      primary: true,
      nullsDistinct: true,
      span: p.spanFrom(start),
    });
  } else if (atConstraint(p)) {
    const constraint = parseConstraint(p, column.name);
    if (constraint) constraints.push(constraint);
  } else if (UNSUPPORTED_OPTIONS.has(key) || p.at('on', 'conflict')) {
    throw p.unsupported(`The column option ${key === 'on' ? 'ON CONFLICT' : key.toUpperCase()}`);
  } else if (!skipOption(p)) {
    const error = p.unexpected('"," or ")"');
    if (!isForgiven(error, p.text)) throw error;
    p.skip();
    p.noteSkipped(start);
  }
}

/** Constraints that are written on the column are added to `constraints`. */
export function parseColumnDefinition(
  p: Parser,
  constraints: ConstraintSyntax[],
  name = p.name('a column name'),
): ColumnDefinition {
  const hasType = (p.atName() && !p.at('generated')) || p.at('array');
  const column: MutableColumnDefinition = {
    name,
    type: hasType ? parseTypeName(p) : undefined,
    span: name.span,
  };
  while (!atElementEnd(p) && !p.atAny('first', 'after')) parseOption(p, column, constraints);
  if (column.notNull && column.explicitNull) {
    throw new SqlError('syntax', 'A column cannot be both NULL and NOT NULL.', column.explicitNull);
  }
  return { ...column, span: p.spanFrom(name.span.start) };
}
