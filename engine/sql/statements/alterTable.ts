import type { AlterAction } from '../alterSyntax.ts';
import type { Parser } from '../cursor.ts';
import { wordSet } from '../keywords.ts';
import type { Statement } from '../statementSyntax.ts';
import {
  parseAddColumn,
  parseAlterColumn,
  parseDropColumn,
  parseRedefinition,
} from './alterColumn.ts';
import { parseDefault } from './columns.ts';
import { atConstraint, parseConstraint, skipInlineIndex } from './constraints.ts';
import { POLICY_RISK } from './create.ts';
import { parsePartitionBound } from './partitions.ts';
import { skipElement } from './skipping.ts';

const STORAGE_ACTIONS = wordSet(`
  owner set reset enable disable force no cluster replica comment compact check inject engine
  convert default character charset collate algorithm lock row_format auto_increment options
`);

/** `PRIMARY KEY USING INDEX i`, and SQL Server's `DEFAULT 0 FOR a`. Either may have a name. */
function parseBorrowedConstraint(p: Parser, start: number): AlterAction | undefined {
  const named = p.at('constraint') ? ['constraint', p.peek().key] : [];
  const primary = p.at(...named, 'primary', 'key', 'using', 'index');
  const adopts = primary || p.at(...named, 'unique', 'using', 'index');
  if (!adopts && !p.at(...named, 'default')) return undefined;
  const name = p.accept('constraint') ? p.name() : undefined;
  if (p.accept('default')) {
    const value = parseDefault(p);
    p.expect('for');
    return { kind: 'setDefault', column: p.name(), ...value, span: p.spanFrom(start) };
  }
  while (!p.accept('index')) p.take();
  return { kind: 'adoptIndex', index: p.name(), name, primary, span: p.spanFrom(start) };
}

function parseAdd(p: Parser, start: number, notValid: boolean): AlterAction[] {
  const borrowed = parseBorrowedConstraint(p, start);
  if (borrowed) return [borrowed];
  if (atConstraint(p)) {
    const read = parseConstraint(p);
    const constraint = read && notValid && read.kind !== 'key' ? { ...read, notValid } : read;
    return constraint ? [{ kind: 'addConstraint', constraint, span: constraint.span }] : [];
  }
  if (p.at('partition')) throw p.unsupported('ALTER TABLE ... ADD PARTITION');
  if (!p.acceptAny('column', 'columns') && skipInlineIndex(p)) return [];
  if (!p.at('(')) return [parseAddColumn(p, start)];
  return p.nested(() => p.parenthesisedList(() => parseAdd(p, p.token.start, notValid))).flat();
}

function parseDropAction(p: Parser, start: number): AlterAction {
  if (p.at('partition')) throw p.unsupported('ALTER TABLE ... DROP PARTITION');
  if (p.accept('primary', 'key')) {
    return { kind: 'dropConstraint', ifExists: false, cascade: false, span: p.spanFrom(start) };
  }
  const isIndex = p.atName(1) && p.acceptAny('index', 'key') !== undefined;
  if (!isIndex && !p.accept('foreign', 'key') && !p.acceptAny('constraint', 'check')) {
    return parseDropColumn(p, start);
  }
  // Only unique indexes are kept, so any other may well be one that was skipped.
  const ifExists = p.accept('if', 'exists') || isIndex;
  const name = p.name("the constraint's name");
  const cascade = p.acceptAny('cascade', 'restrict') === 'cascade';
  return { kind: 'dropConstraint', name, ifExists, cascade, span: p.spanFrom(start) };
}

function parseRename(p: Parser, start: number): AlterAction {
  const what = p.peek(2).key === 'to' && p.acceptAny('column', 'constraint', 'index', 'key');
  if (!what && (p.acceptAny('to', 'as') || p.peek().key !== 'to')) {
    return { kind: 'rename', to: p.qualifiedName(), span: p.spanFrom(start) };
  }
  const name = p.name();
  p.expect('to');
  const to = p.name();
  const span = p.spanFrom(start);
  return what && what !== 'column'
    ? { kind: 'renameConstraint', name, to, span }
    : { kind: 'renameColumn', column: name, to, span };
}

function parseFamilyAction(p: Parser, start: number): AlterAction | undefined {
  if (p.accept('attach', 'partition')) {
    const partition = p.qualifiedName();
    const bound = parsePartitionBound(p);
    return { kind: 'attachPartition', partition, bound, span: p.spanFrom(start) };
  }
  if (p.accept('detach', 'partition')) {
    const partition = p.qualifiedName();
    p.acceptAny('concurrently', 'finalize');
    return { kind: 'detachPartition', partition, span: p.spanFrom(start) };
  }
  const inherits = p.accept('inherit');
  if (!inherits && !p.accept('no', 'inherit')) return undefined;
  return { kind: 'inherit', parent: p.qualifiedName(), inherits, span: p.spanFrom(start) };
}

function parseAction(p: Parser): AlterAction[] {
  const { start, key } = p.token;
  // SQL Server says whether to check the rows that are there.
  const notValid = !p.accept('with', 'check') && p.accept('with', 'nocheck');
  if (p.accept('add')) return parseAdd(p, start, notValid);
  if (p.peek().key !== 'constraint' && p.accept('alter')) return parseAlterColumn(p, start);
  if (p.accept('drop')) return [parseDropAction(p, start)];
  if (p.accept('rename')) return [parseRename(p, start)];
  if (p.acceptAny('modify', 'change')) {
    p.accept('column');
    return [parseRedefinition(p, start, key === 'change' ? p.name('a column name') : undefined)];
  }
  if (p.accept('validate', 'constraint')) {
    return [{ kind: 'validateConstraint', name: p.name(), span: p.spanFrom(start) }];
  }
  if (p.accept('set', 'schema')) {
    return [{ kind: 'setSchema', schema: p.name(), span: p.spanFrom(start) }];
  }
  if (p.peek().key === 'trigger' && p.acceptAny('enable', 'disable')) {
    p.take();
    const which = p.acceptAny('all', 'user') ?? p.name();
    return [{ kind: 'enableTriggers', which, enabled: key === 'enable', span: p.spanFrom(start) }];
  }
  if (p.peek().key === 'row' && p.acceptAny('enable', 'disable')) {
    skipElement(p, start, POLICY_RISK);
    return [{ kind: 'rowSecurity', enabled: key === 'enable', span: p.spanFrom(start) }];
  }
  const family = parseFamilyAction(p, start);
  if (family) return [family];
  if ((STORAGE_ACTIONS.has(p.token.key) && !p.at('set', 'location')) || p.at('alter')) {
    p.take();
    skipElement(p, start, p.at('row', 'level') ? POLICY_RISK : undefined);
    return [];
  }
  throw p.unexpected('ADD, ALTER, DROP or RENAME');
}

/** Views are altered with the same words. */
export function parseAlterTable(p: Parser, start: number): Statement {
  const ifExists = p.accept('if', 'exists');
  const only = p.accept('only');
  const table = p.qualifiedName();
  p.accept('*');
  const actions = p.list(() => parseAction(p)).flat();
  const span = p.spanFrom(start);
  return actions.length > 0
    ? { kind: 'alterTable', table, ifExists, only, actions, span }
    : { kind: 'skipped', span };
}

/** MySQL's `RENAME TABLE a TO b, c TO d`. */
export function parseRenameTable(p: Parser): Statement {
  const { start } = p.take();
  p.expect('table');
  const statements = p.list((): Statement => {
    const table = p.qualifiedName();
    p.expect('to');
    const to = p.qualifiedName();
    const span = p.spanFrom(table[0].span.start);
    const actions = [{ kind: 'rename', to, span }] as const;
    return { kind: 'alterTable', table, ifExists: false, only: false, actions, span };
  });
  return { kind: 'block', statements, tentative: false, span: p.spanFrom(start) };
}
