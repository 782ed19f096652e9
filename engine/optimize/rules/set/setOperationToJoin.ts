import { plainText } from '../../../base/wording.ts';
import { claim } from '../../../facts/fact.ts';
import type { SetOperation } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { asJoin, joinableAt, joinTitleOf, joinTypeOf, matchingOf } from './setJoins.ts';

/**
 * To INTERSECT and EXCEPT two NULLs are the same, and to `=` they are not. That shows only where
 * both sides can have a NULL in the same column.
 */
export const setOperationToJoin: Rule<SetOperation> = {
  id: 'set-operation-to-join',
  title: 'INTERSECT, EXCEPT → join',
  summary: 'Turns INTERSECT into a semi join and EXCEPT into an anti join on =, under a DISTINCT.',
  matches: joinableAt,
  guards: [
    {
      id: 'nulls-never-meet',
      requires: 'each column is never NULL on at least one side',
      protects: 'rows',
      violation({ inputs, columns }, context) {
        for (const position of columns.keys()) {
          const [left, right] = inputs.map((input) => {
            const column = input.columns[position];
            const fact = context.outputNullability(input.root, column);
            return fact.nullable ? claim(column, fact) : undefined;
          });
          if (!left || !right) continue;
          const isSameName = plainText(left) === plainText(right);
          return isSameName ? say`${left} on both sides` : say`${left} and ${right}`;
        }
        return undefined;
      },
    },
  ],
  rewrite: (node, { ids }) => asJoin(node, '=', ids),
  account: (node) => ({
    title: joinTitleOf(node),
    explanation: say`${node.operator.toUpperCase()} becomes a DISTINCT over the ${joinTypeOf(node)} join on ${matchingOf(node, '=')}, since two NULLs never meet.`,
    withheld: say`${node.operator.toUpperCase()} did not become a join on plain equality`,
    focus: node.inputs[0].columns.at(0),
  }),
};
