import { conjunctsOf, TRUE } from '../../../plan/build.ts';
import { code, listed, say } from '../../../plan/phrase.ts';
import { printCall } from '../../../plan/printNode.ts';
import type { Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';
import { newFilter } from '../shapes.ts';
import { countIn } from './countRepair.ts';
import {
  correlatedAggregateAt,
  groupedByTies,
  rejoined,
  type CorrelatedAggregate,
} from './lateral.ts';

/** An outer row with no group is padded with NULL, which is what SUM and MAX give over no rows. */
export const decorrelateAggregate: Rule<CorrelatedAggregate> = {
  id: 'decorrelate-aggregate',
  title: 'Decorrelate aggregate',
  summary:
    'Computes a correlated aggregate for all outer rows at once, grouped by the correlation, and joins the groups back.',
  matches: correlatedAggregateAt,
  guards: [
    {
      id: 'null-on-empty',
      requires: 'every aggregate is NULL over no rows',
      protects: 'rows',
      violation({ aggregate }) {
        const count = countIn(aggregate);
        return (
          count && say`${code(printCall(count))} is 0 over no rows, where the join would give NULL`
        );
      },
    },
    cannotFail(({ aggregate }) => [aggregate]),
  ],
  rewrite(match, { ids }) {
    const { join, aggregate } = match;
    const { grouped, lookups } = groupedByTies(match, ids);
    if (aggregate.keys.length > 0 || join.kind !== 'join') return rejoined(join, grouped, lookups);
    if (join.type !== 'inner') return rejoined({ ...join, type: 'left' }, grouped, lookups);
    return newFilter(
      rejoined({ ...join, type: 'left', on: TRUE }, grouped, lookups),
      conjunctsOf(join.on),
      ids,
    );
  },
  account: ({ aggregate, ties }) => ({
    explanation: say`The aggregate is computed once, grouped by ${listed(ties.map(({ build }) => build))}, and each outer row looks its group up.`,
    withheld: say`The aggregate did not become a plain grouped join`,
    focus: aggregate.calls.at(0)?.column,
  }),
};
