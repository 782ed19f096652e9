import { innerJoinBeforeOuterJoin } from '../../optimize/rules/join/innerJoinBeforeOuterJoin.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { TEAMS_PLAYERS_AND_COACHES } from '../tables.ts';

export const innerConditionIntoLeftJoin: Bug = {
  id: 'inner-condition-into-left-join',
  title: 'Reordering puts a filter in the ON of a left join',
  engine: 'Greenplum ORCA',
  url: 'https://github.com/greenplum-db/gporca/pull/444',
  report: '#444',
  kind: 'join-reordering',
  evidence: 'stated',
  story:
    'Reordering moved a left join above an inner join. A part of the inner condition read the padded side, and was not kept apart from the ON of the left join. There it only decides who gets a match, so the rows that fail it stayed.',
  example: {
    setup: TEAMS_PLAYERS_AND_COACHES,
    query: `SELECT t.team, p.coach
FROM teams t
LEFT JOIN players p ON p.team = t.team
JOIN coaches c
  ON c.team = t.team
  AND (p.team IS NULL OR p.coach = c.coach)`,
  },
  guards: [dropGuard(innerJoinBeforeOuterJoin, 'reads-no-padding')],
};
