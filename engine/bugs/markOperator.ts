/** What the models of faulty semi join operators share. */
import type { Rule, RuleContext } from '../optimize/rule.ts';
import { conjunctsOf } from '../plan/build.ts';
import { isEquality } from '../plan/expression.ts';
import type { MarkJoin, Probed } from '../plan/node.ts';
import { say } from '../plan/phrase.ts';
import type { Truth } from '../types/type.ts';

interface MarkOperator {
  readonly id: string;
  readonly title: string;
  /** Written on the node. */
  readonly label: string;
  /** Completes "an operator that ...". */
  readonly fault: string;
  /** Which of the semi joins that come from an IN it takes over. */
  takes(join: MarkJoin, context: RuleContext): boolean;
  readonly mark: (probed: Probed) => Truth;
}

export function keyCountOf({ comparison }: MarkJoin): number {
  return conjunctsOf(comparison).length;
}

function comesFromIn(join: MarkJoin): boolean {
  const keys = conjunctsOf(join.comparison);
  return keys.length > 0 && keys.every(isEquality);
}

/** The step that hands a semi join to a faulty operator. */
export function markOperator(operator: MarkOperator): Rule<MarkJoin> {
  const { id, title, label, fault, mark } = operator;
  return {
    id,
    title,
    summary: `Runs a semi join on an operator that ${fault}.`,
    matches: (node, context) =>
      node.kind === 'markJoin' &&
      !node.replica &&
      comesFromIn(node) &&
      operator.takes(node, context)
        ? [node]
        : [],
    guards: [],
    rewrite: (join) => ({ ...join, replica: { label, mark } }),
    account: (join) => ({
      explanation: say`The semi join on ${join.comparison} now runs on an operator that ${fault}.`,
      focus: join.mark,
    }),
  };
}
