/** The parser's place in the text: looking ahead, naming errors and counting depth. */
import { orSqlError, SqlError, type Span } from '../base/error.ts';
import { noteKey } from '../base/noteKey.ts';
import { noteAt, type Note, type Remark } from '../base/notes.ts';
import { checkLimit } from '../base/limits.ts';
import { nearName } from '../base/nearName.ts';
import { shortened } from '../base/wording.ts';
import type { Grammar } from './grammar.ts';
import { COMMON_KEYWORDS, NAMES_ELSEWHERE, RESERVED, STATEMENT_STARTS } from './keywords.ts';
import { Lexer } from './lexer.ts';
import type { RowRecall } from './rowRuns.ts';
import type { Expression, Name, Query } from './syntax.ts';
import { PASTE_COMPILED } from './templates.ts';
import { spanOf, type Token } from './token.ts';

/** Expressions and queries contain each other, so their files reach each other through this. */
export interface Parser extends Cursor {
  /** Takes only operators that bind more tightly than `floor`. */
  expression(floor?: number): Expression;
  /** `first` is an opening operand in parentheses that has already been read. */
  query(first?: Query): Query;
}

const EXCERPT_LENGTH = 60;
const OPENING_WORDS = /^(?:(?:create|alter|drop) (?:or replace )?)?\W*\w*/i;

export class Cursor {
  readonly text: string;
  readonly grammar: Grammar | undefined;
  readonly lexer: Lexer;
  token: Token;
  /** Where the last token that was taken ends. */
  end: number;
  /** The last word taken as an alias without AS, which may really be a misspelt keyword. */
  bareAlias: Token | undefined;
  /** The names that a script has declared before its query. */
  readonly declared = { functions: new Set<string>(), variables: new Set<string>() };
  /** How many of Oracle's `(+)` have been read. */
  joinMarks = 0;
  /** Only where the script is likely to be edited and read again. */
  recall: RowRecall | undefined;
  readonly notes: Note[];
  private readonly noted = new Set<string>();
  /** The numbers of the statement's `?` placeholders, by where they start. */
  private readonly placeholders = new Map<number, number>();
  private ahead: Token[] = [];
  private depth = 0;
  /** The deepest level that the innermost `nested` call has built so far. */
  private reach = 0;

  constructor(text: string, notes: Note[], start: number, grammar?: Grammar) {
    this.grammar = grammar;
    this.text = text;
    this.notes = notes;
    this.lexer = new Lexer(text, (note) => this.addNote(note), grammar);
    this.lexer.seek(start);
    this.end = start;
    this.token = this.lexer.next();
  }

  /** Goes on from `position`, as if a token had just ended there. */
  seek(position: number): void {
    this.lexer.seek(position);
    this.ahead = [];
    this.end = position;
    this.token = this.lexer.next();
  }

  peek(distance = 1): Token {
    if (distance === 0) return this.token;
    while (this.ahead.length < distance) this.ahead.push(this.lexer.next());
    return this.ahead[distance - 1];
  }

  take(): Token {
    const taken = this.token;
    this.end = taken.end;
    if (taken.key === ';') this.placeholders.clear();
    this.token = this.ahead.shift() ?? this.lexer.next();
    return taken;
  }

  placeholderNumber(start: number): number {
    const number = this.placeholders.get(start) ?? this.placeholders.size + 1;
    this.placeholders.set(start, number);
    return number;
  }

  /** Whether these words or symbols come next, in this order. */
  at(...keys: string[]): boolean {
    return this.token.key === keys[0] && this.goesOnWith(keys);
  }

  private goesOnWith(keys: readonly string[]): boolean {
    for (let i = 1; i < keys.length; i++) if (this.peek(i).key !== keys[i]) return false;
    return true;
  }

  atAny(...keys: string[]): boolean {
    return keys.includes(this.token.key);
  }

  atKind(kind: Token['kind']): boolean {
    return this.token.kind === kind;
  }

  atStatementEnd(): boolean {
    return this.at(';') || this.atKind('end');
  }

  atLineStart(): boolean {
    return this.text.slice(this.end, this.token.start).includes('\n');
  }

  accept(...keys: string[]): boolean {
    if (this.token.key !== keys[0] || !this.goesOnWith(keys)) return false;
    for (let i = 0; i < keys.length; i++) this.take();
    return true;
  }

  acceptAny<Key extends string>(...keys: Key[]): Key | undefined {
    return (keys as string[]).includes(this.token.key) ? (this.take().key as Key) : undefined;
  }

  expect(...keys: string[]): void {
    for (const key of keys) this.expectAny(key);
  }

  expectAny<Key extends string>(...keys: Key[]): Key {
    const found = this.acceptAny(...keys);
    if (found !== undefined) return found;
    const shown = keys.map((key) => (/^\w/.test(key) ? key.toUpperCase() : `"${key}"`));
    throw this.unexpected(shown.join(' or '));
  }

  atName(distance = 0): boolean {
    const { kind, key } = this.peek(distance);
    return kind === 'word' ? !RESERVED.has(key) : kind === 'quoted' || kind === 'delimited';
  }

  /** Before a name or a parenthesis it is the keyword, as in `UNIQUE (a)` and `SELECT UNIQUE a`. */
  atReservedName(distance = 0): boolean {
    const { key } = this.peek(distance);
    if (!NAMES_ELSEWHERE.has(key) || this.peek(distance + 1).key === '(') return false;
    return key === 'check' || !this.atName(distance + 1);
  }

  name(what = 'a name'): Name {
    if (this.atName() || this.atReservedName()) return this.label(what);
    const hint =
      this.atKind('word') && this.peek().key === ','
        ? ' To use a keyword as a name, put it in double quotes.'
        : '';
    throw this.unexpected(what, hint);
  }

  /** A name in a place where even a reserved word is one, as after AS or a dot. */
  label(what = 'a name'): Name {
    if (!this.atKind('word') && !this.atName()) throw this.unexpected(what);
    const token = this.take();
    const name = { text: token.text, doubleQuoted: token.kind === 'quoted', span: spanOf(token) };
    return this.grammar?.namesIgnoreCase ? { ...name, ignoresCase: true } : name;
  }

  /** At SQL Server's `@name`, which may be a table. A chosen dialect has no such tables. */
  atVariable(distance = 0): boolean {
    const { kind, text } = this.peek(distance);
    return !this.grammar && kind === 'parameter' && /^@[^@.]+$/.test(text);
  }

  qualifiedName(what = 'a table name'): Name[] {
    if (this.atVariable()) {
      const token = this.take();
      return [{ text: token.text.toLowerCase(), doubleQuoted: false, span: spanOf(token) }];
    }
    const parts = [this.name(what)];
    while (this.accept('.')) {
      // SQL Server leaves out the schema, as in `shop..orders`.
      this.accept('.');
      parts.push(this.label());
    }
    if (!parts.some((part) => part.text.includes('.'))) return parts;
    // BigQuery quotes a whole path, as in `shop.sales.orders` within backticks, and so does `source`.
    return parts.flatMap((part) =>
      '`{'.includes(this.text[part.span.start])
        ? part.text.split('.').map((text) => ({ ...part, text }))
        : part,
    );
  }

  list<T>(item: () => T): T[] {
    const items = [item()];
    while (this.accept(',')) items.push(item());
    return items;
  }

  parenthesised<T>(inner: () => T): T {
    this.expect('(');
    const result = inner();
    this.expect(')');
    return result;
  }

  /** A list in parentheses, which may end with a comma. */
  parenthesisedList<T>(item: () => T): T[] {
    return this.parenthesised(() => {
      const items = [item()];
      while (this.accept(',') && !this.at(')')) items.push(item());
      return items;
    });
  }

  columnNames(): Name[] {
    return this.parenthesisedList(() => this.name('a column name'));
  }

  /** Moves past one token, or past a whole group if the token opens one. */
  skip(): void {
    let open = 0;
    do {
      if (this.atKind('end') || this.atKind('invalid')) {
        throw this.unexpected(open > 0 ? '")"' : 'more');
      }
      if (this.atAny('(', '[')) open++;
      if (this.atAny(')', ']')) open--;
      this.take();
    } while (open > 0);
  }

  spanFrom(start: number): Span {
    return { start, end: Math.max(start, this.end) };
  }

  /** Parses one level further down the tree. */
  nested<T>(inner: () => T): T {
    const outerReach = this.reach;
    this.reach = ++this.depth;
    checkLimit('nesting', this.depth, spanOf(this.token));
    const result = inner();
    this.depth--;
    this.reach = Math.max(outerReach, this.reach);
    return result;
  }

  /** Where the work fails, goes back to where it began and gives the error. */
  attempt<T>(work: () => T): T | SqlError {
    const { depth, reach, token, end } = this;
    const ahead = [...this.ahead];
    const rewind = this.lexer.mark();
    const outcome = orSqlError(work);
    if (outcome instanceof SqlError) {
      Object.assign(this, { depth, reach, token, end, ahead });
      rewind();
    }
    return outcome;
  }

  /** Counts a link of a chain such as `a + b + c`, which pushes all before it one level down. */
  deepen(): void {
    checkLimit('nesting', ++this.reach, spanOf(this.token));
  }

  /** The text on one line, cut short if it is long. */
  excerpt({ start, end }: Span): string {
    const text = this.text
      .slice(start, Math.min(end, start + 4 * EXCERPT_LENGTH))
      .replace(/\s+/g, ' ');
    return shortened(text, EXCERPT_LENGTH);
  }

  note(span: Span, ...remark: Remark): void {
    this.addNote(noteAt(span, ...remark));
  }

  /** Notes all from `start` to here as skipped. `risk` says how that could change an answer. */
  noteSkipped(start: number, risk = '', more?: Pick<Note, 'isOmission'>): void {
    const span = this.spanFrom(start);
    const excerpt = this.excerpt(span);
    const topic = `${OPENING_WORDS.exec(excerpt)?.[0].toLowerCase()} ${risk}`;
    this.addNote({ ...noteAt(span, 'skipped-syntax', excerpt, risk), topic, ...more });
  }

  /** As `noteSkipped`, for what may give other rows where it comes from. */
  noteOmitted(start: number, risk?: string): void {
    this.noteSkipped(start, risk, { isOmission: true });
  }

  unsupported(feature: string, span: Span = this.token, advice?: string): SqlError {
    const message = `${feature} is not supported.${advice ? ` ${advice}` : ''}`;
    return new SqlError('unsupported', message, spanOf(span));
  }

  unexpected(expected: string, hint = ''): SqlError {
    const { token, bareAlias } = this;
    if (token.kind === 'unsupported') return new SqlError('unsupported', token.text, spanOf(token));
    if (token.kind === 'macro') {
      return this.unsupported('A dbt macro in this place', token, PASTE_COMPILED);
    }
    if (token.kind === 'invalid') {
      const firstLine = this.text.slice(token.start, token.end).split('\n', 1)[0];
      return new SqlError('syntax', token.text, {
        start: token.start,
        end: token.start + firstLine.length,
      });
    }
    const meant = bareAlias?.end === this.end ? suggestKeyword(bareAlias) : '';
    if (bareAlias && meant) {
      return new SqlError(
        'syntax',
        `"${this.excerpt(bareAlias)}" is not a keyword.${meant}`,
        spanOf(bareAlias),
      );
    }
    if (token.kind === 'end') {
      const last = { start: Math.max(0, this.end - 1), end: this.end };
      return new SqlError(
        'syntax',
        `Expected ${expected}, but the text ends here.`,
        last,
        'unfinished',
      );
    }
    const advice =
      hint ||
      (this.atLineStart() && STATEMENT_STARTS.has(token.key)
        ? ' Is a semicolon missing before it?'
        : suggestKeyword(token));
    return new SqlError(
      'syntax',
      `Expected ${expected}, but found "${this.excerpt(token)}".${advice}`,
      spanOf(token),
    );
  }

  /** Each note is given once, however often its cause repeats. */
  private addNote(note: Note): void {
    if (this.noted.has(noteKey(note)) || this.grammar?.ownReadings.has(note.code)) return;
    this.noted.add(noteKey(note));
    this.notes.push(note);
  }
}

function suggestKeyword({ kind, key }: Token): string {
  if (kind !== 'word' || RESERVED.has(key) || COMMON_KEYWORDS.has(key)) return '';
  const keyword = nearName(key, COMMON_KEYWORDS);
  return keyword === undefined ? '' : ` Did you mean ${keyword.toUpperCase()}?`;
}
