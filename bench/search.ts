/** How long the search takes to find and shrink a counterexample, over several seeds. */
import { findCounterexample } from '../engine/index.ts';
import { PAIRS } from '../engine/testing/pairs.ts';
import { median } from './measure.ts';

const SEEDS = [1, 2, 3];
const TIME_MS = 2000;
const TARGET_MS = 100;

const measured = PAIRS.filter(({ rows }) => rows !== undefined).map(
  ({ id, schema, left, right }) => {
    const runs = SEEDS.map((seed) => {
      const start = performance.now();
      const { found, databases } = findCounterexample(schema, left, right, {
        timeMs: TIME_MS,
        seed,
      });
      return { found, databases, time: performance.now() - start };
    });
    return {
      pair: id,
      found: runs.filter(({ found }) => found).length,
      databases: median(runs.map(({ databases }) => databases)),
      ms: Math.round(median(runs.map(({ time }) => time))),
    };
  },
);

const found = measured.reduce((sum, pair) => sum + pair.found, 0);
const overall = median(measured.map(({ ms }) => ms));
console.table(measured);
console.log(
  `Found in ${found} of ${measured.length * SEEDS.length} runs. The median is ${overall} ms, and the target ${TARGET_MS} ms.`,
);
