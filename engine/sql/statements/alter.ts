import type { Parser } from '../cursor.ts';
import { wordSet } from '../keywords.ts';
import { riskOfSkipping } from '../settings.ts';
import type { AlterAction, ConstraintSyntax, Statement } from '../statementSyntax.ts';
import { parseColumnDefinition } from './columns.ts';
import { atConstraint, parseConstraint, skipInlineIndex } from './constraints.ts';
import { parseGenerated } from './counters.ts';
import { POLICY_RISK } from './create.ts';
import { skipElement, skipStatement, skipToBoundary } from './skipping.ts';

const STORAGE_ACTIONS = wordSet(
  'owner set reset enable disable force cluster replica validate comment compact check inject',
);

function parseAdd(p: Parser, start: number): AlterAction[] {
  if (atConstraint(p)) {
    const constraint = parseConstraint(p);
    return constraint ? [{ kind: 'addConstraint', constraint, span: constraint.span }] : [];
  }
  if (p.at('partition')) throw p.unsupported('ALTER TABLE ... ADD PARTITION');
  if (!p.accept('column') && skipInlineIndex(p)) return [];
  const ifNotExists = p.accept('if', 'not', 'exists');
  const constraints: ConstraintSyntax[] = [];
  const column = parseColumnDefinition(p, constraints);
  return [{ kind: 'addColumn', column, constraints, ifNotExists, span: p.spanFrom(start) }];
}

function parseAlterColumn(p: Parser, start: number): AlterAction[] {
  p.accept('column');
  const column = p.name('a column name');
  if (p.accept('set', 'default')) {
    return [{ kind: 'setDefault', column, value: p.expression(), span: p.spanFrom(start) }];
  }
  if (p.accept('drop', 'default')) return [{ kind: 'setDefault', column, span: p.spanFrom(start) }];
  const notNull = p.accept('set', 'not', 'null');
  if (notNull || p.accept('drop', 'not', 'null')) {
    return [{ kind: 'setNotNull', column, notNull, span: p.spanFrom(start) }];
  }
  if (p.accept('add')) {
    return [{ kind: 'setCounter', column, counter: parseGenerated(p), span: p.spanFrom(start) }];
  }
  if (!p.at('set') || !['statistics', 'storage', 'compression', '('].includes(p.peek().key)) {
    throw p.unsupported('ALTER COLUMN, other than of its DEFAULT or NOT NULL,', {
      start,
      end: p.token.end,
    });
  }
  p.take();
  skipElement(p, start);
  return [];
}

function parseAction(p: Parser): AlterAction[] {
  const { start, key } = p.token;
  // SQL Server's WITH CHECK only says to check the rows that are there, as we do.
  p.accept('with', 'check');
  if (p.accept('add')) return parseAdd(p, start);
  if (p.accept('alter')) return parseAlterColumn(p, start);
  if (
    p.accept('drop', 'constraint') ||
    p.accept('drop', 'foreign', 'key') ||
    p.accept('drop', 'check')
  ) {
    const ifExists = p.accept('if', 'exists');
    const name = p.name("the constraint's name");
    p.accept('restrict');
    return [{ kind: 'dropConstraint', name, ifExists, span: p.spanFrom(start) }];
  }
  if (p.accept('drop', 'index') || p.accept('drop', 'key')) {
    return [{ kind: 'dropConstraint', name: p.name(), ifExists: true, span: p.spanFrom(start) }];
  }
  if (STORAGE_ACTIONS.has(key) && !p.at('set', 'schema') && !p.at('set', 'location')) {
    p.take();
    skipElement(p, start, p.at('row', 'level') ? POLICY_RISK : undefined);
    return [];
  }
  if (!p.atKind('word')) throw p.unexpected('ADD, ALTER or DROP');
  const object = ['column', 'partition', 'schema', 'primary'].includes(p.peek().key)
    ? ` ${p.peek().key}`
    : '';
  throw p.unsupported(`ALTER TABLE ... ${key}${object}`.toUpperCase());
}

export function parseAlter(p: Parser): Statement {
  const { start } = p.take();
  if (!p.accept('table')) {
    const { key } = p.token;
    const isSetting = p.atAny('session', 'system', 'database', 'role', 'user', 'default');
    skipToBoundary(p);
    const text = p.text.slice(start, p.end);
    if (isSetting || /\bowne[rd]\s+(?:to|by)\b|\battach\s+partition\b/i.test(text)) {
      return skipStatement(p, start, isSetting ? riskOfSkipping(text) : undefined);
    }
    throw p.unsupported(`ALTER ${key.toUpperCase()}`.trim(), p.spanFrom(start));
  }
  const ifExists = p.accept('if', 'exists');
  p.accept('only');
  const table = p.qualifiedName();
  const actions = p.list(() => parseAction(p)).flat();
  const span = p.spanFrom(start);
  return actions.length > 0
    ? { kind: 'alterTable', table, ifExists, actions, span }
    : { kind: 'skipped', span };
}
