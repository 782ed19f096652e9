/** The sides that outer joins pad with NULLs, and how a query can tell a padded row. */
import { rejectedNulls, rejectsPadding } from '../../facts/outcomes.ts';
import { conjunctsOf } from '../../plan/build.ts';
import { emits, outputsOf } from '../../plan/columns.ts';
import type { Expr } from '../../plan/expression.ts';
import type { Join, PlanNode } from '../../plan/node.ts';
import { inputsOf } from '../../plan/traverse.ts';
import { quoteName } from '../../sql/names.ts';
import type { JoinSyntax } from '../../sql/syntax.ts';
import { joinedItems, visibleName } from '../../sql/walk.ts';
import type { Context } from './check.ts';

export interface Padding {
  readonly join: Join;
  readonly syntax: JoinSyntax;
  readonly side: 'left' | 'right';
  /** The padded tables, as the query calls them. */
  readonly name: string;
  /** What a row must pass on its way up from the join. */
  readonly conjuncts: readonly Expr[];
  /** Whether the join is in a subquery or CTE that the FROM clause reads. */
  readonly isNested: boolean;
}

/** Whether only the pairs that the join matches get past the conjuncts above it. */
function actsAsInner(join: Join, conjuncts: readonly Expr[]): boolean {
  if (join.type !== 'left' && join.type !== 'right') return join.type === 'inner';
  const padded = join[opposite(join.type)];
  return conjuncts.some((conjunct) => rejectsPadding(conjunct, padded));
}

export function paddingsIn(
  node: PlanNode,
  context: Context,
  conjuncts: readonly Expr[] = [],
  isNested = false,
): Padding[] {
  if (node.kind === 'filter') {
    return paddingsIn(
      node.input,
      context,
      [...conjuncts, ...conjunctsOf(node.condition)],
      isNested,
    );
  }
  if (node.kind === 'project') return paddingsIn(node.input, context, conjuncts, true);
  if (node.kind !== 'join') return [];
  const passed = actsAsInner(node, conjuncts) ? [...conjuncts, ...conjunctsOf(node.on)] : conjuncts;
  const below = inputsOf(node).flatMap((input) => paddingsIn(input, context, passed, isNested));
  const syntax = context.text.find(node.span, 'join');
  if (!syntax) return below;
  const sides = (['right', 'left'] as const).filter(
    (side) => node.type === 'full' || node.type === opposite(side),
  );
  const own = sides.map((side) => {
    const names = joinedItems(syntax[side]).map((item) => visibleName(item)?.text ?? 'a subquery');
    return { join: node, syntax, side, name: names.join(' and '), conjuncts, isNested };
  });
  return [...own, ...below];
}

export function opposite(side: Padding['side']): Padding['side'] {
  return side === 'left' ? 'right' : 'left';
}

/** A column that is NULL in the padded rows and in no others, as the reader of `input` writes it. */
export function witnessOf(
  { join, syntax, side, isNested }: Padding,
  input: PlanNode,
  { nullability }: Context,
): string | undefined {
  const padded = join[side];
  const alias = visibleName(syntax[side])?.text;
  if (padded.kind === 'scan' && alias && !isNested && !syntax[side].alias?.columns.length) {
    const { keys, columns } = padded.table;
    const primary = keys.find((key) => key.primary);
    const solid = primary ? columns[primary.columns[0]] : columns.find(({ notNull }) => notNull);
    if (solid) return `${quoteName(alias)}.${quoteName(solid.name)}`;
  }
  const matched = join.type === 'full' ? [] : rejectedNulls(join.on);
  const column = outputsOf(padded).find(
    (each) =>
      emits(input, each) && (matched.includes(each) || !nullability.output(padded, each).nullable),
  );
  const table = isNested ? undefined : (alias ?? column?.table);
  return column && (table === undefined ? '' : `${quoteName(table)}.`) + quoteName(column.name);
}
