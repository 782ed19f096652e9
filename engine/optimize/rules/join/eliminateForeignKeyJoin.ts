import { hashKeyOf } from '../../../execute/buildSide.ts';
import { reliableForeignKey, type PositionPair } from '../../../facts/foreignKeys.ts';
import { conjunctsOf } from '../../../plan/build.ts';
import { positionIn } from '../../../plan/columns.ts';
import type { Expr } from '../../../plan/expression.ts';
import { isPlainInnerJoin } from '../../../plan/joinGroup.ts';
import { opposite, SIDES, type Side } from '../../../plan/joins.ts';
import type { Join, PlanNode, Scan } from '../../../plan/node.ts';
import { code, listed, say } from '../../../plan/phrase.ts';
import type { Rule, RuleContext } from '../../rule.ts';
import { firstNullable } from '../guards.ts';
import { originOf } from '../origins.ts';
import { isSideRead } from '../shapes.ts';

interface Match {
  readonly join: Join;
  readonly kept: PlanNode;
  readonly parent: Scan;
  readonly foreignKey: readonly Expr[];
}

interface KeyEquality extends PositionPair {
  readonly scan: Scan;
  readonly probe: Expr;
}

/** An equality between a column of `parent` and a stored column of the other side. */
function keyEqualityIn(conjunct: Expr, parent: Scan, kept: PlanNode): KeyEquality | undefined {
  const { build, probe, rejectsNull } = hashKeyOf(conjunct, parent) ?? {};
  if (!rejectsNull || build?.kind !== 'column' || probe?.kind !== 'column') return undefined;
  const { node: scan, column } = originOf(probe.column, kept);
  if (scan.kind !== 'scan') return undefined;
  return { scan, probe, child: positionIn(scan, column), parent: positionIn(parent, build.column) };
}

function matchAt(join: Join, side: Side, { plan }: RuleContext): Match[] {
  const parent = join[side];
  const kept = join[opposite(side)];
  if (parent.kind !== 'scan') return [];
  const pairs = conjunctsOf(join.on).map((conjunct) => keyEqualityIn(conjunct, parent, kept));
  const child = pairs.at(0)?.scan;
  if (!child || !pairs.every((each): each is KeyEquality => each?.scan === child)) return [];
  // A part of the key finds a row too, but perhaps more than one.
  const key = reliableForeignKey(child.table, parent.table, pairs);
  const isWhole = key?.references.every((at) => pairs.some((each) => each.parent === at));
  return isWhole && !isSideRead(join, side, plan)
    ? [{ join, kept, parent, foreignKey: pairs.map(({ probe }) => probe) }]
    : [];
}

/** A foreign key promises exactly one parent row, but only to a row whose key has no NULL. */
export const eliminateForeignKeyJoin: Rule<Match> = {
  id: 'eliminate-foreign-key-join',
  title: 'Eliminate foreign key join',
  summary:
    'Removes an inner join along a foreign key, when nothing reads the table that it refers to.',
  matches: (node, context) =>
    isPlainInnerJoin(node) ? SIDES.flatMap((side) => matchAt(node, side, context)) : [],
  guards: [
    {
      id: 'key-never-null',
      requires: 'the foreign key is never NULL',
      protects: 'rows',
      violation: ({ join, foreignKey }, context) => firstNullable(join, foreignKey, context),
    },
  ],
  rewrite: ({ kept }) => kept,
  account: ({ parent, foreignKey }) => ({
    explanation: say`The foreign key on ${listed(foreignKey)} gives each row exactly one match in ${code(parent.table.name)}, and nothing reads that table.`,
    withheld: say`The join to ${code(parent.table.name)} was not removed`,
  }),
};
