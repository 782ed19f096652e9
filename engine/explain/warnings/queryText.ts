/** A query's text with its tokens and syntax, and edits that keep its comments and layout. */
import { bisect } from '../../base/bisect.ts';
import { insertAt, piecesAfter, type Edit } from '../../base/edits.ts';
import type { Grammar } from '../../sql/grammar.ts';
import { tokenize } from '../../sql/lexer.ts';
import type { Expression, OrderItem, Query } from '../../sql/syntax.ts';
import type { Token } from '../../sql/token.ts';
import { syntaxChildren, type SyntaxNode, type SyntaxOf } from '../../sql/walk.ts';
import type { Span } from '../../base/error.ts';
import { addTo } from '../../base/groups.ts';
import { spanOver } from '../../base/spans.ts';

export const between = (left: Span, right: Span): Span => ({ start: left.end, end: right.start });

export const keyOf = ({ start, end }: Span): string => `${start} ${end}`;

export const surround = ({ start, end }: Span, before: string, after: string): Edit[] => [
  insertAt(start, before),
  insertAt(end, after),
];

/** The kinds that bind less tightly than a comparison's operand must. */
const PREDICATE = /^(?:comparison|distinctFrom|is|between|like|inList|inQuery|quantified)$/;
const CONNECTIVE = /^(?:and|or|not)$/;

export class QueryText {
  readonly lacks: Grammar['lacks'];
  private readonly text: string;
  private readonly tokens: readonly Token[];
  private readonly nodes = new Map<string, SyntaxNode[]>();
  private readonly conditions = new Map<string, Expression>();
  private readonly orders = new Map<string, readonly OrderItem[]>();
  private readonly parents = new Map<SyntaxNode, SyntaxNode>();

  constructor(text: string, query: Query, grammar?: Grammar) {
    this.text = text;
    this.lacks = grammar?.lacks;
    this.tokens = [...tokenize(text, grammar)];
    this.index(query);
  }

  private index(node: SyntaxNode): void {
    addTo(this.nodes, keyOf(node.span), node);
    for (const condition of node.kind === 'select' ? [node.where, node.having, node.qualify] : []) {
      if (condition) this.conditions.set(keyOf(condition.span), condition);
    }
    if (node.kind === 'query' && node.orderBy.length > 0) {
      this.orders.set(keyOf(spanOver(node.orderBy)!), node.orderBy);
    }
    for (const child of syntaxChildren(node)) {
      this.parents.set(child, node);
      this.index(child);
    }
  }

  /** What was written at a plan's span. A view's insides are written elsewhere, and match nothing. */
  find<Kind extends SyntaxNode['kind']>(
    span: Span | undefined,
    ...kinds: Kind[]
  ): SyntaxOf<Kind> | undefined {
    const nodes = span && this.nodes.get(keyOf(span));
    return nodes?.find((node): node is SyntaxOf<Kind> => kinds.includes(node.kind as Kind));
  }

  /** The WHERE, HAVING or QUALIFY that was written at a filter's span. */
  conditionAt(span: Span | undefined): Expression | undefined {
    return span && this.conditions.get(keyOf(span));
  }

  /** The ORDER BY that was written at a sort's span. */
  orderAt(span: Span | undefined): readonly OrderItem[] | undefined {
    return span && this.orders.get(keyOf(span));
  }

  parentOf(node: SyntaxNode): SyntaxNode | undefined {
    return this.parents.get(node);
  }

  enclosing<Kind extends SyntaxNode['kind']>(
    node: SyntaxNode,
    kind: Kind,
  ): SyntaxOf<Kind> | undefined {
    const parent = this.parents.get(node);
    return parent?.kind === kind
      ? (parent as SyntaxOf<Kind>)
      : parent && this.enclosing(parent, kind);
  }

  /** The index of the first token that starts at the offset or later. */
  private indexAt(offset: number): number {
    return bisect(this.tokens.length, (i) => this.tokens[i].start >= offset);
  }

  tokensIn({ start, end }: Span): Token[] {
    return this.tokens.slice(this.indexAt(start), this.indexAt(end));
  }

  /** With the parentheses around it, which a node's span leaves out. */
  outer(span: Span): Span {
    const open: Token | undefined = this.tokens[this.indexAt(span.start) - 1];
    const close = this.tokens.at(this.indexAt(span.end));
    const isEnclosed = open?.key === '(' && close?.key === ')';
    return isEnclosed ? this.outer({ start: open.start, end: close.end }) : span;
  }

  insideLastParentheses(span: Span): Span {
    const tokens = this.tokensIn(span);
    let depth = 0;
    const open = tokens.findLastIndex(({ key }) => {
      depth += Number(key === ')') - Number(key === '(');
      return depth === 0;
    });
    return { start: (tokens.at(open + 1) ?? span).start, end: tokens[tokens.length - 2].end };
  }

  /** The operator between two operands. */
  operator(left: Expression, right: Expression): Token | undefined {
    return this.tokensIn(between(this.outer(left.span), right.span)).at(0);
  }

  /** On one line and without comments, to be written in another place. */
  copy(span: Span): string {
    return this.tokensIn(span)
      .map(({ start, end }, i, all) => {
        const isSpaced = i > 0 && all[i - 1].end < start;
        return (isSpaced ? ' ' : '') + this.text.slice(start, end);
      })
      .join('');
  }

  /** A copy that can stand beside a comparison or before IS. */
  operand({ kind, span }: Expression): string {
    return PREDICATE.test(kind) || CONNECTIVE.test(kind) ? `(${this.copy(span)})` : this.copy(span);
  }

  /** A template of SQL whose keywords take the case that the query's own have. */
  readonly sql = (texts: TemplateStringsArray, ...inserts: readonly string[]): string => {
    const first = this.tokens.find(({ kind }) => kind === 'word');
    const isLower = first && this.text.startsWith(first.text, first.start);
    return texts
      .map((text, i) => (isLower ? text.toLowerCase() : text) + (inserts[i] ?? ''))
      .join('');
  };

  /** A name that the query does not use, and so cannot capture any of its names. */
  freshName(base: string): string {
    let name = base;
    for (let n = 2; this.tokens.some(({ text }) => text.toLowerCase() === name); n++) {
      name = `${base}_${n}`;
    }
    return name;
  }

  /** The comments in the span stay, ahead of the new text. */
  replace({ start, end }: Span, text: string): Edit {
    const bounds = [{ start, end: start }, ...this.tokensIn({ start, end }), { start: end, end }];
    const gaps = bounds.slice(1).map((next, i) => this.text.slice(bounds[i].end, next.start));
    const comments = gaps.filter((gap) => /\S/.test(gap)).join('');
    const isSpaced = /\s/.test(this.text.charAt(start - 1));
    return { start, end, text: (isSpaced ? comments.trimStart() : comments) + text };
  }

  /** Removes some items of a list, though not all, with the commas or ANDs that go with them. */
  removeItems(items: readonly Expression[], removed: readonly Expression[]): Edit[] {
    const spans = items.map(({ span }) => this.outer(span));
    const firstKept = items.findIndex((item) => !removed.includes(item));
    return spans.flatMap(({ start, end }, i) => {
      if (i < firstKept) return [this.replace({ start, end: spans[i + 1].start }, '')];
      return removed.includes(items[i]) ? [this.replace({ start: spans[i - 1].end, end }, '')] : [];
    });
  }

  /** From the end of the token before the keyword that precedes the span. */
  withKeyword({ start, end }: Span): Span {
    return { start: this.tokens[this.indexAt(start) - 2].end, end };
  }

  /** A space, or a line break and its indent where the token at the offset begins a line. */
  breakBefore(offset: number): string {
    const previous: Token | undefined = this.tokens[this.indexAt(offset) - 1];
    return /\r?\n[ \t]*$/.exec(this.text.slice(previous?.end, offset))?.[0] ?? ' ';
  }

  /** OR and XOR bind less tightly than AND. */
  isLoose(condition: Expression): boolean {
    if (condition.kind !== 'comparison') return condition.kind === 'or';
    return this.operator(condition.left, condition.right)?.key === 'xor';
  }

  addConjunct(condition: Expression, conjunct: string): Edit[] {
    const span = this.outer(condition.span);
    const isBare = span === condition.span && this.isLoose(condition);
    const added = this.sql` AND ${conjunct}`;
    return isBare ? surround(span, '(', `)${added}`) : [insertAt(span.end, added)];
  }

  /** Edits that turn a predicate into a looser one, in parentheses if its place needs them. */
  loosened(node: Expression, into: 'is' | 'or', edits: readonly Edit[]): Edit[] {
    const parent = this.parents.get(node)?.kind ?? '';
    const isTight =
      PREDICATE.test(parent) || (into === 'or' && (parent === 'and' || parent === 'not'));
    if (!isTight || this.outer(node.span) !== node.span) return [...edits];
    const [open, close] = surround(node.span, '(', ')');
    return [open, ...edits, close];
  }

  /** Words that would touch get a space between. */
  apply(edits: readonly Edit[]): string {
    return piecesAfter(this.text, edits).reduce((sofar, piece) => {
      const touch = /^[\p{L}\d_'"]{2}/u.test(sofar.slice(-1) + piece.slice(0, 1));
      return sofar + (touch ? ' ' : '') + piece;
    });
  }
}
