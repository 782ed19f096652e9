/**
 * `LEFT JOIN orders o ... WHERE o.total > 5` drops the very rows that the outer join added. So can
 * HAVING, a later inner join, and a condition outside the CTE, subquery or view that holds the join.
 */
import { groupBy } from '../../base/groups.ts';
import type { Span } from '../../base/error.ts';
import { isNeverTrueWhen } from '../../facts/outcomes.ts';
import { conjunctsOf } from '../../plan/build.ts';
import { isLiteral, type ColumnRef, type Expr } from '../../plan/expression.ts';
import type { Filter, Join, PlanNode } from '../../plan/node.ts';
import { partsOf } from '../../plan/traverse.ts';
import type { Context, Finding, NodeCheck, Repair } from './check.ts';
import { writtenConjuncts } from './conjuncts.ts';
import { letPaddingPass, moveToOn, narrowJoin, retypeJoin } from './outerJoinRepairs.ts';
import { drops, isNested, livePaddingsIn, samePaddingIn, skips, type Padding } from './padding.ts';
import { joinName, paddedName, witnessOf } from './witness.ts';

/** The padded values by which the condition drops the rows, as the query writes them. */
function culprits(condition: Expr, padding: Padding, node: PlanNode, context: Context): string[] {
  const { text, nullability } = context;
  if (!drops(condition, padding) || isNeverTrueWhen(condition, () => false)) return [];
  const names = partsOf(condition)
    .filter((part): part is ColumnRef => part.kind === 'column' && padding.nulls.has(part.column))
    // A join along a NOT NULL foreign key pads nothing.
    .filter((part) => nullability.at(node, part).nullable)
    .map(({ span, column }) =>
      span && text.find(span, 'name', 'call') ? text.copy(span) : column.name,
    );
  return [...new Set(names)];
}

function isGrouped({ path }: Padding): boolean {
  return path.some(({ kind }) => kind === 'aggregate');
}

/** As in `HAVING count(o.id) > 0`, which no group of padded rows passes. */
function demandsCount(conjunct: Expr, padding: Padding): boolean {
  const node = padding.path.at(-1);
  if (node?.kind !== 'aggregate' || conjunct.kind !== 'compare') return false;
  const { operator, left, right } = conjunct;
  const call = node.calls.find(({ column }) => left.kind === 'column' && left.column === column);
  const rows = samePaddingIn(node.input, padding);
  if (call?.fn.name !== 'count' || !rows || !skips(call, rows)) return false;
  return (isLiteral(right, 0) ? ['>', '<>'] : ['>', '>=', '=']).includes(operator);
}

/** Away from the join, `IS NOT NULL` or a count is the way to ask for the matched rows only. */
function isDroppedOnPurpose(condition: Expr, padding: Padding): boolean {
  if (!isNested(padding) && !isGrouped(padding)) return false;
  return conjunctsOf(condition).some((each) =>
    each.kind === 'is' ? each.test === null && drops(each, padding) : demandsCount(each, padding),
  );
}

interface Undoing {
  readonly span: Span;
  readonly padding: Padding;
  readonly values: readonly string[];
  readonly actor: 'condition' | 'inner join';
  readonly keep: Repair | undefined;
}

function findingOf({ span, padding, values, actor, keep }: Undoing, context: Context): Finding {
  const narrow = narrowJoin(padding, context);
  const pads = `${joinName(padding, context)} pads rows that have no match in ${paddedName(padding, context)}`;
  const lost = isGrouped(padding) ? 'each group that has only such rows' : 'all those rows';
  const sentences = [
    `${values.join(' and ')} may be NULL, because ${pads}.`,
    `This ${actor} drops ${lost}, which undoes the outer join.`,
    ...(keep && narrow ? ['The first fix keeps them. The second gives the same rows as now.'] : []),
  ];
  return {
    code: 'undone-outer-join',
    span,
    effect: sentences.join(' '),
    repairs: [keep, narrow].filter((repair) => repair !== undefined),
  };
}

function byFilter(filter: Filter, context: Context): Finding[] {
  const { text } = context;
  const paddings = livePaddingsIn(filter.input).filter(
    (padding) => !isDroppedOnPurpose(filter.condition, padding),
  );
  if (paddings.length === 0) return [];
  const blamed = groupBy(writtenConjuncts(filter, text), ({ expr }) =>
    paddings.find((padding) => culprits(expr, padding, filter, context).length > 0),
  );
  return [...blamed].flatMap(([padding, guilty]) => {
    if (!padding) return [];
    const values = guilty.map(({ expr }) => culprits(expr, padding, filter, context));
    const isBeside = !isNested(padding) && !isGrouped(padding);
    const witness = (isBeside ? witnessOf(padding, context) : undefined) ?? values[0][0];
    const move = moveToOn(padding, guilty, filter, text);
    const fallback = letPaddingPass(guilty, witness, text);
    const keep = move ? { ...move, fallback } : fallback;
    return guilty.map(({ syntax: { span } }, i) =>
      findingOf({ span, padding, values: values[i], actor: 'condition', keep }, context),
    );
  });
}

function byInnerJoin(join: Join, context: Context): Finding[] {
  const syntax = context.text.find(join.span, 'join');
  if (syntax?.type !== 'inner') return [];
  const span = syntax.on?.span ?? { start: syntax.right.span.start, end: syntax.span.end };
  for (const side of ['left', 'right'] as const) {
    for (const padding of livePaddingsIn(join[side])) {
      const values = culprits(join.on, padding, join, context);
      if (values.length === 0 || isDroppedOnPurpose(join.on, padding)) continue;
      const keep = retypeJoin(syntax, side, context.text);
      return [findingOf({ span, padding, values, actor: 'inner join', keep }, context)];
    }
  }
  return [];
}

export const undoneOuterJoin: NodeCheck = (node, context) => {
  if (node.kind === 'filter') return byFilter(node, context);
  return node.kind === 'join' ? byInnerJoin(node, context) : [];
};
