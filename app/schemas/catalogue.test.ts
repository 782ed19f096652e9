import { expect, test } from 'vitest';
import { openDatabase } from '../../engine/index.ts';
import { READY_SCHEMAS } from './catalogue.ts';

const EXAMPLES = READY_SCHEMAS.flatMap(({ setup, examples }) =>
  examples.map((example) => ({ ...example, setup })),
);

test.each(EXAMPLES)('$title runs on its rows', ({ setup, query }) => {
  const { verdict, original, warnings } = openDatabase(setup).analyze(query);
  expect(verdict).toBe('same');
  // An example with no rows is there to show the trap that took them.
  expect(original.rows.length + warnings.length).toBeGreaterThan(0);
});
