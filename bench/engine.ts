/** The workloads beside the real engines, each timed from SQL text to answer. */
import { openDatabase } from './library.ts';
import { medianTime, report, rounded } from './measure.ts';
import { PEERS, sqliteLoader, type Ask } from './peers.ts';
import { DENSE } from './workloads/dense.ts';
import { WIDE } from './workloads/wide.ts';

const SIZE = 100_000;
const RUNS = 7;

const times: Record<string, Record<string, number>> = {};
const ratios: number[] = [];

async function race(workload: string, sql: string, engines: Map<string, Ask>): Promise<void> {
  const answers = new Set<string>();
  times[workload] = {};
  for (const [name, ask] of engines) {
    const time = await medianTime(RUNS, async () => answers.add(String(await ask(sql))));
    times[workload][name] = rounded(time);
  }
  if (answers.size > 1) throw new Error(`The engines disagree on ${workload}.`);
  const [ours, ...others] = Object.values(times[workload]);
  ratios.push(ours / Math.min(...others));
}

for (const set of [DENSE, WIDE]) {
  const setup = set.setupSql(SIZE);
  const database = openDatabase(setup);
  const engines = new Map<string, Ask>([['nullscope', (sql) => database.query(sql).rows[0][0]]]);
  for (const [name, open] of Object.entries(PEERS)) {
    engines.set(name, await open(setup, set.indexes));
  }
  for (const [workload, sql] of Object.entries(set.queries(SIZE))) {
    await race(workload, sql, engines);
  }
}
console.table(times);
const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
report('The workloads beside the fastest peer, geometric mean', mean, 1.25);
report('The worst workload', Math.max(...ratios), 3);

const setup = DENSE.setupSql(SIZE);
const loadSqlite = await sqliteLoader();
const ourLoad = await medianTime(3, () => openDatabase(setup));
report(
  'Loading beside sql.js',
  ourLoad / (await medianTime(3, () => loadSqlite(setup).close())),
  1,
);

// The peers keep the process alive.
process.exit();
