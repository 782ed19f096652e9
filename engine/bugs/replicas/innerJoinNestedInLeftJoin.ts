import { nestOuterJoin } from '../../optimize/rules/join/reassociateOuterJoins.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { TEAMS_PLAYERS_AND_COACHES } from '../tables.ts';

export const innerJoinNestedInLeftJoin: Bug = {
  id: 'inner-join-nested-in-left-join',
  title: 'Inner join moved inside a left join',
  engine: 'Doris',
  url: 'https://github.com/apache/doris/pull/37762',
  report: '#37762',
  kind: 'join-reordering',
  evidence: 'stated',
  story:
    'The rule that reassociates outer joins also took an inner join that followed a left join, and moved it into the padded side. The fix names that rewrite and shows no rows. In the model, the rows that the inner join should drop come back padded.',
  example: {
    setup: TEAMS_PLAYERS_AND_COACHES,
    query: `SELECT t.team, c.coach
FROM teams t
LEFT JOIN players p ON p.team = t.team
JOIN coaches c ON c.coach = p.coach`,
  },
  guards: [dropGuard(nestOuterJoin, 'second-join-outer')],
};
