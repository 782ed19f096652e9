/** The actions of ALTER TABLE that are about one column. */
import type { ColumnAction, ColumnPlace } from '../alterSyntax.ts';
import type { Parser } from '../cursor.ts';
import { parseCollation } from '../expressions/collation.ts';
import { parseTypeName } from '../expressions/typeName.ts';
import type { ConstraintSyntax } from '../statementSyntax.ts';
import type { Name } from '../syntax.ts';
import { COLLATION_RISK, parseColumnDefinition, parseDefault } from './columns.ts';
import { parseGeneratedIdentity } from './counters.ts';
import { skipElement } from './skipping.ts';

const STORAGE_SETTINGS = ['statistics', 'storage', 'compression', 'generated', 'visible', '('];

function parsePlace(p: Parser): ColumnPlace | undefined {
  return p.accept('after') ? p.name('a column name') : p.acceptAny('first');
}

export function parseAddColumn(p: Parser, start: number): ColumnAction {
  const ifNotExists = p.accept('if', 'not', 'exists');
  const constraints: ConstraintSyntax[] = [];
  const column = parseColumnDefinition(p, constraints);
  const place = parsePlace(p);
  return { kind: 'addColumn', column, constraints, ifNotExists, place, span: p.spanFrom(start) };
}

/** `former` is the name so far, if it may change. `own` is the new one, if it has been read. */
export function parseRedefinition(
  p: Parser,
  start: number,
  former?: Name,
  own?: Name,
): ColumnAction {
  const constraints: ConstraintSyntax[] = [];
  const column = parseColumnDefinition(p, constraints, own);
  // Oracle's MODIFY changes only what it mentions.
  if (!column.type) throw p.unsupported('MODIFY without a type', column.span);
  const name = former ?? column.name;
  const place = parsePlace(p);
  return { kind: 'redefineColumn', name, column, constraints, place, span: p.spanFrom(start) };
}

export function parseDropColumn(p: Parser, start: number): ColumnAction {
  p.accept('column');
  const ifExists = p.accept('if', 'exists');
  const column = p.name('a column name');
  const cascade = p.acceptAny('cascade', 'restrict') === 'cascade';
  return { kind: 'dropColumn', column, ifExists, cascade, span: p.spanFrom(start) };
}

function parseSetType(p: Parser, start: number, column: Name): ColumnAction {
  const type = parseTypeName(p);
  const collation = p.token.start;
  if (p.accept('collate') && !parseCollation(p).isBinary) p.noteOmitted(collation, COLLATION_RISK);
  const using = p.accept('using') ? p.expression() : undefined;
  return { kind: 'setType', column, type, using, span: p.spanFrom(start) };
}

export function parseAlterColumn(p: Parser, start: number): ColumnAction[] {
  p.accept('column');
  const column = p.name('a column name');
  if (p.accept('type') || p.accept('set', 'data', 'type')) return [parseSetType(p, start, column)];
  if (p.accept('set', 'default')) {
    return [{ kind: 'setDefault', column, ...parseDefault(p), span: p.spanFrom(start) }];
  }
  if (p.accept('drop', 'default')) return [{ kind: 'setDefault', column, span: p.spanFrom(start) }];
  const notNull = p.accept('set', 'not', 'null');
  if (notNull || p.accept('drop', 'not', 'null')) {
    return [{ kind: 'setNotNull', column, notNull, span: p.spanFrom(start) }];
  }
  if (p.accept('add')) {
    const counter = parseGeneratedIdentity(p);
    return [{ kind: 'setCounter', column, counter, span: p.spanFrom(start) }];
  }
  if (p.accept('drop')) {
    const kind =
      p.expectAny('identity', 'expression') === 'identity' ? 'setCounter' : 'dropExpression';
    p.accept('if', 'exists');
    return [{ kind, column, span: p.spanFrom(start) }];
  }
  if (p.at('reset') || (p.at('set') && STORAGE_SETTINGS.includes(p.peek().key))) {
    p.take();
    skipElement(p, start);
    return [];
  }
  if (p.atAny('set', 'restart', 'options')) {
    throw p.unsupported('This form of ALTER COLUMN', { start, end: p.token.end });
  }
  // SQL Server gives the type and the NULL or NOT NULL anew.
  return [parseRedefinition(p, start, column, column)];
}
