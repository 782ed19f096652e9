import { ref } from '../../../plan/build.ts';
import type { PlanNode, Relation, SetOperation } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { replaceNode } from '../../../plan/traverse.ts';
import type { Guard, Rule } from '../../rule.ts';
import {
  copyText,
  firstRowsAt,
  hasRowsToCut,
  limited,
  noOffset,
  notCopied,
  orderIn,
  withOffsetAdded,
  type FirstRows,
} from './limits.ts';

type LimitedUnion = FirstRows<SetOperation>;

function limitedUnionAt(node: PlanNode): LimitedUnion[] {
  const rows = firstRowsAt(node);
  if (rows?.below.kind !== 'setOperation' || rows.below.operator !== 'union') return [];
  const { below } = rows;
  return below.inputs.some(({ root }) => hasRowsToCut(root, rows)) ? [{ ...rows, below }] : [];
}

const keepsDuplicates: Guard<LimitedUnion> = {
  id: 'keeps-duplicates',
  requires: 'it is a UNION ALL',
  protects: 'rows',
  violation: ({ below }) =>
    below.all ? undefined : say`an input's first rows may be duplicates, which UNION counts once`,
};

/** The first 10 rows of a UNION ALL are among the first 10 of its inputs. To UNION, 10 may be 1. */
export const pushLimitThroughUnion: Rule<LimitedUnion> = {
  id: 'push-limit-through-union',
  title: 'LIMIT below union',
  summary: 'Copies a LIMIT, with its ORDER BY, to each input of a UNION ALL.',
  matches: limitedUnionAt,
  oncePer: ({ below }) => String(below.id),
  guards: [keepsDuplicates, noOffset],
  rewrite(match, { ids }) {
    const { limit, below, order } = match;
    const cut = (input: Relation): Relation => {
      const own = new Map(below.columns.map((column, i) => [column, ref(input.columns[i])]));
      return { ...input, root: limited(input.root, orderIn(order, own), match, ids) };
    };
    const inputs = below.inputs.map((input) =>
      hasRowsToCut(input.root, match) ? cut(input) : input,
    );
    return replaceNode(limit, below, { ...below, inputs });
  },
  account: (match) => ({
    explanation: say`Each input of the union is cut to ${copyText(match)}, since the rows that are wanted are among its first rows.`,
    withheld: notCopied(match),
  }),
};

/** The rows to be skipped may all come from one input, so each must keep them. */
export const pushOffsetLimitThroughUnion: Rule<LimitedUnion> = {
  ...pushLimitThroughUnion,
  id: 'push-offset-limit-through-union',
  title: 'LIMIT + OFFSET below union',
  summary: 'For LIMIT n OFFSET m, cuts each input of a UNION ALL to n + m rows.',
  matches: (node) => withOffsetAdded(limitedUnionAt(node)),
  guards: [keepsDuplicates],
};
