import { conjunctsOf } from '../../../plan/build.ts';
import { dependsOn, reads } from '../../../plan/columns.ts';
import { isJoin, opposite, pads, SIDES, type AnyJoin, type Side } from '../../../plan/joins.ts';
import type { PlanNode, SortKey } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { replaceNode } from '../../../plan/traverse.ts';
import type { Guard, Rule } from '../../rule.ts';
import { cannotFail, identifiesRows } from '../guards.ts';
import { readsOnly } from '../shapes.ts';
import {
  copyText,
  firstRowsAt,
  hasRowsToCut,
  limited,
  noOffset,
  notCopied,
  withOffsetAdded,
  type FirstRows,
} from './limits.ts';

export interface LimitedSide extends FirstRows<AnyJoin> {
  readonly side: Side;
  /** The leading sort keys that read only that side. */
  readonly ownOrder: readonly SortKey[];
  /** The node that gets the copy: that side, or an input further down. */
  readonly target: PlanNode;
}

const isCross = (join: AnyJoin): boolean =>
  join.kind === 'join' && join.type === 'inner' && conjunctsOf(join.on).length === 0;

function keepsEveryRow(join: AnyJoin, side: Side): boolean {
  return join.kind === 'markJoin' ? side === 'left' : pads(join, opposite(side));
}

/** One copy at the foot of a chain of left joins serves them all. */
function footOf(node: PlanNode, order: readonly SortKey[]): PlanNode {
  const isPassed =
    isJoin(node) &&
    keepsEveryRow(node, 'left') &&
    !pads(node, 'left') &&
    order.every(({ expr }) => readsOnly(expr, node.left, node));
  return isPassed ? footOf(node.left, order) : node;
}

function limitedSidesAt(node: PlanNode): LimitedSide[] {
  const rows = firstRowsAt(node);
  if (!rows || !isJoin(rows.below)) return [];
  const { below, order } = rows;
  const isLateral = dependsOn(below.right, below.left);
  return SIDES.flatMap((side) => {
    const stray = order.findIndex(({ expr }) => !readsOnly(expr, below[side], below));
    const ownOrder = stray < 0 ? order : order.slice(0, stray);
    const leads =
      order.length > 0
        ? ownOrder.some(({ expr }) => reads(expr, below[side]))
        : keepsEveryRow(below, side) || (side === 'left' && !pads(below, side));
    const target = footOf(below[side], ownOrder);
    return leads && !(isLateral && side === 'right') && hasRowsToCut(target, rows)
      ? [{ ...rows, below, side, ownOrder, target }]
      : [];
  });
}

const GUARDS: readonly Guard<LimitedSide>[] = [
  {
    id: 'keeps-every-row',
    requires: 'the join gives at least one row for each row of that side',
    protects: 'rows',
    // A cross join gives each row or none at all, and none stays none.
    violation: ({ below, side }) =>
      keepsEveryRow(below, side) || (isCross(below) && !dependsOn(below.right, below.left))
        ? undefined
        : say`the join may drop some of the first ${side} rows, and then needs later ones`,
  },
  {
    id: 'side-not-padded',
    requires: 'the join does not pad that side with NULLs',
    protects: 'rows',
    violation: ({ below, side }) =>
      pads(below, side)
        ? say`a ${opposite(side)} row whose match is cut would come back padded with NULL`
        : undefined,
  },
  {
    id: 'side-decides-order',
    requires: 'the sort keys of that side alone decide which of its rows come first',
    protects: 'rows',
    violation({ below, side, order, ownOrder }, context) {
      const next = order.at(ownOrder.length);
      const keys = ownOrder.map(({ expr }) => expr);
      return next && !identifiesRows(keys, below[side], below, context)
        ? say`${side} rows can tie, and then ${next.expr} decides among them`
        : undefined;
    },
  },
  cannotFail(({ limit, below, side, order }) => {
    // A cross join with no rows sorted none. And a right join may now search further for a match.
    const seesNewRows = order.length > 0 ? isCross(below) : side === 'right';
    return seesNewRows ? [limit] : [];
  }),
];

/**
 * Each left row of a left join gives at least one row, so the first 10 rows come from the first 10
 * left rows. An inner join may drop all 10, and a full join pads the partners of those that are cut.
 */
export const pushLimitThroughJoin: Rule<LimitedSide> = {
  id: 'push-limit-through-join',
  title: 'LIMIT below join',
  summary: 'Copies a LIMIT, with its ORDER BY, to the side of a join whose rows all stay.',
  matches: limitedSidesAt,
  oncePer: ({ side }) => side,
  guards: [...GUARDS, noOffset],
  rewrite: (match, { ids }) =>
    replaceNode(match.limit, match.target, limited(match.target, match.ownOrder, match, ids)),
  account: (match) => ({
    explanation: say`The ${match.side} side is cut to ${copyText(match)} before the join, since the rows that are wanted all come from its first rows.`,
    withheld: notCopied(match),
  }),
};

/** The join may repeat a row, so only the LIMIT above it knows which rows to skip. */
export const pushOffsetLimitThroughJoin: Rule<LimitedSide> = {
  ...pushLimitThroughJoin,
  id: 'push-offset-limit-through-join',
  title: 'LIMIT + OFFSET below join',
  summary: 'For LIMIT n OFFSET m, cuts the side of a join whose rows all stay to n + m rows.',
  matches: (node) => withOffsetAdded(limitedSidesAt(node)),
  guards: GUARDS,
};
