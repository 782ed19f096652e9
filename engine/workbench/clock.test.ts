import { afterEach, expect, it, vi } from 'vitest';
import { compareQueries } from './comparison.ts';
import { createPlayground } from './playground.ts';

const setup = `CREATE TABLE t (id integer, day date DEFAULT current_date);
  INSERT INTO t (id) VALUES (1);`;
const query = 'SELECT day FROM t WHERE day = current_date';

afterEach(() => vi.useRealTimers());

it('runs the setup again for another clock, and only then', () => {
  const playground = createPlayground();
  const { now } = playground.report({ setup, query: 'SELECT 1', options: {} });
  expect(playground.loadSetup(setup, now)).toBe(playground.loadSetup(setup));
  const report = playground.report({ setup, query, options: { now: '2020-02-29 12:00' } });
  expect(report).toHaveProperty('original.rows', [['2020-02-29']]);
});

it.each([setup, ''])(
  'gives a scenario without a clock the real time, not the last one’s',
  (sql) => {
    const playground = createPlayground();
    const scenario = { setup: sql, query: 'SELECT now()' };
    playground.report({ ...scenario, options: { now: '2020-02-29 12:00' } });
    vi.setSystemTime('2031-01-02T03:04:05Z');
    expect(playground.report({ ...scenario, options: {} }).now).toBe('2031-01-02 03:04:05+00');
  },
);

it('compares two queries under one clock and one set of values', () => {
  const { report } = compareQueries(createPlayground().loadSetup, {
    setup,
    left: query,
    right: 'SELECT day FROM t WHERE day = :day',
    parameters: { day: '2020-02-29' },
    now: '2020-02-29 12:00',
  });
  expect(report).toMatchObject({
    verdict: 'same',
    left: { rows: [['2020-02-29']] },
    parameters: [{ name: 'day', type: 'date' }],
    now: '2020-02-29 12:00:00+00',
  });
});
