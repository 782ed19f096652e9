import { matchesAtMostOne } from '../../../facts/keys.ts';
import { opposite, pads } from '../../../plan/joins.ts';
import { listed, say } from '../../../plan/phrase.ts';
import { titleOf } from '../../../plan/printNode.ts';
import type { Guard, Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import { callText, skipsPadding } from './aggregateCalls.ts';
import { inTwoStages, splitsOf, type SplitAggregate } from './partialAggregates.ts';

/** With a group for nearly each row, the first stage is only more work. */
export const manyToOne: Guard<SplitAggregate> = {
  id: 'many-to-one',
  requires: 'the join looks up a key of the other side, which many rows are likely to share',
  protects: 'speed',
  violation: ({ join, side, keys }) =>
    keys.length === 0 || matchesAtMostOne(join.on, join[opposite(side)])
      ? undefined
      : say`no key suggests that many rows agree in ${listed(keys)}`,
};

/**
 * Rows of one side that agree in all that the join and the grouping read share their fate, so they
 * can be added up first. A padded row is made after that: `COUNT(*)` would miss it.
 */
export const preAggregateJoin: Rule<SplitAggregate> = {
  id: 'pre-aggregate-join',
  title: 'Partial aggregate below join',
  summary:
    'Aggregates one side of an inner or outer join by its join key first, and combines the partial results above the join.',
  matches: (node) =>
    node.kind === 'aggregate' && node.input.kind === 'join' ? splitsOf(node, node.input) : [],
  guards: [
    {
      id: 'aggregates-skip-padding',
      requires: 'the join does not pad that side, or no aggregate sees the padded rows',
      protects: 'rows',
      violation({ aggregate, join, side }) {
        const call = aggregate.calls.find((each) => !skipsPadding(each, join[side]));
        return call && pads(join, side)
          ? say`${callText(call)} takes padded rows into account`
          : undefined;
      },
    },
    {
      id: 'no-distinct',
      requires: 'no count or sum is DISTINCT',
      protects: 'rows',
      violation({ aggregate }) {
        const call = aggregate.calls.find(({ fn, distinct }) => distinct && !fn.ignoresDuplicates);
        return call && say`${callText(call)} would take a value once for each part that has it`;
      },
    },
    {
      id: 'no-row-from-nothing',
      requires: 'the partial aggregate has a key, and so gives no row when it has no input',
      protects: 'rows',
      violation: ({ keys, side }) =>
        keys.length === 0
          ? say`with nothing to group by, an empty ${side} side would become one row`
          : undefined,
    },
    cannotFail(({ aggregate }) => [{ ...aggregate, keys: [] }]),
    manyToOne,
  ],
  rewrite: (match, { ids }) => inTwoStages(match, ids),
  account({ join, side, keys }) {
    const by = keys.length > 0 ? say` by ${listed(keys)}` : '';
    return {
      explanation: say`The ${side} side is aggregated${by} before the join, which then meets one row for each group. The aggregate above combines the partial results.`,
      withheld: say`The ${side} side was not aggregated before the ${titleOf(join)}`,
    };
  },
};
