/** Tells from its tokens alone what SQL that we do not run may change. It errs towards more. */
import { RESERVED, wordSet } from './keywords.ts';
import { tokenize } from './lexer.ts';
import type { Effect } from './objectSyntax.ts';
import type { QualifiedName } from './statementSyntax.ts';
import type { Name } from './syntax.ts';
import { spanOf, type Token } from './token.ts';

type TableEffect = Exclude<Effect['kind'], 'call'>;

/** After these, INSERT, UPDATE and DELETE name an event, a privilege or a lock. */
const BEFORE_NO_COMMAND = wordSet('on or of for before after grant revoke , key do');
const BEFORE_NAME = wordSet(
  'into from table only if not exists or ignore replace abort overwrite low_priority',
);
const TABLE_MODIFIERS = wordSet(
  'or replace temp temporary unlogged global local virtual foreign materialized recursive',
);
const HARMLESS_ALTERATIONS = wordSet(
  'enable disable force no owner replica cluster validate reset',
);
const CONSTRAINT_STARTS = wordSet('constraint primary unique check foreign exclude index key');

const isName = (token: Token | undefined): token is Token =>
  token !== undefined && ['word', 'quoted', 'delimited'].includes(token.kind);

class EffectScanner {
  readonly effects: Effect[] = [];
  private readonly tokens: readonly Token[];
  private at = 0;

  constructor(sql: string) {
    this.tokens = [...tokenize(sql)];
    while (this.at < this.tokens.length) this.step();
  }

  private key(offset = 0): string {
    return this.tokens[this.at + offset]?.key ?? '';
  }

  /** Nothing where the name is put together at run time. */
  private tableName(): QualifiedName | undefined {
    while (BEFORE_NAME.has(this.key())) this.at++;
    const parts: Name[] = [];
    for (;;) {
      const token = this.tokens.at(this.at);
      if (!isName(token)) return undefined;
      parts.push({ text: token.text, doubleQuoted: token.kind === 'quoted', span: spanOf(token) });
      this.at++;
      if (this.key() === '%') return undefined;
      if (this.key() !== '.') return parts;
      this.at++;
    }
  }

  private add(...kinds: TableEffect[]): void {
    const table = this.tableName();
    this.effects.push(...kinds.map((kind) => ({ kind, table })));
  }

  /** MySQL may change every table that an UPDATE or DELETE joins. */
  private addJoined(kind: TableEffect): void {
    this.add(kind);
    while (this.at < this.tokens.length && !['set', 'where', 'using', ';'].includes(this.key())) {
      if (['join', 'from', ','].includes(this.tokens[this.at++].key)) this.add(kind);
    }
  }

  private insert(replaces: boolean): void {
    const table = this.tableName();
    this.effects.push({ kind: 'insert', table });
    let overwrites = replaces;
    for (let offset = 0; this.at + offset < this.tokens.length; offset++) {
      if (this.key(offset) === ';') break;
      overwrites ||= this.key(offset) === 'update';
    }
    if (overwrites) this.effects.push({ kind: 'update', table }, { kind: 'delete', table });
  }

  private alteration(): TableEffect | undefined {
    if (this.key() === 'with') this.at += 2;
    const [verb, object] = [this.key(), this.key(1)];
    if (HARMLESS_ALTERATIONS.has(verb) || (verb === 'set' && object === '(')) return undefined;
    if (!CONSTRAINT_STARTS.has(object)) return 'reshape';
    return verb === 'add' ? 'constrain' : 'unconstrain';
  }

  private alterTable(): void {
    const table = this.tableName();
    const kinds = new Set([this.alteration()]);
    for (let depth = 0; this.at < this.tokens.length && this.key() !== ';';) {
      const { key } = this.tokens[this.at++];
      if (key === '(' || key === ')') depth += key === '(' ? 1 : -1;
      else if (key === ',' && depth === 0) kinds.add(this.alteration());
      else if (key === 'to' && this.key(-2) === 'rename') this.add('create');
    }
    // Loops over all tables turn on policies and the like. Doubting every table would help nobody.
    for (const kind of kinds) if (kind && table) this.effects.push({ kind, table });
  }

  private definition(kind: TableEffect): void {
    while (TABLE_MODIFIERS.has(this.key())) this.at++;
    if (this.key() !== 'table' && this.key() !== 'view') return;
    this.at++;
    const table = this.tableName();
    if (table) this.effects.push({ kind, table });
  }

  /** The SQL that EXECUTE runs is in the strings that follow it, or in a variable. */
  private dynamic(): void {
    const strings: string[] = [];
    for (; this.at < this.tokens.length && this.key() !== ';'; this.at++) {
      const { kind, text } = this.tokens[this.at];
      if (kind === 'string') strings.push(text);
    }
    if (strings.length === 0) this.effects.push({ kind: 'insert' }, { kind: 'update' });
    else this.effects.push(...effectsOf(strings.join(' % ')));
  }

  private step(): void {
    const isCommand = !BEFORE_NO_COMMAND.has(this.key(-1));
    const isFirst = this.at === 0;
    const token = this.tokens[this.at++];
    const { key } = token;
    if (this.key() === '(' && isName(token) && !RESERVED.has(key) && key !== 'execute') {
      this.effects.push({ kind: 'call', routine: token.text });
    } else if (key === 'call' || key === 'exec') {
      const routine = this.tableName()?.at(-1)?.text;
      if (routine) this.effects.push({ kind: 'call', routine });
    } else if (key === 'execute') {
      if (this.key() !== 'function' && this.key() !== 'procedure' && this.key() !== 'on') {
        this.dynamic();
      }
    } else if (key === 'create') this.definition('create');
    else if (key === 'drop') this.definition('reshape');
    else if (key === 'alter' && this.key() === 'table') this.alterTable();
    else if (!isCommand) return;
    else if (key === 'insert' && this.key() !== 'values') this.insert(this.key(1) === 'replace');
    else if (['replace', 'upsert', 'merge'].includes(key) && (isFirst || this.key() === 'into')) {
      this.insert(true);
    } else if (key === 'copy' && isFirst) this.add('insert');
    else if (key === 'update' && this.key() !== 'set') this.addJoined('update');
    else if (key === 'delete' && isName(this.tokens.at(this.at))) this.addJoined('delete');
    else if (key === 'truncate') this.addJoined('truncate');
    else if (key === 'into' && this.key() === 'table') this.add('insert');
    else if (key === 'into' && this.tokens[0].key === 'select') this.add('create');
  }
}

export function effectsOf(sql: string): Effect[] {
  return new EffectScanner(sql).effects;
}
