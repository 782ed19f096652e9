import { hasAtLeastOneRow } from '../../../facts/keys.ts';
import { conjunctsOf, FALSE } from '../../../plan/build.ts';
import { outputsOf } from '../../../plan/columns.ts';
import { isLiteral, type Expr } from '../../../plan/expression.ts';
import type { Ids } from '../../../plan/ids.ts';
import { isJoin, needsMatch, padsBoth, preserves, type AnyJoin } from '../../../plan/joins.ts';
import type { PlanNode } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { titleOf } from '../../../plan/printNode.ts';
import type { Rule } from '../../rule.ts';
import { extended, paddedWithNulls } from '../shapes.ts';

interface Match {
  readonly node: PlanNode;
  /** Completes "The Filter ...". */
  readonly consequence: string;
  /** What is left, if anything is. */
  readonly remainder?: (ids: Ids) => PlanNode;
}

type Finding = Omit<Match, 'node'> | undefined;

const isEmpty = (node: PlanNode): boolean => node.kind === 'values' && node.rows.length === 0;

const isNeverTrue = (condition: Expr): boolean =>
  conjunctsOf(condition).some(
    (conjunct) => isLiteral(conjunct, false) || isLiteral(conjunct, null),
  );

const NO_INPUT = { consequence: 'has no rows to work on, so it gives none' };

function inJoin(join: AnyJoin): Finding {
  const { left, right } = join;
  if (isEmpty(left)) {
    if (!preserves(join, 'right')) return NO_INPUT;
    return {
      consequence: 'has no left rows, so it pads every right row',
      remainder: (ids) => paddedWithNulls(right, left, ids),
    };
  }
  if (!isEmpty(right) && (!isNeverTrue(join.on) || padsBoth(join))) return undefined;
  const consequence = (result: string): string => `can find no match, so it ${result}`;
  if (join.kind === 'markJoin') {
    const marks = [{ column: join.mark, expr: FALSE }];
    return {
      consequence: consequence('marks every row FALSE'),
      remainder: (ids) => extended(left, left, marks, join.span, ids),
    };
  }
  if (needsMatch(join)) return { consequence: consequence('gives no rows') };
  if (join.type === 'anti') {
    return { consequence: consequence('keeps every row'), remainder: () => left };
  }
  const [kept, absent] = preserves(join, 'left') ? [left, right] : [right, left];
  return {
    consequence: consequence('pads every row'),
    remainder: (ids) => paddedWithNulls(kept, absent, ids),
  };
}

function findingAt(node: PlanNode): Finding {
  if (isJoin(node)) return inJoin(node);
  if (node.kind === 'filter' && isNeverTrue(node.condition)) {
    return { consequence: 'is never TRUE, so it gives no rows' };
  }
  if (node.kind === 'limit' && node.count && isLiteral(node.count, 0)) {
    return { consequence: 'keeps no rows' };
  }
  if (node.kind === 'recursive') return isEmpty(node.anchor.root) ? NO_INPUT : undefined;
  if (node.kind !== 'setOperation') {
    return 'input' in node && isEmpty(node.input) ? NO_INPUT : undefined;
  }
  const inputs = node.inputs.filter(({ root }) => !isEmpty(root));
  if (inputs.length === node.inputs.length) return undefined;
  if (node.operator === 'except') return isEmpty(node.inputs[0].root) ? NO_INPUT : undefined;
  if (node.operator === 'intersect' || inputs.length === 0) return NO_INPUT;
  return { consequence: 'drops an input that has no rows', remainder: () => ({ ...node, inputs }) };
}

/** `SELECT count(*)` over no rows is one row holding 0, so emptiness stops at such an aggregate. */
export const propagateEmpty: Rule<Match> = {
  id: 'propagate-empty',
  title: 'Empty relation',
  summary:
    'Replaces what can give no rows by an empty relation, and simplifies the operators above it.',
  repeats: true,
  matches(node) {
    const finding = findingAt(node);
    return finding ? [{ ...finding, node }] : [];
  },
  replaces: ({ node }) => node,
  guards: [
    {
      id: 'no-row-from-nothing',
      requires: 'the operator gives no row when it has no input',
      protects: 'rows',
      violation: ({ node }) =>
        node.kind === 'aggregate' && hasAtLeastOneRow(node)
          ? say`an aggregate of all rows gives one row even when there are none`
          : undefined,
    },
  ],
  rewrite: ({ node, remainder }, { ids }) =>
    remainder?.(ids) ?? {
      kind: 'values',
      id: ids.node(),
      span: node.span,
      columns: outputsOf(node),
      rows: [],
    },
  account: ({ node, consequence }) => ({
    explanation: say`The ${titleOf(node)} ${consequence}.`,
    withheld: say`The ${titleOf(node)} did not become an empty relation`,
  }),
};
