import { expect, test } from 'vitest';
import { gallery } from '../bugs/index.ts';
import type { Scenario } from '../database/report.ts';
import { loadZ3 } from '../prove/loadZ3.ts';
import { createPlayground } from './playground.ts';
import { createSolverApi, type Climb, type ProofReport, type ProofRequest } from './solverApi.ts';

const api = createSolverApi(await loadZ3());
const SETUP = 'CREATE TABLE t (a integer NOT NULL, b integer);\nINSERT INTO t VALUES (1, 2);';

function proved(
  scenario: Partial<Scenario>,
  subject: ProofRequest['subject'],
  climbs: Climb[] = [],
): ProofReport {
  const whole = { setup: SETUP, query: '', options: {}, ...scenario };
  const request = { scenario: whole, subject, rows: 3, namesAssumptions: true };
  return api.prove(request, (climb) => climbs.push(climb));
}

test('a proof names its constraint, and is told before the constraints are sought', () => {
  const climbs: Climb[] = [];
  const query = 'SELECT b FROM t WHERE a = a';
  expect(proved({ query }, { other: 'SELECT b FROM t' }, climbs)).toMatchObject({
    verdict: 'proved',
    rows: Infinity,
    assumptions: [
      {
        sentence: 'Equal, given that t.a is NOT NULL.',
        without: [{ name: 't', rows: [[null, expect.anything()]] }],
      },
    ],
  });
  expect(climbs.at(-1)).toMatchObject({ trying: 'assumptions', report: { verdict: 'proved' } });
});

test('a parameter stands for any value, and a find says which it needs', () => {
  const scenario = { query: 'SELECT a FROM t WHERE b > $1', options: { parameters: { 1: '5' } } };
  expect(proved(scenario, { other: 'SELECT a FROM t WHERE b > 5' })).toMatchObject({
    verdict: 'different',
    parameters: { 1: expect.not.stringMatching(/^5$/) },
    find: { rowCount: 1, setup: expect.stringContaining('INSERT INTO t') },
  });
});

test("no gallery bug's guilty step is called equal", () => {
  const playground = createPlayground();
  for (const { id, example } of gallery) {
    const scenario = { ...example, options: { bugs: [id] } };
    const { culprit, steps } = playground.trial(scenario)!;
    const verdict = steps[culprit!].failure ? 'unknown' : 'different';
    expect([id, proved(scenario, { step: culprit! }).verdict]).toEqual([id, verdict]);
  }
});

test('bad SQL is unknown, with the reason', () => {
  expect(proved({ query: 'SELECT z FROM t' }, { other: 'SELECT a FROM t' })).toMatchObject({
    verdict: 'unknown',
    detail: expect.stringContaining('no column "z"'),
  });
});
