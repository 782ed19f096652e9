/** CREATE and ALTER of types and domains. */
import type { Parser } from '../cursor.ts';
import { parseStringLiteral } from '../expressions/literals.ts';
import type { CreateType, TypeAction, TypeBody } from '../objectSyntax.ts';
import type { ConstraintSyntax, Statement } from '../statementSyntax.ts';
import { parseColumnDefinition } from './columns.ts';
import { parseConstraint } from './constraints.ts';
import { parseTypedName } from './routines.ts';
import { skipStatement, skipToBoundary } from './skipping.ts';

const parseLabel = (p: Parser): string => parseStringLiteral(p).value;

function parseTypeBody(p: Parser): TypeBody {
  if (p.accept('as', 'enum')) {
    const labels = p.accept('(', ')') ? [] : p.parenthesisedList(() => parseLabel(p));
    return { kind: 'enum', labels };
  }
  const isComposite = p.at('as', '(') && p.peek(2).key !== ')' && p.accept('as');
  const fields = isComposite ? p.parenthesisedList(() => parseTypedName(p)) : undefined;
  skipToBoundary(p);
  return { kind: 'opaque', fields };
}

export function parseCreateType(p: Parser, start: number): CreateType {
  const name = p.qualifiedName('a name for the type');
  return { kind: 'createType', name, body: parseTypeBody(p), span: p.spanFrom(start) };
}

export function parseCreateDomain(p: Parser, start: number): CreateType {
  const name = p.qualifiedName('a name for the domain');
  p.accept('as');
  const checks: ConstraintSyntax[] = [];
  const column = parseColumnDefinition(p, checks, name[name.length - 1]);
  if (!column.type) throw p.unexpected('a type');
  const body: TypeBody = { kind: 'domain', over: column.type, column, checks };
  return { kind: 'createType', name, body, span: p.spanFrom(start) };
}

function parseAddLabel(p: Parser): TypeAction {
  const ifNotExists = p.accept('if', 'not', 'exists');
  const label = parseLabel(p);
  const side = p.acceptAny('before', 'after');
  return { kind: 'addLabel', label, ifNotExists, beside: side && { side, label: parseLabel(p) } };
}

/** Nothing for what changes no value, such as the owner or a composite type's attributes. */
function parseTypeAction(p: Parser): TypeAction | undefined {
  if (p.accept('add', 'value')) return parseAddLabel(p);
  if (p.accept('rename', 'value')) {
    const label = parseLabel(p);
    p.expect('to');
    return { kind: 'renameLabel', label, to: parseLabel(p) };
  }
  if (p.accept('rename', 'to')) return { kind: 'rename', to: p.name() };
  if (p.accept('set', 'default')) return { kind: 'setDefault', value: p.expression() };
  if (p.accept('drop', 'default')) return { kind: 'setDefault' };
  if (p.accept('set', 'not', 'null')) return { kind: 'setNotNull', notNull: true };
  if (p.accept('drop', 'not', 'null')) return { kind: 'setNotNull', notNull: false };
  if (p.accept('drop', 'constraint')) {
    const ifExists = p.accept('if', 'exists');
    const name = p.name();
    p.acceptAny('cascade', 'restrict');
    return { kind: 'dropCheck', name, ifExists };
  }
  if (p.peek().key === 'attribute' || !p.accept('add')) return undefined;
  const check = parseConstraint(p);
  return check && { kind: 'addCheck', check };
}

export function parseAlterType(p: Parser, start: number): Statement {
  const name = p.qualifiedName('a type');
  const action = parseTypeAction(p);
  if (action) return { kind: 'alterType', name, action, span: p.spanFrom(start) };
  while (!p.atStatementEnd()) p.skip();
  return skipStatement(p, start);
}
