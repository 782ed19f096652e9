import { keysOf, type Key } from '../../../facts/keys.ts';
import { ref } from '../../../plan/build.ts';
import type { Distinct } from '../../../plan/node.ts';
import { listed, say, type Phrase } from '../../../plan/phrase.ts';
import type { Rule, RuleContext } from '../../rule.ts';
import { firstNullable } from '../guards.ts';

interface Match {
  readonly distinct: Distinct;
  readonly key: Key;
}

function repeatableNull({ distinct, key }: Match, context: RuleContext): Phrase | undefined {
  const columns = key.nullsRepeat ? key.columns.map((column) => ref(column)) : [];
  const nullable = firstNullable(distinct, columns, context);
  return nullable && say`${nullable}, and UNIQUE allows any number of NULLs`;
}

/** Rows that differ in a key are distinct already. But to DISTINCT, the NULLs of a UNIQUE column are equal. */
export const dropDistinct: Rule<Match> = {
  id: 'drop-distinct',
  title: 'Drop DISTINCT',
  summary: 'Removes a DISTINCT whose columns include a key of its input.',
  matches(distinct, context) {
    if (distinct.kind !== 'distinct') return [];
    const matches = keysOf(distinct.input)
      .filter(({ columns }) => columns.every((column) => distinct.keys.includes(column)))
      .map((key) => ({ distinct, key }));
    const safe = matches.find((match) => !repeatableNull(match, context));
    return safe ? [safe] : matches.slice(0, 1);
  },
  guards: [
    {
      id: 'key-never-null',
      requires: 'the key cannot hold the same NULL twice',
      protects: 'rows',
      violation: repeatableNull,
    },
  ],
  rewrite: ({ distinct }) => distinct.input,
  account: ({ key: { columns } }) => ({
    explanation:
      columns.length === 0
        ? say`DISTINCT goes, since there is at most one row.`
        : say`DISTINCT goes, since its rows already differ in ${listed(columns)}.`,
    withheld: say`DISTINCT was not removed`,
    focus: columns.at(0),
  }),
};
