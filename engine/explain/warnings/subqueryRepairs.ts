/**
 * The two ways to keep a subquery's NULLs from NOT IN or ALL. Each adds a condition to the
 * subquery's own WHERE if that means the same, and else to a new query around it.
 */
import { insertAt, type Edit } from '../../base/edits.ts';
import { NEGATED, type Quantified } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import { inputsOf, partsOf } from '../../plan/traverse.ts';
import { quoteName } from '../../sql/names.ts';
import type { Expression, Query, Select } from '../../sql/syntax.ts';
import { joinedItems, rowItems, syntaxParts, visibleName, type SyntaxOf } from '../../sql/walk.ts';
import type { Repair } from './check.ts';
import { isUniversal } from './nullProbe.ts';
import { surround, type QueryText } from './queryText.ts';
import { topProjection } from './whyNull.ts';

type Test = SyntaxOf<'inQuery' | 'quantified'>;

function subqueryOf(test: Test): Query {
  const source = test.kind === 'inQuery' ? test.query : test.source;
  return (source.kind === 'subquery' ? source.query : source) as Query;
}

/** The subquery's SELECT, if a test of its items in WHERE only removes the rows that fail it. */
function filterableSelect(test: Test, { query }: Quantified): Select | undefined {
  const { body, limit } = subqueryOf(test);
  if (body.kind !== 'select' || limit || body.distinctOn || body.qualify) return undefined;
  let input = topProjection(query.root)?.input;
  if (input?.kind === 'filter') input = input.input;
  const kinds = body.items.map(({ expression }) => expression.kind);
  const isRegrouped =
    input?.kind === 'aggregate' &&
    (input.sets || !body.groupBy || kinds.some((kind) => kind !== 'name'));
  // A test in WHERE would undo an outer join, and earn a warning of its own.
  const isPadded = syntaxParts(body).some(
    (part) => part.kind === 'join' && /^(?:left|right|full)$/.test(part.type),
  );
  const isOpaque = kinds.includes('star') || kinds.includes('null') || input?.kind === 'window';
  return isRegrouped || isPadded || isOpaque ? undefined : body;
}

function addToWhere(select: Select, condition: string, text: QueryText): Edit[] {
  if (select.where) return text.addConjunct(select.where, condition);
  const clause = text.sql`WHERE ${condition}`;
  const next = select.groupBy?.span.start;
  if (next !== undefined) return [insertAt(next, clause + text.breakBefore(next))];
  const from = text.tokensIn(select.span).find(({ key }) => key === 'from');
  return [insertAt(select.span.end, (from ? text.breakBefore(from.start) : ' ') + clause)];
}

function wrapped(
  test: Test,
  { query }: Quantified,
  text: QueryText,
  parts: (names: string[]) => { list: string; condition: string },
): Edit[] {
  const names = query.columns.map((_, i) => text.freshName(i === 0 ? 'item' : `item${i + 1}`));
  const { list, condition } = parts(names);
  const alias = `${text.freshName('list')} (${names.join(', ')})`;
  const { sql } = text;
  const after = sql`) AS ${alias} WHERE ${condition}`;
  return surround(text.insideLastParentheses(test.span), sql`SELECT ${list} FROM (`, after);
}

export function filterRepairs(
  test: Test,
  expr: Quantified,
  nullable: readonly boolean[],
  text: QueryText,
): Repair[] {
  const title = 'Add IS NOT NULL to the subquery';
  const conditionOn = (values: readonly string[]): string =>
    values
      .flatMap((value, i) => (nullable[i] ? [text.sql`${value} IS NOT NULL`] : []))
      .join(text.sql` AND `);
  const around = wrapped(test, expr, text, (names) => ({
    list: names.join(', '),
    condition: conditionOn(names),
  }));
  const select = filterableSelect(test, expr);
  const items = select?.items.map(({ expression }) => text.operand(expression)) ?? [];
  const inside = select ? [addToWhere(select, conditionOn(items), text)] : [];
  return [...inside, around].map((edits) => ({ title, edits }));
}

/** The scans whose aliases the node's expressions can use. */
function scansInReach(node: PlanNode): (PlanNode & { kind: 'scan' })[] {
  return inputsOf(node).flatMap((input) => {
    if (input.kind === 'scan') return [input];
    return input.kind === 'project' || input.kind === 'setOperation' ? [] : scansInReach(input);
  });
}

/** A part of the left side, written so that the subquery's tables cannot capture it. */
function qualified(
  item: Expression,
  select: Select,
  expr: Quantified,
  node: PlanNode,
  text: QueryText,
): string | undefined {
  if (item.kind === 'number' || item.kind === 'string') return text.copy(item.span);
  if (item.kind !== 'name') return undefined;
  const bound = partsOf(expr).find(
    (part) => part.kind === 'column' && part.span?.start === item.span.start,
  );
  const scan = scansInReach(node).find(
    ({ columns }) => bound?.kind === 'column' && columns.includes(bound.column),
  );
  const table = item.parts.at(-2)?.text ?? scan?.alias;
  const taken = joinedItems(select.from).map((each) => visibleName(each)?.text.toLowerCase());
  if (table === undefined || taken.includes(table.toLowerCase())) return undefined;
  return (item.parts.length > 1 ? '' : `${quoteName(table)}.`) + text.copy(item.span);
}

export function existsRepairs(
  test: Test,
  expr: Quantified,
  node: PlanNode,
  text: QueryText,
): Repair[] {
  const sought = expr.quantifier === 'any' ? expr.operator : NEGATED[expr.operator];
  const probe = rowItems(test.operand);
  const isOrderOfRows = probe.length > 1 && sought !== '=';
  // Inside a subquery, count(*) and window functions would see the subquery's rows.
  const isImmovable = syntaxParts(test.operand).some(
    (part) => part.kind === 'star' || (part.kind === 'call' && (part.star || part.over)),
  );
  if (sought === '<>' || isOrderOfRows || isImmovable) return [];

  const { sql } = text;
  const conditionOn = (left: readonly string[], right: readonly string[]): string =>
    left.map((each, i) => `${each} ${sought} ${right[i]}`).join(sql` AND `);
  const head = text.replace(
    { start: test.span.start, end: text.outer(text.insideLastParentheses(test.span)).start },
    isUniversal(test) ? sql`NOT EXISTS ` : sql`EXISTS `,
  );
  const repair = (edits: readonly Edit[]): Repair => ({
    title: 'Use NOT EXISTS',
    edits: text.loosened(test, 'is', [head, ...edits]),
  });
  const copies = probe.map((item) => text.operand(item));
  const around = repair(
    wrapped(test, expr, text, (names) => ({ list: '1', condition: conditionOn(copies, names) })),
  );

  const select = filterableSelect(test, expr);
  if (!select || select.groupBy) return [around];
  const names = probe.flatMap((item) => qualified(item, select, expr, node, text) ?? []);
  if (names.length < probe.length) return [around];
  const { items } = select;
  const values = items.map(({ expression }) => text.operand(expression));
  const list = { start: items[0].span.start, end: items[items.length - 1].span.end };
  const where = addToWhere(select, conditionOn(names, values), text);
  return [repair([text.replace(list, '1'), ...where]), around];
}
