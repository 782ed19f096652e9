import { contradiction } from '../../optimize/rules/scalar/contradiction.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { ACCOUNTS } from '../tables.ts';

export const contradictionToFalse: Bug = {
  id: 'contradiction-to-false',
  title: 'p AND NOT p taken for FALSE',
  engine: 'Calcite',
  url: 'https://github.com/apache/calcite/pull/804',
  report: '#804',
  kind: 'expression-simplification',
  evidence: 'stated',
  story:
    'A condition AND its negation was folded to FALSE, even where the condition could be NULL. That is harmless in a filter, but for a NULL the value is UNKNOWN, and a select list shows the difference.',
  example: {
    setup: ACCOUNTS,
    query: `SELECT id,
  verified AND NOT verified AS clash
FROM accounts`,
  },
  guards: [dropGuard(contradiction, 'null-unseen')],
};
