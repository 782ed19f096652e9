import { unnestOuterJoin } from '../../optimize/rules/join/reassociateOuterJoins.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { TEAMS_PLAYERS_AND_COACHES } from '../tables.ts';

export const nestedInnerJoinFlattened: Bug = {
  id: 'nested-inner-join-flattened',
  title: 'Inner join taken out of a left join',
  engine: 'sqlglot',
  url: 'https://github.com/tobymao/sqlglot/issues/1898',
  report: '#1898',
  kind: 'join-reordering',
  evidence: 'stated',
  story:
    'The optimizer dropped the parentheses of a LEFT JOIN (b JOIN c), so the inner join came last. The report shows the rewritten SQL, and the model runs it: the inner join drops the rows that the left join padded.',
  example: {
    setup: TEAMS_PLAYERS_AND_COACHES,
    query: `SELECT t.team, c.coach
FROM teams t
LEFT JOIN (
  players p JOIN coaches c ON c.coach = p.coach
) ON p.team = t.team`,
  },
  guards: [dropGuard(unnestOuterJoin, 'second-join-outer')],
};
