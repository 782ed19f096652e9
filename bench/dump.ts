/** Opening a dump beside PGlite. A dump is opened once, so each run has a process of its own. */
import { deepEqual } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { dumpOf } from './dumpText.ts';
import { median, medianTime, report, rounded } from './measure.ts';

const RUNS = 3;
const DUMP = dumpOf(500);
const QUERY = `SELECT a.name, b.name AS parent, count(c.id) AS children
  FROM t200 a LEFT JOIN t100 b ON b.id = a.parent_id LEFT JOIN t400 c ON c.parent_id = a.id
  WHERE a.id NOT IN (SELECT parent_id FROM t401)
  GROUP BY a.name, b.name`;

async function timeOurs(): Promise<number> {
  const { openDatabase } = await import('./library.ts');
  return medianTime(1, () => {
    const { columns, notes } = openDatabase(DUMP).describe(QUERY);
    const nullable = columns.filter((column) => column.nullable).map(({ name }) => name);
    deepEqual(nullable, ['parent']);
    // Any other note would tell of a table or a constraint that was not loaded.
    deepEqual(new Set(notes.map(({ code }) => code)), new Set(['skipped-syntax']));
  });
}

async function timePostgres(): Promise<number> {
  const { PGlite } = await import('@electric-sql/pglite');
  const database = await PGlite.create();
  const time = await medianTime(1, () => database.exec(DUMP));
  await database.close();
  return time;
}

function inNewProcess(engine: string): number {
  const command = [...process.execArgv, process.argv[1], engine];
  return rounded(Number(execFileSync(process.execPath, command, { encoding: 'utf8' })));
}

const engine = process.argv.at(2);
if (engine) {
  console.log(String(await (engine === 'nullscope' ? timeOurs() : timePostgres())));
} else {
  const runs = Array.from({ length: RUNS }, () => ['nullscope', 'PGlite'].map(inNewProcess));
  const [nullscope, PGlite] = [0, 1].map((side) => median(runs.map((run) => run[side])));
  console.table({ nullscope, PGlite });
  report('A dump of 500 tables beside PGlite', nullscope / PGlite, 0.25);
}
