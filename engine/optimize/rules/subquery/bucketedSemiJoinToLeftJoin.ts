import { usesOf } from '../../../facts/usage.ts';
import { ifElse, is, not, passThrough, ref, UNKNOWN } from '../../../plan/build.ts';
import { definitionsOf, dependsOn, outputsOf, positionIn } from '../../../plan/columns.ts';
import { isEquality, isLiteral, type Column } from '../../../plan/expression.ts';
import type { PlanNode } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Guard, MarkRewrite, Rule } from '../../rule.ts';
import { firstNullable } from '../guards.ts';
import { extended, newJoin } from '../shapes.ts';

export interface BucketedSemiJoin extends MarkRewrite {
  readonly buildKey: Column;
}

/** Only filters, and projections that pass the key on as it is, may stand above the scan. */
function isBucketed(key: Column, node: PlanNode): boolean {
  if (node.kind === 'filter') return isBucketed(key, node.input);
  if (node.kind === 'scan') return node.table.bucketedBy.includes(positionIn(node, key));
  if (node.kind !== 'project') return false;
  const source = definitionsOf(node.outputs).get(key);
  return source?.kind === 'column' && isBucketed(source.column, node.input);
}

function bucketedSemiJoinAt(join: PlanNode): BucketedSemiJoin | undefined {
  if (join.kind !== 'markJoin' || !isLiteral(join.on, true)) return undefined;
  const { comparison, left, right } = join;
  if (!isEquality(comparison) || dependsOn(right, left)) return undefined;
  if (comparison.left.kind !== 'column' || comparison.right.kind !== 'column') return undefined;
  const probeKey = comparison.left.column;
  const buildKey = comparison.right.column;
  return isBucketed(probeKey, left) && isBucketed(buildKey, right)
    ? { join, probeKey, buildKey }
    : undefined;
}

export const markSurvives: Guard<BucketedSemiJoin> = {
  id: 'null-marks-unseen',
  requires: 'neither key can be NULL, or the mark is only tested for TRUE',
  protects: 'rows',
  violation({ join, probeKey, buildKey }, context) {
    if (usesOf(join.mark, context.plan).every((use) => use.context === 'false')) return undefined;
    const nullable = firstNullable(join, [ref(buildKey), ref(probeKey)], context);
    return (
      nullable && say`${nullable}, and the query can tell a NULL ${join.mark} from a FALSE one`
    );
  },
};

/**
 * The left join's mark is TRUE exactly when the semi join's is. But it is FALSE where a NULL build
 * key should make it NULL, and NULL for a NULL probe key where an empty build side makes it FALSE.
 */
export const bucketedSemiJoinToLeftJoin: Rule<BucketedSemiJoin> = {
  id: 'bucketed-semi-join-to-left-join',
  title: 'Semi join → left join',
  summary:
    'When both keys are bucketing columns, turns a semi join into a left join on the de-duplicated build side, which needs no shuffle.',
  matches: (node) => [bucketedSemiJoinAt(node)].filter((match) => match !== undefined),
  replaces: ({ join }) => join,
  marksAt: bucketedSemiJoinAt,
  guards: [markSurvives],
  rewrite({ join, probeKey, buildKey }, { ids }) {
    const { left, right, span, mark } = join;
    const outputs = [passThrough(buildKey)];
    const input: PlanNode =
      outputsOf(right).length === 1
        ? right
        : { kind: 'project', id: ids.node(), span, input: right, outputs };
    const keys: PlanNode = { kind: 'distinct', id: ids.node(), span, input, keys: [buildKey] };
    const found = not(is(ref(buildKey), null));
    const expr = ifElse(is(ref(probeKey), null), UNKNOWN, found);
    return extended(
      newJoin('left', left, keys, join.comparison, span, ids),
      left,
      [{ column: mark, expr }],
      span,
      ids,
    );
  },
  account: ({ join, probeKey, buildKey }) => ({
    explanation: say`${probeKey} and ${buildKey} are bucketed, so a left join can find the matches.`,
    withheld: say`The bucketed semi join did not become a left join`,
    focus: join.mark,
  }),
};
