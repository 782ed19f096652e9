/** Text to tokens, one at a time. It never throws: what it cannot read becomes a token too. */
import type { Span } from '../base/error.ts';
import { noteAt, type Note, type Remark } from '../base/notes.ts';
import type { Grammar } from './grammar.ts';
import { RESERVED, wordSet } from './keywords.ts';
import { findOrigin, NO_ORIGIN, type Origin } from './origin.ts';
import { readNumberOrSymbol } from './plainTokens.ts';
import { readDollarString, readQuoted } from './quotedTokens.ts';
import { readDoubleQuoted, readPrefixed, readString, type StringContext } from './strings.ts';
import { atTag, readTag } from './templates.ts';
import { makeToken, matchAt, unclosed, WORD, type Token } from './token.ts';

const SPACE = /[\s\u200b]+/y;
const REST_OF_LINE = /[^\r\n]*/y;
const COMMENT_MARK = /\/\*|\*\//g;
const VERSIONED_COMMENT = /\/\*!\d{5,6}|\/\*! (?=[A-Z_]{3})/y;
const DUMP_HEADING = /-- (?:MySQL|MariaDB) dump/y;
const BRACKETED_NAME = /\[(?!\s*(?:-?[\d.]+|null|true|false)\s*\])[^[\]\r\n,']+\]/iy;
const TEMPORARY_NAME = /##?[\p{L}_][\p{L}\p{N}_$]*/uy;
const AFTER_LISTED_TABLE = /(?: as)?(?: \w+)? ?(?:[,;)]|$|(?:where|join)\b)/iy;
const JSON_OPERATOR = /#(?:>>?|-) ?(?:'\{|array\b|[$@:?])/iy;
/** After `#`, one operand and then more SQL, rather than prose. */
const XOR_OPERAND =
  /#[ \t]*(?:-?\d+[ \t]*$|\((?:[\w.]+ ?[-+*/&|#<>]|select\b)|-?[\w.]+[ \t]*(?:[);=<>+*&|#]|::|, ?[\w.]+ ?[#&|,]|(?:from|as)\b))/iy;

const BEFORE_TABLE_NAME = wordSet('from join insert into table update delete exists references');

export class Lexer implements StringContext {
  /** Whether `\'` and the like are escapes in plain strings, as they are in a MySQL dump. */
  backslashEscapes = false;
  /** Found when it first matters, unless it is set before. */
  origin: Origin | undefined;
  passedTag = false;
  /** Whether a `#` after a value is PostgreSQL's XOR, wherever it could be MySQL's comment too. */
  hashIsXor = false;
  /** Where the last such `#` was taken for a comment. */
  doubtfulHash: Span | undefined;
  text: string;
  readonly grammar: Grammar | undefined;
  private readonly onNote: (note: Note) => void;
  private position = 0;
  private previous: Token | undefined;
  private inVersionedComment = false;
  private hasTemporaryNames = false;

  constructor(text: string, onNote: (note: Note) => void = () => {}, grammar?: Grammar) {
    this.text = text;
    this.onNote = onNote;
    this.grammar = grammar;
    if (!grammar) return;
    this.backslashEscapes = grammar.backslashEscapes;
    this.origin = NO_ORIGIN;
  }

  /** Gives a function that brings the lexer back to where it is now. */
  mark(): () => void {
    const state = Object.assign({}, this);
    return () => void Object.assign(this, state);
  }

  seek(position: number): void {
    this.position = position;
    this.previous = undefined;
  }

  /** Goes on in the text that follows this one, and keeps what it has learnt. */
  continueWith(text: string): void {
    this.text = text;
    this.position = 0;
    this.previous &&= { ...this.previous, start: 0, end: 0 };
  }

  /** At the end of the text, gives an `end` token every time. */
  next(): Token {
    let token: Token | undefined;
    while (!token) {
      this.position += matchAt(SPACE, this.text, this.position)?.length ?? 0;
      token = this.grammar ? this.readBy(this.grammar, this.position) : this.read(this.position);
    }
    this.position = token.end;
    if (token.kind !== 'end') this.previous = token;
    return token;
  }

  /** As `read`, but what that would guess, the grammar says. */
  private readBy(grammar: Grammar, start: number): Token | undefined {
    const { text } = this;
    const pair = text.slice(start, start + 2);
    const keyword = grammar.keywordSymbols.get(pair);
    if (keyword) return makeToken('word', keyword, start, start + 2);
    switch (text[start]) {
      case '"':
        return grammar.doubleQuotes === 'text'
          ? readString(this, start)
          : readQuoted('quoted', text, start, start);
      case '[':
        return grammar.bracketsQuoteNames
          ? readQuoted('delimited', text, start, start)
          : this.readPlain(start);
      case '#':
        return grammar.hashStartsComment ? this.skipLine(start) : this.readPlain(start);
      case '-':
        return grammar.dashesNeedSpace && /\S/.test(text[start + 2] ?? '') && pair === '--'
          ? makeToken('symbol', '-', start, start + 1)
          : this.read(start);
      case '/':
        return pair === '/*' ? this.skipBlockComment(start) : this.readPlain(start);
      default:
        return this.read(start);
    }
  }

  /** Gives nothing after it has moved past a comment. */
  private read(start: number): Token | undefined {
    const { text } = this;
    if (start >= text.length) return makeToken('end', '', text.length, text.length);
    const following = text[start + 1];
    switch (text[start]) {
      case '(':
      case ')':
      case ',':
      case ';':
        return makeToken('symbol', text[start], start, start + 1);
      case "'":
        return readString(this, start);
      case '"':
        return readDoubleQuoted(this, start);
      case '{':
        return atTag(text, start) ? this.readTag(start) : this.readPlain(start);
      case '`':
        return readQuoted('delimited', text, start, start);
      case '‘':
      case '’':
        return this.readCurly('string', start);
      case '“':
      case '”':
        return this.readCurly('quoted', start);
      case '[':
        return this.opensName(start)
          ? readQuoted('delimited', text, start, start)
          : this.readPlain(start);
      case '$':
        return readDollarString(text, start) ?? this.readPlain(start);
      case '#':
        return this.readHash(start);
      case '\\':
        return this.readBackslash(start);
      case '-':
        return following === '-' ? this.skipLine(start) : this.readPlain(start);
      case '/':
        if (following === '*') return this.skipBlockComment(start);
        if (following === '/' && !this.followsOperand(start)) return this.skipLine(start);
        return this.readPlain(start);
      case '*':
        if (following !== '/' || !this.inVersionedComment) return this.readPlain(start);
        this.inVersionedComment = false;
        this.position = start + 2;
        return undefined;
      default:
        return this.readPlain(start);
    }
  }

  private readPlain(start: number): Token {
    const { text } = this;
    const word = matchAt(WORD, text, start);
    if (word === undefined) return readNumberOrSymbol(text, start);
    const [folded, end] = [word.toLowerCase(), start + word.length];
    return readPrefixed(this, folded, start, end) ?? makeToken('word', folded, start, end);
  }

  private readTag(start: number): Token | undefined {
    this.passedTag = true;
    const tag = readTag(this.text, start);
    if (typeof tag !== 'number') return tag;
    this.position = tag;
    return undefined;
  }

  comesFrom(trait: keyof Origin): boolean {
    this.origin ??= originOf(this.text);
    return this.origin[trait];
  }

  private readCurly(kind: 'string' | 'quoted', start: number): Token {
    const token = readQuoted(kind, this.text, start, start);
    this.note(token, 'curly-quotes');
    return token;
  }

  /** Tells `[order date]` from `ARRAY[a]`, `a[i]` and `[1, 2]`. */
  private opensName(start: number): boolean {
    const { previous } = this;
    if (previous?.key === 'array') return false;
    if (previous?.end === start && this.followsOperand(start)) return false;
    if (/unnest\($/i.test(this.text.slice(Math.max(0, start - 7), start))) return false;
    // The origin takes a reading of the whole text, so it is asked for last.
    return matchAt(BRACKETED_NAME, this.text, start) !== undefined && !this.comesFrom('isBigQuery');
  }

  /** `#` begins a SQL Server table name, a MySQL comment or a PostgreSQL operator. */
  private readHash(start: number): Token | undefined {
    const { text, previous } = this;
    const name = matchAt(TEMPORARY_NAME, text, start);
    if (name !== undefined) {
      const end = start + name.length;
      const isQualifier = text[end] === '.' && matchAt(WORD, text, end + 1) !== undefined;
      const isListed =
        (previous?.key === ',' || previous?.key === 'on') &&
        (this.hasTemporaryNames || matchAt(AFTER_LISTED_TABLE, text, end) !== undefined);
      if (BEFORE_TABLE_NAME.has(previous?.key ?? '') || isQualifier || isListed) {
        this.hasTemporaryNames = true;
        return makeToken('delimited', name.toLowerCase(), start, end);
      }
    }
    if (previous && matchAt(JSON_OPERATOR, text, start)) return this.readPlain(start);
    if (!this.endsOperand() || this.comesFrom('isBigQuery')) return this.skipLine(start);
    const span = { start, end: start + 1 };
    const isInLine = this.followsOperand(start);
    if (isInLine && text[start + 1] === '>') return this.readPlain(start);
    if (this.hashIsXor || (isInLine && matchAt(XOR_OPERAND, text, start) !== undefined)) {
      this.note(span, 'hash-as-xor');
      return this.readPlain(start);
    }
    this.doubtfulHash = span;
    if (isInLine) this.note(span, 'hash-as-comment');
    return this.skipLine(start);
  }

  private readBackslash(start: number): Token {
    const line = matchAt(REST_OF_LINE, this.text, start) ?? '';
    if (/^\\g\b/i.test(line)) return makeToken('symbol', ';', start, start + 2);
    return makeToken('command', line, start, start + line.length);
  }

  /** Whether a value ends just before `start`, on the same line. */
  private followsOperand(start: number): boolean {
    return this.endsOperand() && !this.text.slice(this.previous?.end, start).includes('\n');
  }

  private endsOperand(): boolean {
    const { previous } = this;
    if (!previous) return false;
    if (previous.kind === 'symbol') return previous.key === ')' || previous.key === ']';
    return !RESERVED.has(previous.key) || previous.key === 'null' || previous.key === 'end';
  }

  private skipLine(start: number): undefined {
    if (!this.grammar && matchAt(DUMP_HEADING, this.text, start)) this.backslashEscapes = true;
    this.position = start + (matchAt(REST_OF_LINE, this.text, start)?.length ?? 0);
    return undefined;
  }

  private skipBlockComment(start: number): Token | undefined {
    const { text } = this;
    // MySQL runs what is inside /*!50001 ... */, and its dumps define views that way.
    const opening = matchAt(VERSIONED_COMMENT, text, start);
    if (opening !== undefined && this.grammar?.versionedComments !== false) {
      this.inVersionedComment = this.backslashEscapes = true;
      this.position = start + opening.length;
      return undefined;
    }
    COMMENT_MARK.lastIndex = start + 2;
    for (let depth = 1; depth > 0;) {
      const mark = COMMENT_MARK.exec(text);
      if (!mark) {
        return unclosed('This comment has no closing */.', text, start, '/* '.repeat(depth));
      }
      if (mark[0] === '*/') depth--;
      else if (this.grammar?.commentsNest !== false) depth++;
    }
    this.position = COMMENT_MARK.lastIndex;
    if (text[start + 2] === '+') this.note({ start, end: this.position }, 'skipped-hint');
    return undefined;
  }

  /** The tokens that are left, without the `end` token. */
  *tokens(): Generator<Token> {
    for (let token = this.next(); token.kind !== 'end'; token = this.next()) yield token;
  }

  note(span: Span, ...remark: Remark): void {
    this.onNote(noteAt(span, ...remark));
  }
}

/** Every token of the text, without comments and without the `end` token. */
export function tokenize(text: string, grammar?: Grammar): Generator<Token> {
  return new Lexer(text, undefined, grammar).tokens();
}

/** Whether a semicolon straight after the text would be lost in a comment. */
export function endsInComment(text: string): boolean {
  return [...tokenize(`${text};`)].at(-1)?.start !== text.length;
}

/** Each row of a script has a lexer of its own, and they all ask about the same text. */
let latest = { text: '', origin: NO_ORIGIN };

export function originOf(text: string): Origin {
  if (text !== latest.text) {
    const origin = findOrigin(text, (supposed) => {
      const lexer = new Lexer(text);
      lexer.origin = supposed;
      return { tokens: lexer.tokens(), passedTag: () => lexer.passedTag };
    });
    latest = { text, origin };
  }
  return latest.origin;
}
