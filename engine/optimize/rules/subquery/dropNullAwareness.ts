import { conjunctsOf } from '../../../plan/build.ts';
import type { Expr } from '../../../plan/expression.ts';
import type { Join } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { nullAwarePart } from '../../../plan/printNode.ts';
import { operandsOf, replaceParts } from '../../../plan/traverse.ts';
import type { Rule } from '../../rule.ts';
import { firstNullable } from '../guards.ts';

export interface NullAwareKey {
  readonly join: Join;
  readonly conjunct: Expr;
  readonly comparison: Expr;
}

/** In a row value, each column that may be NULL needs its own wildcard. */
export const dropNullAwareness: Rule<NullAwareKey> = {
  id: 'drop-null-awareness',
  title: 'Null-aware key → plain key',
  summary:
    'Makes a key of a null-aware anti join an ordinary one, where its comparison cannot be UNKNOWN.',
  repeats: true,
  matches(join) {
    if (join.kind !== 'join' || join.type !== 'anti') return [];
    return conjunctsOf(join.on).flatMap((conjunct) => {
      const comparison = nullAwarePart(conjunct);
      return comparison?.kind === 'compare' ? [{ join, conjunct, comparison }] : [];
    });
  },
  guards: [
    {
      id: 'key-never-null',
      requires: 'neither side of that comparison can be NULL',
      protects: 'rows',
      violation: ({ join, comparison }, context) =>
        firstNullable(join, operandsOf(comparison).toReversed(), context),
    },
  ],
  rewrite: ({ join, conjunct, comparison }) => ({
    ...join,
    on: replaceParts(join.on, (part) => (part === conjunct ? comparison : undefined)),
  }),
  account: ({ comparison, conjunct }) => ({
    explanation: say`${comparison} now counts as a match only when it is TRUE.`,
    withheld: say`${comparison} stayed null-aware`,
    span: conjunct.span,
  }),
};
