import { excludedMiddle as soundRule } from '../../optimize/rules/scalar/excludedMiddle.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { ACCOUNTS } from '../tables.ts';

export const excludedMiddle: Bug = {
  id: 'excluded-middle',
  title: 'p OR NOT p taken for TRUE',
  engine: 'sqlglot',
  url: 'https://github.com/tobymao/sqlglot/issues/6213',
  report: '#6213',
  kind: 'expression-simplification',
  evidence: 'stated',
  story:
    'The simplifier replaced a condition OR its negation by TRUE, as two-valued logic allows. For a NULL both halves are UNKNOWN, so a filter on it keeps a row that it must drop.',
  example: {
    setup: ACCOUNTS,
    query: `SELECT id
FROM accounts
WHERE verified OR NOT verified`,
  },
  guards: [dropGuard(soundRule, 'null-unseen')],
};
