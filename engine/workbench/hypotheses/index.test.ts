import { describe, expect, it } from 'vitest';
import { plainText } from '../../base/wording.ts';
import { BUGS } from '../../bugs/index.ts';
import type { Scenario } from '../../database/report.ts';
import { readPaste } from '../../import/paste/index.ts';
import { GUARD_EXAMPLES } from '../../optimize/examples.ts';
import type { Cell } from '../../types/type.ts';
import type { Observed } from '../links/linkSchema.ts';
import { createPlayground } from '../playground.ts';
import { judgePrinted } from '../printedResult.ts';
import { createInquirer } from './index.ts';
import type { HypothesisReport } from './model.ts';

const playground = createPlayground();
const inquire = createInquirer();

const SETUP = `CREATE TABLE l (k int, s text); CREATE TABLE r (k int, v int);
INSERT INTO l VALUES (1, 'one'), (2, NULL), (3, ''), (NULL, 'none');
INSERT INTO r VALUES (1, 10), (2, NULL);`;

const UNPRICED = 'SELECT l.k FROM l LEFT JOIN r ON r.k = l.k WHERE r.v IS DISTINCT FROM 10';

const on = (query: string): Scenario => ({ setup: SETUP, query, options: {} });

function concluded(scenario: Scenario, observed: Observed): HypothesisReport {
  for (;;) {
    const report = inquire({ scenario, observed });
    if (report.stage === 'done') return report;
  }
}

const waysOf = ({ hypotheses }: HypothesisReport): string[] =>
  hypotheses.flatMap(({ ways }) => ways.map((way) => way.map(({ id }) => id).join(' + ')));

const sentencesOf = ({ hypotheses }: HypothesisReport): string[] =>
  hypotheses.map(({ sentence }) => plainText(sentence));

/** Nothing, where the optimized plan gives no rows but an error, or the right ones. */
function wrongRows(scenario: Scenario): Cell[][] | undefined {
  const report = playground.report(scenario);
  const isWrong = report.verdict === 'different' && report.optimized.status === 'ok';
  return isWrong && report.original.status === 'ok' ? report.optimized.rows : undefined;
}

describe('the wrong rows of an example', () => {
  const examples = [
    ...BUGS.map(({ id, example }) => ({ id, ...example, options: { bugs: [id] } })),
    ...[...GUARD_EXAMPLES].map(([id, { setup, query }]) => ({
      id,
      setup,
      query,
      options: { disabledGuards: [id] },
    })),
  ];
  const cases = examples.flatMap(({ id, ...scenario }) => {
    const rows = wrongRows(scenario);
    return rows ? [{ id, scenario, rows }] : [];
  });

  it.each(cases)('lead back to $id', ({ id, scenario, rows }) => {
    expect(waysOf(concluded(scenario, { rows, isPrinted: true }))).toContain(id);
  });
});

it('says what the engine did, where, and which switches do it', () => {
  const { hypotheses } = concluded(on(UNPRICED), { rows: [['2']] });
  const sentence = 'Your engine behaves as if it turned this left join into an inner join.';
  const found = hypotheses.find((each) => plainText(each.sentence) === sentence);
  const span = found?.missteps[0].span;
  expect(UNPRICED.slice(span?.start, span?.end)).toContain('LEFT JOIN r');
  expect(found?.ways.flat().map(({ id }) => id)).toEqual(
    expect.arrayContaining([
      'outer-to-inner-is-distinct-from',
      'outer-join-to-inner/rejects-padding',
    ]),
  );
});

it('names every step that it takes to get the rows', () => {
  const query =
    'SELECT v * 0, k = k FROM (SELECT l.k, v FROM l, r WHERE l.k IS NULL AND v IS NULL) t';
  const report = concluded(on(query), { rows: [['0', 'true']] });
  expect(report.hypotheses.flatMap(({ ways }) => ways).every((way) => way.length === 2)).toBe(true);
  expect(waysOf(report)).toContain('self-equality-to-true + multiply-by-zero');
  expect(sentencesOf(report)[0]).toMatch(/replaced .* with TRUE, and then replaced .* with 0\.$/);
});

it('finds a second fault that applies only after the first', () => {
  const query = 'SELECT CASE WHEN v > 1 THEN TRUE ELSE FALSE END OR NOT v > 1 FROM r';
  expect(waysOf(concluded(on(query), { rows: [['true'], ['true']] }))).toContain(
    'case-true-false-to-condition + excluded-middle',
  );
});

it('finds two guards of one rule, of which neither alone changes the plan', () => {
  const scenario = on('SELECT v * 1.5 * 0 FROM r');
  const disabledGuards = ['multiply-by-zero/never-null', 'multiply-by-zero/whole-number'];
  const rows = wrongRows({ ...scenario, options: { disabledGuards } })!;
  expect(waysOf(concluded(scenario, { rows }))).toContain(disabledGuards.join(' + '));
});

it('lists no pair of which one is enough, and minds no switch that is on', () => {
  const options = { bugs: ['count-bug'], disabledRules: ['outer-join-to-inner'], optimize: false };
  const ways = waysOf(concluded({ ...on(UNPRICED), options }, { rows: [['2']] }));
  expect(ways).toContain('outer-join-to-inner/rejects-padding');
  expect(ways.filter((way) => way.includes('+') && way.includes('rejects-padding'))).toEqual([]);
});

it.each([
  ['mysql>', '1', '0'],
  ['shop=#', 't', 'f'],
  ['trino>', 'true', 'false'],
])('reads truth values as printed after %s', (prompt, yes, no) => {
  const query = 'SELECT k IN (SELECT v / 10 FROM r) AS m FROM l WHERE k < 3;';
  const print = [
    '+-------+',
    '| m     |',
    '+-------+',
    ...[yes, no].map((cell) => `| ${cell.padEnd(5)} |`),
    '+-------+',
  ];
  const { prints, engine } = readPaste([`${prompt} ${query}`, ...print].join('\n'));
  const scenario = { ...on(query), options: { dialect: engine?.dialect } };
  const [{ observed }] = judgePrinted(scenario, prints?.at(-1) ?? [], playground);
  expect(waysOf(concluded(scenario, observed))).toContain('mark-join-two-valued');
});

it.each<[string, Cell[][], string]>([
  [UNPRICED, [[null], ['3'], ['2']], 'These rows are right.'],
  ['SELECT k FROM l WHERE k < 3 ORDER BY k', [['2'], ['1.0']], 'These rows are right.'],
  ['SELECT k FROM l LIMIT 1', [['3']], 'These rows may be right.'],
  [UNPRICED, [['2', '2']], 'These rows are not of this query.'],
  [UNPRICED, [['77']], 'No rewrite that nullscope knows gives these rows.'],
  ['SELECT s FROM l WHERE k = 2', [['']], 'No rewrite that nullscope knows gives these rows.'],
  ['SELECT 1 / 0', [], 'The query as written must run first.'],
  ['SELECT FROM WHERE', [], 'The query as written must run first.'],
])('has no hypothesis for %s with %j', (query, rows, headline) => {
  expect(concluded(on(query), { rows })).toMatchObject({
    hypotheses: [],
    conclusion: { headline },
  });
});

it('takes a result as its dialect shows it for right', () => {
  const scenario: Scenario = {
    ...on('SELECT [k, NULL], k / 3, k > 1 FROM l'),
    options: { dialect: 'duckdb' },
  };
  const report = playground.report(scenario);
  const rows = report.verdict === 'same' ? report.original.rows : [];
  expect(rows).toHaveLength(4);
  expect(concluded(scenario, { rows }).conclusion?.headline).toBe('These rows are right.');
});
