/** Oracle's `(+)`, which makes LEFT JOINs of a list of tables and their conditions in WHERE. */
import { SqlError, type Span } from '../base/error.ts';
import { findByName } from '../sql/names.ts';
import { mapExpression } from '../sql/rewrite.ts';
import type { Expression, FromItem, JoinSyntax } from '../sql/syntax.ts';
import { syntaxChildren, type SyntaxNode, type SyntaxOf } from '../sql/walk.ts';
import { bindError, type BoundFrom, type Env } from './context.ts';
import { bindFrom } from './from.ts';
import { joinSources } from './joins.ts';

/** A condition with `(+)`. */
interface Link {
  readonly condition: Expression;
  readonly padded: BoundFrom;
  /** The other tables that it reads. */
  readonly partners: readonly BoundFrom[];
}

function refusal(where: string, span: Span): SqlError {
  const message = `The (+) outer join ${where} is not supported. Write LEFT JOIN.`;
  return new SqlError('unsupported', message, span);
}

const isMark = (part: SyntaxNode): part is SyntaxOf<'opaque'> =>
  part.kind === 'opaque' && part.isJoinMark === true;

/** A subquery's marks are its own, and a mark stands for its column. */
function ownParts(node: SyntaxNode): SyntaxNode[] {
  if (node.kind === 'query' || isMark(node)) return [node];
  return [node, ...syntaxChildren(node).flatMap(ownParts)];
}

const hasMark = (condition: Expression): boolean => ownParts(condition).some(isMark);

function conjunctsOf(condition: Expression): Expression[] {
  return condition.kind === 'and' ? condition.operands.flatMap(conjunctsOf) : [condition];
}

function allOf(operands: readonly Expression[], span: Span): Expression | undefined {
  return operands.length > 1 ? { kind: 'and', operands, span } : operands.at(0);
}

function listedItems(item: FromItem): FromItem[] {
  if (item.kind !== 'join') return [item];
  if (item.type !== 'cross' || item.alias) throw refusal('beside JOIN', item.span);
  return [item.left, item.right].flatMap(listedItems);
}

/** None, for anything but a column of these tables. */
function ownersOf(part: SyntaxNode, sources: readonly BoundFrom[]): BoundFrom[] {
  if (part.kind !== 'name') return [];
  const name = part.parts[part.parts.length - 1];
  const qualifier = part.parts.at(-2);
  const owners = sources.filter(({ tables, columns }) =>
    qualifier ? findByName(tables, qualifier).length > 0 : findByName(columns, name).length > 0,
  );
  if (owners.length <= 1) return owners;
  const message = `The column "${name.text}" is ambiguous. Put its table's own name or alias before it.`;
  throw bindError(message, part.span);
}

function linkOf(written: Expression, sources: readonly BoundFrom[]): Link {
  const { span } = written;
  const parts = ownParts(written);
  if (parts.some(({ kind }) => kind === 'or')) throw refusal('with OR', span);
  if (parts.some(({ kind }) => kind === 'query')) throw refusal('with a subquery', span);
  const marked = parts.filter(isMark).map(({ operands }) => ownersOf(operands[0], sources).at(0));
  const [padded] = marked;
  if (!padded) throw refusal('on a column that no table of its FROM has', span);
  if (marked.some((other) => other !== padded)) throw refusal('on two tables at once', span);
  const partners = parts.flatMap((part) => ownersOf(part, sources));
  if (partners.includes(padded)) throw refusal("on only some of a table's columns", span);
  const condition = mapExpression(written, (part) => (isMark(part) ? part.operands[0] : part));
  return { condition, padded, partners };
}

/** The joined tables, and what is left of WHERE. */
export function bindPlusJoins(
  from: FromItem,
  where: Expression,
  env: Env,
): { source: BoundFrom; where?: Expression } {
  const conjuncts = conjunctsOf(where);
  const marked = conjuncts.filter(hasMark);
  if (marked.length === 0) return { source: bindFrom(from, env), where };
  const items = new Map(listedItems(from).map((item) => [bindFrom(item, env), item]));
  const sources = [...items.keys()];
  const links = marked.map((condition) => linkOf(condition, sources));
  const linksTo = (source: BoundFrom): Link[] => links.filter(({ padded }) => padded === source);
  const partnersOf = (source: BoundFrom): BoundFrom[] =>
    linksTo(source).flatMap(({ partners }) => partners);
  const lone = links.find(({ padded }) => partnersOf(padded).length === 0);
  if (lone) throw refusal('to no other table', lone.condition.span);

  const waiting = new Set(sources);
  function takeNext(): BoundFrom {
    const ready = [...waiting].filter((each) => !partnersOf(each).some((it) => waiting.has(it)));
    const next = ready.find((each) => linksTo(each).length === 0) ?? ready.at(0);
    if (!next) throw refusal('of tables to each other', where.span);
    waiting.delete(next);
    return next;
  }

  let joined = takeNext();
  while (waiting.size > 0) {
    const next = takeNext();
    const conditions = linksTo(next).map(({ condition }) => condition);
    const right = items.get(next)!;
    const { span } = conditions.at(0) ?? right;
    const on = allOf(conditions, span);
    const type = on ? 'left' : 'cross';
    const syntax: JoinSyntax = { kind: 'join', type, left: from, right, natural: false, on, span };
    joined = joinSources(syntax, joined, next, env);
  }
  env.binder.note(marked[0].span, 'plus-join');
  const filters = conjuncts.filter((each) => !marked.includes(each));
  return {
    // `*` keeps the order in which the tables were written.
    source: { ...joined, columns: sources.flatMap(({ columns }) => columns) },
    where: allOf(filters, where.span),
  };
}
