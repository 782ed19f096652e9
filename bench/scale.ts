/** Ten times the rows, in a process of its own so that its memory is ours alone. */
import { openDatabase } from './library.ts';
import { medianTime, report, rounded } from './measure.ts';
import { DENSE } from './workloads/dense.ts';
import { WIDE } from './workloads/wide.ts';

const RUNS = 7;

const set = process.argv[2] === 'wide' ? WIDE : DENSE;

async function timesAt(size: number): Promise<Map<string, number>> {
  const database = openDatabase(set.setupSql(size));
  const times = new Map<string, number>();
  for (const [workload, sql] of Object.entries(set.queries(size))) {
    times.set(workload, await medianTime(RUNS, () => database.query(sql)));
  }
  return times;
}

// Without this first round, the small runs would pay for compiling and flatter the ratio.
await timesAt(100_000);
const small = await timesAt(100_000);
const large = await timesAt(1_000_000);

const rows = [...large].map(([workload, time]) => ({
  workload,
  small: rounded(small.get(workload)!),
  large: rounded(time),
  ratio: rounded(time / small.get(workload)!),
}));
console.table(rows);
const total = (times: Map<string, number>): number => [...times.values()].reduce((a, b) => a + b);
report('1,000,000 rows beside 100,000, in all', total(large) / total(small), 15);
report('The worst workload', Math.max(...rows.map(({ ratio }) => ratio)), 15);
report('Peak memory', process.resourceUsage().maxRSS / 2 ** 20, 1, ' GB');
