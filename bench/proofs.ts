/** How long the solver takes to decide a pair, with the search off. */
import { proveEquivalent } from '../engine/index.ts';
import { PAIRS } from '../engine/testing/pairs.ts';
import { median, report } from './measure.ts';

const TARGET_MS = 500;

const beforeStart = performance.now();
await proveEquivalent('CREATE TABLE t (a integer)', 'SELECT a FROM t', 'SELECT a + 1 FROM t', {
  search: false,
});
const startMs = Math.round(performance.now() - beforeStart);

const measured: { pair: string; isEqual: boolean; verdict: string; ms: number }[] = [];
for (const { id, schema, left, right, rows } of PAIRS) {
  const start = performance.now();
  const { verdict } = await proveEquivalent(schema, left, right, { search: false });
  const ms = Math.round(performance.now() - start);
  measured.push({ pair: id, isEqual: rows === undefined, verdict, ms });
}

console.table(measured);
console.log(`Starting the solver took ${startMs} ms.`);
const equal = measured.filter(({ isEqual }) => isEqual);
for (const [name, pairs] of Object.entries({ 'equal pairs': equal, 'pairs in all': measured })) {
  report(
    `The median of ${pairs.length} ${name}`,
    median(pairs.map(({ ms }) => ms)),
    TARGET_MS,
    ' ms',
  );
}
