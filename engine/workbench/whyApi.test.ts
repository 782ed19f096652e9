import { expect, it } from 'vitest';
import { plainText } from '../base/wording.ts';
import { createPlayground } from './playground.ts';
import { createWhyApi } from './whyApi.ts';

const playground = createPlayground();
const why = createWhyApi(playground);
const scenario = {
  setup: "CREATE TABLE t (a text); INSERT INTO t VALUES ('x')",
  query: 'SELECT a FROM t WHERE a = $1',
  options: {},
};

it('does not pass a run that never started for one without rows', () => {
  const node = playground.trial(scenario)!.written.root.id;
  expect(() => why.nodeRows(scenario, { step: 'all', side: 'before', node })).toThrow(/no value/);
  const { stories } = why.explain(scenario, { kind: 'input', table: 't', row: 0 })!;
  expect(plainText(stories[0].summary)).toContain('its rows are not known');
});
