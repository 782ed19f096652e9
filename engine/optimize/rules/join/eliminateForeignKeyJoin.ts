import { hashKeyOf } from '../../../execute/buildSide.ts';
import { conjunctsOf } from '../../../plan/build.ts';
import { dependsOn } from '../../../plan/columns.ts';
import type { Column, Expr } from '../../../plan/expression.ts';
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

const positionIn = (scan: Scan, column: Column): number =>
  scan.positions[scan.columns.indexOf(column)];

function matchAt(join: Join, side: Side, { plan }: RuleContext): Match[] {
  const parent = join[side];
  const kept = join[opposite(side)];
  if (parent.kind !== 'scan') return [];
  const pairs = conjunctsOf(join.on).map((conjunct) => {
    const key = hashKeyOf(conjunct, parent);
    if (!key?.rejectsNull || key.build.kind !== 'column' || key.probe.kind !== 'column') {
      return undefined;
    }
    const { node: child, column } = originOf(key.probe.column, kept);
    if (child.kind !== 'scan') return undefined;
    return {
      child,
      probe: key.probe,
      link: `${positionIn(child, column)} ${positionIn(parent, key.build.column)}`,
    };
  });
  const child = pairs.at(0)?.child;
  if (
    !child ||
    !pairs.every((pair) => pair !== undefined) ||
    pairs.some((pair) => pair.child !== child)
  ) {
    return [];
  }
  const written = pairs
    .map(({ link }) => link)
    .sort()
    .join();
  const isDeclared = child.table.foreignKeys.some(
    ({ table, columns, references }) =>
      table === parent.table.name &&
      columns
        .map((from, i) => `${from} ${references[i]}`)
        .sort()
        .join() === written,
  );
  return isDeclared && !isSideRead(join, side, plan)
    ? [{ join, kept, parent, foreignKey: pairs.map(({ probe }) => probe) }]
    : [];
}

/** A foreign key promises exactly one parent row, but only to a row whose key has no NULL. */
export const eliminateForeignKeyJoin: Rule<Match> = {
  id: 'eliminate-foreign-key-join',
  title: 'Eliminate foreign key join',
  summary:
    'Removes an inner join along a foreign key, when nothing reads the table that it refers to.',
  matches(node, context) {
    if (node.kind !== 'join' || node.type !== 'inner' || dependsOn(node.right, node.left)) {
      return [];
    }
    return SIDES.flatMap((side) => matchAt(node, side, context));
  },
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
