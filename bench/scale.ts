/** Ten times the rows, in a process of its own so that its memory is ours alone. */
import { openDatabase } from '../engine/index.ts';
import { medianTime, report } from './measure.ts';
import { queries, setupSql } from './workloads.ts';

async function totalTime(size: number): Promise<number> {
  const database = openDatabase(setupSql(size));
  let total = 0;
  for (const sql of Object.values(queries(size)))
    total += await medianTime(7, () => database.query(sql));
  return total;
}

const small = await totalTime(100_000);
report('1,000,000 rows beside 100,000', (await totalTime(1_000_000)) / small, 15);
report('Peak memory', process.resourceUsage().maxRSS / 2 ** 20, 1, ' GB');
