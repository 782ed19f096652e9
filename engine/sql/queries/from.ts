/** The FROM clause and its joins. */
import { SqlError } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { atQuery, atQueryContinuation } from '../expressions/parentheses.ts';
import { wordSet } from '../keywords.ts';
import type { FromItem, JoinSyntax, Query } from '../syntax.ts';
import { spanOf, type Token } from '../token.ts';
import { joinedItems, visibleName } from '../walk.ts';
import { parseTableAlias } from './aliases.ts';
import { parsePivots } from './pivot.ts';
import { parseTableSuffixes } from './suffixes.ts';
import { parseTable } from './tables.ts';

interface JoinOperator {
  readonly type: JoinSyntax['type'];
  readonly natural: boolean;
  /** CROSS APPLY and OUTER APPLY are lateral joins. */
  readonly apply: boolean;
  /** A SEMI or ANTI that comes first, where PostgreSQL would see an alias. */
  readonly aliasLike?: Token;
}

const JOIN_WORDS = wordSet('natural inner left right full outer cross semi anti all global');

const UNSUPPORTED_JOIN_WORDS = wordSet('any asof array paste positional');

/** SQL Server's hints, as in INNER HASH JOIN. */
const JOIN_METHODS = wordSet('hash loop merge lookup');

/** Each spelling, less NATURAL and the words that change nothing. */
const JOIN_TYPES = new Map<string, JoinSyntax['type']>([
  ['', 'inner'],
  ['inner', 'inner'],
  ['cross', 'cross'],
  ...(['left', 'right', 'full'] as const).flatMap((side) => [
    [side, side] as const,
    [`${side} outer`, side] as const,
  ]),
  ...(['semi', 'anti'] as const).flatMap((test) => [
    [test, test] as const,
    [`left ${test}`, test] as const,
    [`${test} left`, test] as const,
    [`right ${test}`, `right ${test}`] as const,
    [`${test} right`, `right ${test}`] as const,
  ]),
]);

function parseJoinOperator(p: Parser): JoinOperator | undefined {
  if (p.accept('cross', 'apply')) return { type: 'cross', natural: false, apply: true };
  if (p.accept('outer', 'apply')) return { type: 'left', natural: false, apply: true };
  if (p.accept('straight_join')) return { type: 'inner', natural: false, apply: false };

  const first = p.token;
  const words: string[] = [];
  while (JOIN_WORDS.has(p.token.key)) words.push(p.take().key);
  if (UNSUPPORTED_JOIN_WORDS.has(p.token.key)) {
    throw p.unsupported(`${p.token.key.toUpperCase()} JOIN`);
  }
  if (words.length === 0 && !p.at('join')) return undefined;
  if (JOIN_METHODS.has(p.token.key)) p.noteSkipped(p.take().start);
  p.expect('join');

  const spelling = words.filter((word) => !['natural', 'all', 'global'].includes(word)).join(' ');
  const type = JOIN_TYPES.get(spelling);
  if (!type) {
    throw p.unsupported(
      `${spelling.toUpperCase()} JOIN`,
      p.spanFrom(first.start),
      'Say LEFT, RIGHT or FULL JOIN.',
    );
  }
  const natural = words.includes('natural');
  const aliasLike = first.key === 'semi' || first.key === 'anti' ? first : undefined;
  return { type: natural && type === 'cross' ? 'inner' : type, natural, apply: false, aliasLike };
}

/** What is inside parentheses: a query, or a join whose first item may be in parentheses too. */
function parseQueryOrJoin(p: Parser): Query | FromItem {
  if (atQuery(p)) return p.query();
  const inner = parseFrom(p);
  if (inner.kind !== 'derived' || inner.alias) return inner;
  return atQueryContinuation(p) ? p.query(inner.query) : inner.query;
}

function parseItem(p: Parser, applied: boolean): FromItem {
  const { start } = p.token;
  const lateral = p.accept('lateral') || applied;
  let item: FromItem;
  if (p.at('(')) {
    const inner = p.parenthesised(() => parseQueryOrJoin(p));
    const alias = parseTableAlias(p);
    const span = p.spanFrom(start);
    if (inner.kind === 'query') item = { kind: 'derived', query: inner, lateral, alias, span };
    else item = alias ? { ...inner, alias, span } : inner;
  } else {
    item = parseTable(p);
  }
  const suffixed = parseTableSuffixes(p, item);
  return p.atAny('pivot', 'unpivot') ? parsePivots(p, suffixed) : suffixed;
}

type Condition = Pick<JoinSyntax, 'on' | 'using' | 'usingAlias'>;

function parseCondition(p: Parser): Condition | undefined {
  if (p.accept('on')) return { on: p.expression() };
  if (!p.accept('using')) return undefined;
  if (!p.at('(')) return { using: p.list(() => p.name('a column name')) };
  const using = p.columnNames();
  return { using, usingAlias: p.accept('as') ? p.name('an alias') : undefined };
}

/** INSERT's own ON clauses may follow a SELECT. */
function atCondition(p: Parser): boolean {
  return p.atAny('on', 'using') && !p.at('on', 'conflict') && !p.at('on', 'duplicate', 'key');
}

/** A join that is still waiting for its ON, as the first of `a JOIN b JOIN c ON x ON y` is. */
interface OpenJoin {
  readonly left: FromItem;
  readonly operator: JoinOperator;
  readonly start: number;
}

/** With USING nothing else names the table, so both readings run, and give different rows. */
function checkAliasLike(p: Parser, word: Token, condition: Condition | undefined): void {
  if (p.grammar?.ownReadings.has('word-as-join')) return;
  const keyword = word.key.toUpperCase();
  const clash = `PostgreSQL reads ${keyword} here as the table's alias`;
  if (condition?.using) {
    const message = `${clash}, and DuckDB as a kind of join. Write LEFT ${keyword} JOIN, or AS ${word.key}.`;
    throw new SqlError('unsupported', message, spanOf(word));
  }
  p.note(word, 'word-as-join', keyword, clash);
}

function join(
  p: Parser,
  { left, operator, start }: OpenJoin,
  right: FromItem,
  condition?: Condition,
): JoinSyntax {
  if (operator.aliasLike && left.kind === 'table' && !left.alias) {
    checkAliasLike(p, operator.aliasLike, condition);
  }
  const type = operator.type === 'cross' && condition ? 'inner' : operator.type;
  return {
    kind: 'join',
    type,
    left,
    right,
    natural: operator.natural,
    ...condition,
    span: p.spanFrom(start),
  };
}

/**
 * MySQL and SQLite let an inner join go without a condition, and then join from left to right. So
 * `left` becomes the very first table of `right`.
 */
function crossJoinFirst(left: FromItem, right: FromItem, chain: ReadonlySet<FromItem>): JoinSyntax {
  const span = { start: left.span.start, end: right.span.end };
  if (right.kind === 'join' && chain.has(right)) {
    return { ...right, left: crossJoinFirst(left, right.left, chain), span };
  }
  return { kind: 'join', type: 'cross', left, right, natural: false, span };
}

function joinWithoutCondition(
  p: Parser,
  { left, operator }: OpenJoin,
  right: FromItem,
  chain: Set<FromItem>,
): FromItem {
  if (operator.type !== 'inner') throw p.unexpected('ON or USING');
  const joined = crossJoinFirst(left, right, chain);
  for (let made: FromItem = joined; made.kind === 'join' && made !== left; made = made.left) {
    chain.add(made);
  }
  p.note(joined.span, 'join-without-on');
  return joined;
}

/** Of a join that needs none. MySQL and SQLite allow CROSS JOIN ... ON all the same. */
function immediateCondition(
  p: Parser,
  { apply, type, natural }: JoinOperator,
  right: FromItem,
  isAnotherWaiting: boolean,
): Condition | undefined {
  if (apply && type === 'left') return { on: { kind: 'boolean', value: true, span: right.span } };
  return !natural && !isAnotherWaiting && atCondition(p) ? parseCondition(p) : undefined;
}

/** `t.items` is a path to an array only if `t` is one of the tables on the left. */
function isArrayOf(left: FromItem, right: FromItem): boolean {
  if (right.kind !== 'table') {
    return right.kind === 'function' && ['unnest', 'flatten'].includes(right.call.name.text);
  }
  const names = joinedItems(left).map((item) => visibleName(item)?.text);
  return right.parts.length > 1 && names.includes(right.parts[0].text);
}

function commaJoin(left: FromItem, right: FromItem, span: FromItem['span']): FromItem {
  return { kind: 'join', type: 'cross', left, right, natural: false, span };
}

/** MySQL would quietly run `t FULL JOIN u` as an inner join, where its relatives run a full one. */
function refuseFullAsAlias(p: Parser, before: FromItem): void {
  if (!p.grammar?.fullIsAlias || !p.at('full', 'join')) return;
  if (before.kind !== 'table' || before.alias) return;
  const hint = 'MySQL takes FULL for the alias of the table, and runs an inner join.';
  throw p.unsupported('FULL JOIN in MySQL', p.token, hint);
}

/** `before` stands before a comma, and is joined to the first item before anything else is. */
function parseJoins(p: Parser, before?: FromItem): FromItem {
  const open: OpenJoin[] = [];
  /** The joins that were made here, as opposed to inside parentheses. */
  const chain = new Set<FromItem>();
  let { start } = p.token;
  let current = parseItem(p, false);
  if (before) {
    start = before.span.start;
    current = commaJoin(before, current, p.spanFrom(start));
  }
  for (;;) {
    const closed = atCondition(p) ? open.pop() : undefined;
    if (closed) {
      current = join(p, closed, current, parseCondition(p));
      chain.add(current);
      start = closed.start;
      continue;
    }
    refuseFullAsAlias(p, current);
    const operator = parseJoinOperator(p);
    if (!operator) break;
    p.deepen();
    const pending = { left: current, operator, start };
    const rightStart = p.token.start;
    const right = p.nested(() => parseItem(p, operator.apply));
    // BigQuery's LEFT JOIN UNNEST(a) needs no ON.
    const isApplied =
      operator.type === 'left' && !operator.natural && isArrayOf(current, right) && !atCondition(p);
    if (operator.type !== 'cross' && !operator.natural && !operator.apply && !isApplied) {
      open.push(pending);
      [current, start] = [right, rightStart];
      continue;
    }
    const condition = immediateCondition(
      p,
      isApplied ? { ...operator, apply: true } : operator,
      right,
      open.length > 0,
    );
    current = join(p, pending, right, condition);
    chain.add(current);
  }
  return open.reduceRight((right, each) => joinWithoutCondition(p, each, right, chain), current);
}

export function parseFrom(p: Parser): FromItem {
  return p.nested(() => {
    const { start } = p.token;
    let left = parseJoins(p);
    while (p.accept(',')) {
      p.deepen();
      const before = p.grammar?.chainsFromLeft ? left : undefined;
      const joins = p.nested(() => parseJoins(p, before));
      left = before ? joins : commaJoin(left, joins, p.spanFrom(start));
    }
    return left;
  });
}
