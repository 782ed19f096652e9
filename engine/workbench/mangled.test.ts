/** Whatever is typed, the library and the page give a result or an SqlError that points into it. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SqlError } from '../base/error.ts';
import { openDatabase } from '../open.ts';
import type { Scenario } from '../database/report.ts';
import { splitScript } from '../import/paste/index.ts';
import { CASE_FILES, CASE_SETUP, casesIn } from '../testing/languageCases.ts';
import { faultOf, mangled, muddled } from '../testing/mangle.ts';
import { plansAt } from './plans.ts';
import { createPlayground } from './playground.ts';

const QUERIES = CASE_FILES.flatMap(casesIn).map(([sql]) => sql);
const SCRIPTS = QUERIES.slice(0, 10).map((query) => `${CASE_SETUP}${query};`);

const database = openDatabase(CASE_SETUP);
const playground = createPlayground();

/** The page never gets an exception, so its problem is thrown here to be judged like one. */
function show(scenario: Scenario): void {
  const report = playground.report(scenario);
  plansAt(playground, scenario, 'all');
  expect(report.verdict).not.toBe('different');
  if (report.verdict !== 'error') return;
  const { kind, message, span } = report.problem;
  throw new SqlError(kind, message, span);
}

function holds(texts: fc.Arbitrary<string>, numRuns: number, reads: Read[]): void {
  const property = fc.property(texts, (text) => {
    for (const read of reads) expect(faultOf(read, text)).toBeUndefined();
  });
  fc.assert(property, { seed: 7, numRuns });
}

type Read = (text: string) => unknown;

const QUERY_READS: Read[] = [
  (query) => database.query(query),
  (query) => database.analyze(query),
  (query) => show({ setup: CASE_SETUP, query, options: {} }),
];

test('a mangled query', () => {
  holds(mangled(QUERIES), 600, QUERY_READS);
});

test('a query with its parts mixed up', () => {
  holds(muddled(QUERIES), 300, QUERY_READS);
});

test('a mangled setup', () => {
  holds(fc.oneof(mangled([CASE_SETUP]), muddled([CASE_SETUP])), 200, [
    openDatabase,
    (setup) => show({ setup, query: 'SELECT * FROM v NATURAL JOIN m', options: {} }),
  ]);
});

test('a mangled paste', () => {
  holds(mangled(SCRIPTS), 200, [
    (pasted) => playground.report({ ...splitScript(pasted), options: {} }),
  ]);
});
