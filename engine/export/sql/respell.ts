/** Changes how a query is spelt, token by token, and never what it says. */
import type { Span } from '../../base/error.ts';
import { moved } from '../../base/spans.ts';
import type { Grammar } from '../../sql/grammar.ts';
import { wordSet } from '../../sql/keywords.ts';
import { Lexer } from '../../sql/lexer.ts';
import type { Expression, Name, Query, QuerySource } from '../../sql/syntax.ts';
import type { Token } from '../../sql/token.ts';
import { syntaxParts, type SyntaxNode, type SyntaxOf } from '../../sql/walk.ts';
import type { Setup } from '../../statements/setup.ts';
import { castTargetIn } from './casts.ts';
import { DIALECT_NAMES, type Dialect, type Edit, type Translation } from './dialect.ts';
import { inputsAsLiterals, type GivenInputs } from './inputs.ts';
import { declaredNames, namesReadAsText } from './names.ts';
import { isReservedIn, nameIn, stringIn } from './quoting.ts';
import { withoutSchemas } from './schemas.ts';

/** Spaces and comments that every dialect reads alike. */
const PORTABLE_GAP = /[ \t\r\n]+|--\s[^\n]*|\/\*(?!!)(?:(?!\/\*|\*\/).)*\*\//gs;
const CANONICAL_MOMENT = {
  date: /^\d{4}-\d\d-\d\d$/,
  timestamp: /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/,
};

/** These bind more tightly than IS DISTINCT FROM, and no more tightly than MySQL's `<=>`. */
const PREDICATES = wordSet('comparison distinctFrom is between like inList inQuery quantified');

class Respeller {
  private readonly source: QuerySource;
  private readonly dialect: Dialect;
  /** With spans that count as the query's do. */
  readonly tokens: Token[] = [];

  constructor(source: QuerySource, dialect: Dialect, grammar?: Grammar) {
    this.source = source;
    this.dialect = dialect;
    const lexer = new Lexer(source.text, undefined, grammar);
    lexer.backslashEscapes ||= source.backslashEscapes;
    for (const token of lexer.tokens()) {
      this.tokens.push({ ...token, ...moved(token, source.start) });
    }
  }

  written({ start, end }: Span): string {
    return this.source.text.slice(start - this.source.start, end - this.source.start);
  }

  private replace({ start, end }: Span, text: string, about: string): Edit[] {
    return text === this.written({ start, end }) ? [] : [{ start, end, text, about }];
  }

  gaps(): Edit[] {
    return this.tokens.slice(1).flatMap(({ start: end }, i) => {
      const gap = { start: this.tokens[i].end, end };
      const text = this.written(gap);
      if (text.replaceAll(PORTABLE_GAP, '') === '') return [];
      return this.replace(gap, text.includes('\n') ? '\n' : ' ', 'comments and spaces');
    });
  }

  name(token: Token, name: Name, declared: string): Edit[] {
    const { dialect } = this;
    const written = this.written(token);
    const minds = dialect === 'postgres' || dialect === 'datafusion' || dialect === 'mysql';
    const wanted = minds ? declared : name.text;
    const isRead =
      token.kind === 'word'
        ? !isReservedIn(token.text, dialect) && /^\w+$/.test(written)
        : written.startsWith(dialect === 'mysql' ? '`' : '"');
    // MySQL does not fold the names of tables.
    const readAs = dialect === 'mysql' ? written.replaceAll('`', '') : name.text;
    if (isRead && readAs === wanted) return [];
    return this.replace(token, nameIn(wanted, dialect), 'the quoting of names');
  }

  token(token: Token): Edit[] {
    const { dialect } = this;
    if (token.kind === 'string') {
      if (dialect === 'postgres' && /^(e'|\$)/i.test(this.written(token))) return [];
      return this.replace(token, stringIn(token.text, dialect), 'the quoting of strings');
    }
    if (token.kind === 'number' && /^[\d.]+$/.test(token.text)) {
      return this.replace(token, token.text, 'the digits of numbers');
    }
    // As MySQL's || is read as OR.
    if (token.kind === 'word' && dialect !== 'mysql' && /^[|&]/.test(this.written(token))) {
      const word = token.key.toUpperCase();
      return this.replace(token, word, `${this.written(token)} as ${word}`);
    }
    if (token.key === '==' && dialect !== 'sqlite' && dialect !== 'duckdb') {
      return this.replace(token, '=', '== as =');
    }
    return [];
  }

  /** Puts `infix` for the operator between two operands, and `open` and `)` around them. */
  private operator(
    whole: Span,
    [left, right]: readonly Span[],
    symbol: string,
    [open, infix]: readonly [string, string],
    about: string,
  ): Edit[] {
    const at = this.tokens.findIndex(
      ({ key, start, end }) => key === symbol && start >= left.end && end <= right.start,
    );
    if (at < 0) return [];
    return [
      ...this.around(whole, open, about),
      { start: this.tokens[at - 1].end, end: this.tokens[at + 1].start, text: infix, about },
    ];
  }

  private cast({ span, operand, type }: SyntaxOf<'cast'>): Edit[] {
    const target = castTargetIn(type, this.dialect);
    // In `DATE '2024-02-29'` the type comes first, and is no cast's target.
    if (!target || type.span.start < operand.span.end) return [];
    const isKnown = this.written(type.span).toUpperCase() === target;
    return [
      ...this.operator(span, [operand.span, type.span], '::', ['CAST(', ' AS '], ':: as CAST'),
      ...(isKnown ? [] : this.replace(type.span, target, 'the names of types')),
    ];
  }

  private tokensBetween(left: Span, right: Span): Token[] {
    return this.tokens.filter(({ start, end }) => start >= left.end && end <= right.start);
  }

  private around({ start, end }: Span, open: string, about: string): Edit[] {
    return [
      { start, end: start, text: open, about },
      { start: end, end, text: ')', about },
    ];
  }

  private nullSafeEquals({ span, left, right, negated }: SyntaxOf<'distinctFrom'>): Edit[] {
    const about = 'IS [NOT] DISTINCT FROM as <=>';
    const words = this.tokensBetween(left.span, right.span).filter(({ kind }) => kind === 'word');
    if (words.length === 0) return [];
    const operand = ({ kind, span: extent }: Expression): Edit[] =>
      PREDICATES.has(kind) ? this.around(extent, '(', about) : [];
    return [
      ...(negated ? [] : this.around(span, '(NOT ', about)),
      ...operand(left),
      { start: words[0].start, end: words[words.length - 1].end, text: '<=>', about },
      ...operand(right),
    ];
  }

  /** MySQL would take FULL for an alias, and silently make an inner join. */
  private fullJoin({ left, right }: SyntaxOf<'join'>): Edit[] {
    const words = this.tokensBetween(left.span, right.span);
    const full = words.find(({ key }, i) => key === 'full' && words[i + 1].key === 'join');
    return full ? this.replace(full, 'FULL OUTER', 'FULL as FULL OUTER') : [];
  }

  private rowsOfValues({ span }: SyntaxOf<'values'>): Edit[] {
    const tokens = this.tokens.filter(({ start, end }) => start >= span.start && end <= span.end);
    const first = tokens.findIndex(({ key }) => key === 'values');
    let depth = 0;
    return tokens.slice(first + 1).flatMap(({ key, start }, i) => {
      const startsRow =
        key === '(' && depth === 0 && ['values', ','].includes(tokens[first + i].key);
      depth += Number(key === '(') - Number(key === ')');
      return startsRow ? [{ start, end: start, text: 'ROW', about: 'ROW in VALUES' }] : [];
    });
  }

  private forMysql(node: SyntaxNode): Edit[] {
    if (node.kind === 'distinctFrom') return this.nullSafeEquals(node);
    if (node.kind === 'join' && node.type === 'full') return this.fullJoin(node);
    if (node.kind === 'values') return this.rowsOfValues(node);
    // There, || means OR.
    if (node.kind === 'operator' && node.operator === '||') {
      const operands = node.operands.map(({ span }) => span);
      return this.operator(node.span, operands, '||', ['CONCAT(', ', '], '|| as CONCAT');
    }
    return node.kind === 'cast' ? this.cast(node) : [];
  }

  node(node: SyntaxNode): Edit[] {
    const { dialect } = this;
    if (dialect === 'mysql') return this.forMysql(node);
    // There, <=> means a distance or nothing.
    if (node.kind === 'distinctFrom') {
      const operands = [node.left.span, node.right.span];
      const about = '<=> as IS NOT DISTINCT FROM';
      return this.operator(node.span, operands, '<=>', ['(', ' IS NOT DISTINCT FROM '], about);
    }
    if (node.kind === 'cast' && node.operand.kind === 'string' && dialect === 'sqlite') {
      const { name } = node.type;
      const { value } = node.operand;
      if ((name === 'date' || name === 'timestamp') && CANONICAL_MOMENT[name].test(value)) {
        return this.replace(node.span, stringIn(value, dialect), 'dates as text');
      }
    }
    return node.kind === 'cast' ? this.cast(node) : [];
  }
}

/** Leaves out EXPLAIN, and the semicolons and comments around the query. */
function extentOf(tokens: readonly Token[], query: Query): Span & { explained: boolean } {
  const words = tokens.filter(({ key }) => key !== ';');
  const explained = words[0].key === 'explain';
  let first = explained ? words.findIndex(({ start }) => start >= query.span.start) : 0;
  while (first > 0 && words[first - 1].key === '(') first--;
  return { start: words[first].start, end: words[words.length - 1].end, explained };
}

export function respell(
  source: QuerySource,
  query: Query,
  dialect: Dialect,
  setup: Setup | undefined,
  inputs: GivenInputs,
): Translation {
  const own = setup?.schema.dialect;
  const respeller = new Respeller(source, dialect, own?.grammar);
  // A query in the engine's own dialect must be judged as it stands.
  const nodes = new Set(own?.name === dialect ? [] : syntaxParts(query));
  const names = declaredNames(query, setup?.relations ?? []);
  const texts = setup ? namesReadAsText(query, setup.schema) : new Set();
  const edits = [
    ...inputsAsLiterals(query, setup?.schema, inputs, dialect),
    ...withoutSchemas(query, source, setup?.schema, dialect),
    // PIVOT uses one written expression for many columns.
    ...[...nodes].flatMap((node) => respeller.node(node)),
    ...respeller.gaps(),
    ...respeller.tokens.flatMap((token) => {
      if (token.kind === 'quoted' && texts.has(token.start)) {
        return respeller.token({ ...token, kind: 'string' });
      }
      const found = token.kind === 'string' ? undefined : names.get(token.start);
      // The parser makes up some names, such as that of an unnamed VALUES list.
      return found?.name.text === token.text && found.name.span.end === token.end
        ? respeller.name(token, found.name, found.declared)
        : respeller.token(token);
    }),
  ];
  const isInsertion = ({ start, end }: Span): number => Number(start === end);
  edits.sort((a, b) => a.start - b.start || isInsertion(b) - isInsertion(a) || b.end - a.end);

  const { start, end, explained } = extentOf(respeller.tokens, query);
  const changes = new Set(explained ? ['no EXPLAIN'] : []);
  let sql = '';
  let position = start;
  for (const edit of edits) {
    // An edit inside a wider one is already dealt with.
    if (edit.start < position || edit.end > end) continue;
    sql += respeller.written({ start: position, end: edit.start });
    const wouldJoin = /\w$/.test(sql) && /^\w/.test(edit.text);
    sql += (wouldJoin ? ' ' : '') + edit.text;
    position = edit.end;
    if (/\w$/.test(edit.text) && /^\w/.test(respeller.written({ start: position, end }))) {
      sql += ' ';
    }
    changes.add(edit.about);
  }
  sql += respeller.written({ start: position, end });
  const note = `Respelt for ${DIALECT_NAMES[dialect]}: ${[...changes].join(', ')}.`;
  return { sql, notes: changes.size === 0 ? [] : [note] };
}
