/** Text to tokens, one at a time. It never throws: what it cannot read becomes a token too. */
import type { Note, Span } from '../base/error.ts';
import { unescapeMysql, unescapePostgres } from './escapes.ts';
import { RESERVED, wordSet } from './keywords.ts';
import { findOrigin, NO_ORIGIN, type Origin } from './origin.ts';
import { readBigQueryString, readDollarString, readQuoted } from './quotedTokens.ts';
import { atTag, readTag, readTemplatedString } from './templates.ts';
import { makeToken, matchAt, spanOf, type Token } from './token.ts';

const SPACE = /[\s\u200b]+/y;
const REST_OF_LINE = /[^\r\n]*/y;
const WORD = /[\p{L}_][\p{L}\p{M}\p{N}_$]*/uy;
const NUMBER = /(?:\d[\d_]*(?:\.(?!\.)[\d_]*)?|\.\d[\d_]*)(?:e[+-]?\d+)?/iy;
const RADIX_NUMBER = /0(?:x[\da-f]{1,64}|o[0-7]{1,64}|b[01]{1,256})\b/iy;
const NUMBER_SUFFIX = /^(?:[lsydf]|bd)$/i;
const PARAMETER = /\$[\p{L}\p{N}_]+|\?\d*|@@?[\p{L}_][\p{L}\p{N}_.]*/uy;
/** Those of PostgreSQL's JSON, ranges, networks, geometry, text search, trigrams and vectors. */
const RARE_OPERATOR =
  /\?(?:\|(?![|\d])|&(?![&\d]))|@@@?(?![\p{L}_])|@\?|@-@|#-|<[#+~%]>|<<->|<->>|<<[=|]|>>=|\|>>|&<\|?|\|?&>|-\|-|~[<>]=?~|~=|!!(?= )|<<?%(?![s(])|%>>?/uy;
const SYMBOL =
  /<=>|<->|->>?|#>>?|!?~~?\*?|\|\|?\/(?!\*)|\|[|>]|<[=><@]|>[=>]|[!=:^]=|![<>]|::|=>|@>|\^@|&&|\*\*|\/\/|[-+*/%^<>=(),;.:&|#!@[\]{}]/y;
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

export class Lexer {
  /** Whether `\'` and the like are escapes in plain strings, as they are in a MySQL dump. */
  backslashEscapes = false;
  /** Found when it first matters, unless it is set before. */
  origin: Origin | undefined;
  passedTag = false;
  private readonly text: string;
  private readonly onNote: (note: Note) => void;
  private position = 0;
  private previous: Token | undefined;
  private inVersionedComment = false;
  private hasTemporaryNames = false;

  constructor(text: string, onNote: (note: Note) => void = () => {}) {
    this.text = text;
    this.onNote = onNote;
  }

  seek(position: number): void {
    this.position = position;
    this.previous = undefined;
  }

  /** At the end of the text, gives an `end` token every time. */
  next(): Token {
    let token: Token | undefined;
    while (!token) {
      this.position += matchAt(SPACE, this.text, this.position)?.length ?? 0;
      token = this.read(this.position);
    }
    this.position = token.end;
    this.previous = token;
    return token;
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
        return this.readString(start, start);
      case '"':
        return this.readDoubleQuoted(start);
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
    if (word !== undefined) return this.readWord(word.toLowerCase(), start, start + word.length);
    const number = matchAt(RADIX_NUMBER, text, start) ?? matchAt(NUMBER, text, start);
    if (number !== undefined) return this.readNumber(number, start);
    const operator = matchAt(RARE_OPERATOR, text, start);
    if (operator !== undefined) {
      return makeToken('symbol', operator, start, start + operator.length);
    }
    const parameter = matchAt(PARAMETER, text, start);
    if (parameter !== undefined) {
      return makeToken('parameter', parameter, start, start + parameter.length);
    }
    const symbol = matchAt(SYMBOL, text, start);
    if (symbol !== undefined) return makeToken('symbol', symbol, start, start + symbol.length);
    const [character] = text.slice(start, start + 2);
    const message = `The character "${character}" has no meaning here.`;
    return makeToken('invalid', message, start, start + character.length);
  }

  private readWord(word: string, start: number, end: number): Token {
    const { text } = this;
    if (text[end] !== "'" && text[end] !== '"' && text[end] !== '&') {
      return makeToken('word', word, start, end);
    }
    if (word === 'r' && text[end] !== '&') return readBigQueryString(text, start, end);
    if (text[end] === "'") {
      if (word === 'e') return readQuoted('string', text, start, end, unescapePostgres);
      if (/^(?:n|_utf8\w*|_latin1|_ascii)$/.test(word)) return this.readString(start, end);
    }
    if (/^(?:[bx]'|b"|(?:rb|br)['"])$/.test(word + text[end])) {
      const token = readBigQueryString(text, start, end);
      if (token.kind === 'invalid') return token;
      return makeToken('bits', text.slice(start, token.end), start, token.end);
    }
    if (word === 'u' && /^&['"]/.test(text.slice(end, end + 2))) {
      const close = readQuoted('string', text, start, end + 1).end;
      return makeToken('unsupported', 'Unicode escapes with U& are not supported.', start, close);
    }
    return makeToken('word', word, start, end);
  }

  private readTag(start: number): Token | undefined {
    this.passedTag = true;
    const tag = readTag(this.text, start);
    if (typeof tag !== 'number') return tag;
    this.position = tag;
    return undefined;
  }

  private comesFrom(trait: keyof Origin): boolean {
    this.origin ??= originOf(this.text);
    return this.origin[trait];
  }

  private readAsBigQuery(start: number): Token {
    const token = readBigQueryString(this.text, start, start, unescapeMysql);
    this.noteReading(
      'Strings were read as in BigQuery: double quotes hold text, and a backslash is an escape.',
      token,
    );
    return token;
  }

  private readDoubleQuoted(start: number): Token {
    const { text } = this;
    if (this.comesFrom('isBigQuery')) return this.readAsBigQuery(start);
    if (matchAt(/"""(?!")/y, text, start) && text.includes('"""', start + 3)) {
      return readBigQueryString(text, start, start, unescapeMysql);
    }
    const token = readQuoted('quoted', text, start, start);
    if (!this.backslashEscapes && !token.text.endsWith('\\')) return token;
    const escaped = readQuoted('quoted', text, start, start, unescapeMysql);
    // Where "a\" has another quote on its line, it is taken for BigQuery's or MySQL's string.
    const fits = escaped.kind === 'quoted' && !text.slice(start, escaped.end).includes('\n');
    return this.backslashEscapes || fits ? escaped : token;
  }

  private readNumber(written: string, start: number): Token {
    const suffix = matchAt(WORD, this.text, start + written.length) ?? '';
    const end = start + written.length + suffix.length;
    if (/^0[xob]/i.test(written) && !suffix) {
      return makeToken('number', BigInt(written).toString(), start, end);
    }
    if ((suffix && !NUMBER_SUFFIX.test(suffix)) || /_(?!\d)|\._/.test(written)) {
      return makeToken(
        'invalid',
        'This is neither a number nor a name. Is a space missing?',
        start,
        end,
      );
    }
    return makeToken('number', written.replaceAll('_', '') + suffix.toLowerCase(), start, end);
  }

  private readString(start: number, open: number): Token {
    const { text } = this;
    const token = readQuoted('string', text, start, open);
    if (token.text.includes('{{') && this.comesFrom('isTemplate')) {
      return readTemplatedString(text, open) ?? token;
    }
    const isPlain = !text.slice(open, token.end).includes('\\');
    if (
      (!isPlain || text.startsWith("'''", start)) &&
      start === open &&
      this.comesFrom('isBigQuery')
    ) {
      return this.readAsBigQuery(start);
    }
    if (isPlain) return token;
    // In 'it\'s', a letter comes straight after what would be the closing quote.
    const escapesQuote =
      token.text.endsWith('\\') && /^(?!as\b)\p{L}/iu.test(text.slice(token.end, token.end + 3));
    if (this.backslashEscapes || escapesQuote) {
      this.noteReading('A backslash in a string was read as an escape, as in MySQL.', token);
      return readQuoted('string', text, start, open, unescapeMysql);
    }
    if (/\\[^%_]/.test(token.text)) {
      this.noteReading(
        "A backslash in a string was read as an ordinary character, as in PostgreSQL. MySQL and Spark read it as an escape, which is written E'...' here.",
        token,
      );
    }
    return token;
  }

  private readCurly(kind: 'string' | 'quoted', start: number): Token {
    const token = readQuoted(kind, this.text, start, start);
    this.noteReading('Curly quotes were read as straight ones.', token);
    return token;
  }

  /** Tells `[order date]` from `ARRAY[a]`, `a[i]` and `[1, 2]`. */
  private opensName(start: number): boolean {
    const { previous } = this;
    if (previous?.key === 'array' || this.comesFrom('isBigQuery')) return false;
    if (previous?.end === start && this.followsOperand(start)) return false;
    if (/unnest\($/i.test(this.text.slice(Math.max(0, start - 7), start))) return false;
    return matchAt(BRACKETED_NAME, this.text, start) !== undefined;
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
    if (!this.followsOperand(start) || this.comesFrom('isBigQuery')) return this.skipLine(start);
    const span = { start, end: start + 1 };
    if (text[start + 1] === '>') return this.readPlain(start);
    if (matchAt(XOR_OPERAND, text, start) !== undefined) {
      this.noteReading(
        '# was read as bitwise XOR, as in PostgreSQL. In MySQL it starts a comment.',
        span,
      );
      return this.readPlain(start);
    }
    this.noteReading(
      '# was read as the start of a comment, as in MySQL. In PostgreSQL it is bitwise XOR.',
      span,
    );
    return this.skipLine(start);
  }

  private readBackslash(start: number): Token {
    const line = matchAt(REST_OF_LINE, this.text, start) ?? '';
    if (/^\\g\b/i.test(line)) return makeToken('symbol', ';', start, start + 2);
    return makeToken('command', line, start, start + line.length);
  }

  /** Whether a value ends just before `start`, on the same line. */
  private followsOperand(start: number): boolean {
    const { previous } = this;
    if (!previous || this.text.slice(previous.end, start).includes('\n')) return false;
    if (previous.kind === 'symbol') return previous.key === ')' || previous.key === ']';
    return !RESERVED.has(previous.key) || previous.key === 'null' || previous.key === 'end';
  }

  private skipLine(start: number): undefined {
    if (matchAt(DUMP_HEADING, this.text, start)) this.backslashEscapes = true;
    this.position = start + (matchAt(REST_OF_LINE, this.text, start)?.length ?? 0);
    return undefined;
  }

  private skipBlockComment(start: number): Token | undefined {
    const { text } = this;
    // MySQL runs what is inside /*!50001 ... */, and its dumps define views that way.
    const opening = matchAt(VERSIONED_COMMENT, text, start);
    if (opening !== undefined) {
      this.inVersionedComment = this.backslashEscapes = true;
      this.position = start + opening.length;
      return undefined;
    }
    COMMENT_MARK.lastIndex = start + 2;
    for (let depth = 1; depth > 0;) {
      const mark = COMMENT_MARK.exec(text);
      if (!mark) return makeToken('invalid', 'This comment has no closing */.', start, text.length);
      depth += mark[0] === '/*' ? 1 : -1;
    }
    this.position = COMMENT_MARK.lastIndex;
    if (text[start + 2] === '+') {
      const span = { start, end: this.position };
      this.onNote({ kind: 'skipped', message: 'Skipped an optimizer hint.', span });
    }
    return undefined;
  }

  private noteReading(message: string, span: Span): void {
    this.onNote({ kind: 'reading', message, span: spanOf(span) });
  }
}

function* tokensOf(lexer: Lexer): Generator<Token> {
  for (let token = lexer.next(); token.kind !== 'end'; token = lexer.next()) yield token;
}

/** Every token of the text, without comments and without the `end` token. */
export function tokenize(text: string): Generator<Token> {
  return tokensOf(new Lexer(text));
}

/** Each row of a script has a lexer of its own, and they all ask about the same text. */
let latest = { text: '', origin: NO_ORIGIN };

export function originOf(text: string): Origin {
  if (text !== latest.text) {
    const scout = new Lexer(text);
    scout.origin = NO_ORIGIN;
    scout.backslashEscapes = true;
    latest = { text, origin: findOrigin(text, tokensOf(scout), () => scout.passedTag) };
  }
  return latest.origin;
}
