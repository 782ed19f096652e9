/** How long `nullscope grade` takes to mark a class, and whether its marks are right. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeHandIn, writeSetFile } from '../engine/workbench/homework/files.ts';
import type { MarkedRow } from '../engine/workbench/homework/marking.ts';
import { report } from './measure.ts';

const STUDENTS = 100;
const MOST_SECONDS = 120;

const setup = `CREATE TABLE customers (id integer PRIMARY KEY, name text NOT NULL, city text);
CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer REFERENCES customers, total integer);
INSERT INTO customers VALUES (1, 'Ada', 'Oslo'), (2, 'Bo', 'Rome'), (3, 'Cy', 'Oslo');
INSERT INTO orders VALUES (10, 1, 30), (11, 1, 20), (12, 2, 70);`;

/** Queries are the slowest kind to grade, and right ones the slowest of those. The first is the reference. */
const EXERCISES = [
  {
    right: [
      'SELECT name FROM customers c WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.id)',
      'SELECT name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.id IS NULL',
      'SELECT name FROM customers c WHERE c.id NOT IN (SELECT customer_id FROM orders WHERE customer_id IS NOT NULL)',
    ],
    wrong: 'SELECT name FROM customers c WHERE c.id NOT IN (SELECT customer_id FROM orders)',
  },
  {
    right: [
      'SELECT name, count(o.id) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.id, name',
      'SELECT name, (SELECT count(*) FROM orders o WHERE o.customer_id = c.id) FROM customers c',
    ],
    wrong:
      'SELECT name, count(o.total) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.id, name',
  },
  {
    right: [
      "SELECT name FROM customers c WHERE c.city IS DISTINCT FROM 'Oslo'",
      "SELECT name FROM customers c WHERE c.city <> 'Oslo' OR c.city IS NULL",
      "SELECT name FROM customers c WHERE coalesce(c.city, '') <> 'Oslo'",
    ],
    wrong: "SELECT name FROM customers c WHERE c.city <> 'Oslo'",
  },
  {
    right: [
      'SELECT id FROM orders o ORDER BY o.total DESC NULLS LAST, o.id LIMIT 2',
      'SELECT id FROM orders o ORDER BY o.total IS NULL, o.total DESC, o.id LIMIT 2',
    ],
    wrong: 'SELECT id FROM orders o ORDER BY o.total DESC NULLS LAST LIMIT 2',
  },
  {
    right: [
      'SELECT city, coalesce(sum(total), 0) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY city',
      'SELECT city, sum(coalesce(total, 0)) FROM orders o RIGHT JOIN customers c ON o.customer_id = c.id GROUP BY city',
    ],
    wrong:
      'SELECT city, sum(total) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY city',
  },
];

const set = {
  title: 'Benchmark',
  exercises: EXERCISES.map(({ right }, at) => ({ task: `Task ${at}`, setup, answer: right[0] })),
};

const isRight = (student: number, at: number): boolean => (student + at) % 4 > 0;

/** Each student has aliases of their own, so that no two answers are the same text. */
function queryOf(student: number, at: number): string {
  const { right, wrong } = EXERCISES[at];
  const query = isRight(student, at) ? right[student % right.length] : wrong;
  return query.replaceAll(/\b[co]\b/g, (alias) => `${alias}${student}`);
}

function timeMarking(args: readonly string[]): void {
  const start = performance.now();
  const command = ['dist/cli/main.js', 'grade', '--json', ...args];
  const output = execFileSync(process.execPath, command, { encoding: 'utf8', maxBuffer: 1e8 });
  const seconds = (performance.now() - start) / 1000;

  const { solver, handIns } = JSON.parse(output) as {
    solver: boolean;
    handIns: Required<MarkedRow>[];
  };
  const mistakes = handIns.flatMap(({ marks }, student) =>
    marks.filter(({ grade }, at) => grade.kind !== (isRight(student, at) ? 'passed' : 'broken')),
  );
  const work = `${STUDENTS} hand-ins of ${EXERCISES.length} queries ${solver ? 'with' : 'without'} the solver`;
  report(`marking ${work}`, seconds, MOST_SECONDS, ' s');
  report('wrong marks among them', mistakes.length, 0, '');
}

const folder = mkdtempSync(join(tmpdir(), 'nullscope-grading-'));
try {
  const setFile = join(folder, 'set.json');
  writeFileSync(setFile, writeSetFile(set));
  const files = Array.from({ length: STUDENTS }, (_, student) => {
    const attempts = EXERCISES.map((_, at) => ({ query: queryOf(student, at) }));
    const file = join(folder, `${student}.hand-in.json`);
    writeFileSync(file, writeHandIn(set, `Student ${student}`, attempts, new Date()));
    return file;
  });

  for (const flags of [[], ['--no-solver']]) timeMarking([...flags, setFile, ...files]);
} finally {
  rmSync(folder, { recursive: true });
}
