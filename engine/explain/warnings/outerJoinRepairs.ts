/** The ways to keep an outer join's padded rows, or to say that they are not wanted. */
import { insertAt, type Edit } from '../../base/edits.ts';
import { sameSpan } from '../../base/spans.ts';
import { columnsIn, emits } from '../../plan/columns.ts';
import { narrowedType, pads, padsBoth, type Side } from '../../plan/joins.ts';
import type { Filter } from '../../plan/node.ts';
import { nodesOf } from '../../plan/traverse.ts';
import type { Expression, JoinSyntax } from '../../sql/syntax.ts';
import type { Term } from './chains.ts';
import type { Context, Repair } from './check.ts';
import { isNested, samePaddingIn, skips, type Padding } from './padding.ts';
import { between, type QueryText } from './queryText.ts';

/** Nothing, where all of the condition would go. */
function removal(
  condition: Expression,
  removed: readonly Expression[],
  text: QueryText,
): Edit[] | undefined {
  if (condition.kind !== 'and') return removed.includes(condition) ? undefined : [];
  const inner = condition.operands.map((operand) => removal(operand, removed, text));
  const emptied = condition.operands.filter((_, i) => !inner[i]);
  if (emptied.length === inner.length) return undefined;
  return [
    ...text.removeItems(condition.operands, emptied),
    ...inner.flatMap((edits) => edits ?? []),
  ];
}

export function moveToOn(
  { join, path }: Padding,
  guilty: readonly Term[],
  filter: Filter,
  text: QueryText,
): Repair | undefined {
  const on = text.find(join.span, 'join')?.on;
  const where = text.conditionAt(filter.span);
  const readsOtherTables = guilty
    .flatMap(({ expr }) => columnsIn(expr))
    .some((column) => emits(filter.input, column) && !emits(join, column));
  // OUTER APPLY has a condition, but no ON.
  const isWritten = on && !text.find(on.span, 'derived', 'table', 'function');
  const isSameFrom = path.every(({ kind }) => kind === 'join');
  if (!where || !isWritten || !isSameFrom || padsBoth(join) || readsOtherTables) {
    return undefined;
  }
  const moved = guilty.map(({ syntax }) => syntax);
  const copies = moved.map((each) =>
    text.isLoose(each) ? text.operand(each) : text.copy(each.span),
  );
  const edits = [
    ...text.addConjunct(on, copies.join(text.sql` AND `)),
    ...(removal(where, moved, text) ?? [
      text.replace(text.withKeyword(text.outer(where.span)), ''),
    ]),
  ];
  return { title: 'Move the condition to ON', edits };
}

export function letPaddingPass(guilty: readonly Term[], witness: string, text: QueryText): Repair {
  const test = text.sql` OR ${witness} IS NULL`;
  const edits = guilty.flatMap(({ syntax }) =>
    text.loosened(syntax, 'or', [insertAt(syntax.span.end, test)]),
  );
  return { title: `Add OR ${witness} IS NULL`, edits };
}

export function retypeJoin(
  syntax: JoinSyntax,
  type: Side | 'inner',
  text: QueryText,
): Repair | undefined {
  const words = text
    .tokensIn(between(syntax.left.span, syntax.right.span))
    .filter(({ key }) => key === syntax.type || key === 'outer' || key === 'join');
  const last = words.at(-1);
  if (last?.key !== 'join') return undefined;
  const { sql } = text;
  const spelt = { inner: sql`INNER JOIN`, left: sql`LEFT JOIN`, right: sql`RIGHT JOIN` }[type];
  const edit = text.replace({ start: words[0].start, end: last.end }, spelt);
  return { title: `Write ${spelt.toUpperCase()}`, edits: [edit] };
}

/** Whether the padded rows have a say in other rows on their way up, as they do in a count. */
function affectsOtherRows(padding: Padding): boolean {
  const { join, path } = padding;
  return path.some((node, i) => {
    // A match that is dropped later has still kept a later outer join from padding.
    if (node.kind === 'join') {
      return pads(node, node.left === (path[i - 1] ?? join) ? 'left' : 'right');
    }
    if (node.kind !== 'aggregate') return !['filter', 'project', 'sort'].includes(node.kind);
    const rows = samePaddingIn(node.input, padding);
    return !rows || !node.calls.every((call) => skips(call, rows));
  });
}

/** Nothing, where that would change the rows, or another use of the CTE that holds the join. */
export function narrowJoin(padding: Padding, { text, plan }: Context): Repair | undefined {
  const { join, side } = padding;
  const syntax = text.find(join.span, 'join');
  const uses = nodesOf(plan.root).filter(
    ({ kind, span }) => kind === 'join' && sameSpan(span, join.span),
  );
  const isShared = uses.length > 1 && isNested(padding);
  if (!syntax || isShared || affectsOtherRows(padding)) return undefined;
  return retypeJoin(syntax, narrowedType(join, side), text);
}
