import { hashKeyOf } from '../../../execute/buildSide.ts';
import { conjunctsOf, isNot } from '../../../plan/build.ts';
import { dependsOn, reads } from '../../../plan/columns.ts';
import { fingerprint } from '../../../plan/equality.ts';
import type { ColumnRef, Expr } from '../../../plan/expression.ts';
import { needsMatch, opposite, SIDES, type Side } from '../../../plan/joins.ts';
import type { Join } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { originOf } from '../origins.ts';
import { newFilter } from '../shapes.ts';

interface Match {
  readonly join: Join;
  readonly side: Side;
  readonly conjunct: Expr;
  readonly key: ColumnRef;
  readonly rejectsNull: boolean;
}

/** A NULL key matches nothing under `=`, but under IS NOT DISTINCT FROM it matches another NULL. */
export const inferNotNullKeys: Rule<Match> = {
  id: 'infer-not-null-keys',
  title: 'Infer IS NOT NULL',
  summary:
    'Drops rows with a NULL join key before an inner or semi join, where they could not match.',
  housekeeping: true,
  oncePer: ({ key, conjunct }) => `${key.column.id} ${fingerprint(conjunct)}`,
  matches(join, context) {
    if (join.kind !== 'join' || !needsMatch(join) || dependsOn(join.right, join.left)) {
      return [];
    }
    return conjunctsOf(join.on).flatMap((conjunct) =>
      SIDES.flatMap((side) => {
        const { build: key, probe, rejectsNull = false } = hashKeyOf(conjunct, join[side]) ?? {};
        if (key?.kind !== 'column' || !probe || !reads(probe, join[opposite(side)])) {
          return [];
        }
        const isStored = originOf(key.column, join[side]).node.kind === 'scan';
        return isStored && context.nullability(join, key).nullable
          ? [{ join, side, conjunct, key, rejectsNull }]
          : [];
      }),
    );
  },
  guards: [
    {
      id: 'condition-rejects-null',
      requires: 'the join condition cannot be TRUE for a NULL key',
      protects: 'rows',
      violation: ({ conjunct, rejectsNull }) =>
        rejectsNull ? undefined : say`${conjunct} is TRUE for two NULLs`,
    },
  ],
  rewrite: ({ join, side, key }, { ids }) => ({
    ...join,
    [side]: newFilter(join[side], [isNot(key, null)], ids),
  }),
  account: ({ conjunct, key }) => ({
    explanation: say`A row whose ${key} is NULL never meets ${conjunct}, so it is dropped before the join.`,
    withheld: say`Rows with a NULL ${key} were not dropped before the join`,
    span: conjunct.span,
    focus: key.column,
  }),
};
