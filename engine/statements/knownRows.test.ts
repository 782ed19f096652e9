import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { orSqlError, SqlError } from '../base/error.ts';
import type { DialectName } from '../dialects/names.ts';
import { RowRecall } from '../sql/rowRuns.ts';
import { runSetup, type Setup } from './setup.ts';

const rows = (write: (id: number) => string, between: string): string =>
  Array.from({ length: 40 }, (_, i) => write(i + 1)).join(between);

const VALUES = rows((id) => `(${id}, 'n${id}', ${id === 20 ? '1 + 1' : `${id}.5`})`, ',\n');
const CREATE = 'CREATE TABLE t (a int PRIMARY KEY, b text, c numeric(6,1) CHECK (c < 900));\n';

const SCRIPTS: [string, DialectName?][] = [
  [`${CREATE}INSERT INTO t VALUES ${VALUES};\nUPDATE t SET c = c + 1 WHERE a > 30;`],
  [`${CREATE}COPY t FROM stdin;\n${rows((id) => `${id}\tn${id}\t${id}`, '\n')}\n\\.\n`],
  [`${CREATE}COPY t FROM stdin CSV HEADER;\n${rows((id) => `${id},"n\n${id}",1`, '\n')}\n\\.\n`],
  [`CREATE TABLE t (a, b, c); INSERT INTO t VALUES ${VALUES};`],
  [`CREATE TABLE t (a int, b text, c real); INSERT INTO t VALUES ${VALUES};`, 'sqlite'],
  [`CREATE TABLE t (a boolean); INSERT INTO t VALUES ${rows((id) => `(${+(id === 9)})`, ',')};`],
  [
    `CREATE TABLE t (a int AUTO_INCREMENT PRIMARY KEY, b text, c double);
     INSERT INTO t VALUES ${VALUES}; INSERT INTO t (b) VALUES ('last');`,
    'mysql',
  ],
];

const PIECES = ['', '7', '99', '0', 'NULL', "'", '"', ',', '\n', '--', "'x'", '),(77,NULL,1'];

function outcomeOf(loaded: Setup | SqlError): unknown {
  if (loaded instanceof SqlError) return [loaded.message, loaded.span];
  const types = loaded.relations.map(
    (it) => it.kind === 'table' && it.columns.map(({ declared }) => declared.name),
  );
  return [types, [...loaded.data.values()].map(({ columns }) => columns), loaded.notes];
}

/** Runs each text with the help of the last that ran, and expects what it gives alone. */
function expectAsAlone(texts: readonly string[], dialect?: DialectName): void {
  let known: Setup | undefined;
  for (const text of texts) {
    const helped = orSqlError(() => runSetup(text, { dialect }, new RowRecall(text, known)));
    expect(outcomeOf(helped)).toEqual(outcomeOf(orSqlError(() => runSetup(text, { dialect }))));
    if (!(helped instanceof SqlError)) known = helped;
  }
}

describe('a script that is run again after an edit', () => {
  it.each(SCRIPTS)('gives what it gives alone: %#', (script, dialect) => {
    const edit = fc.tuple(fc.nat(script.length), fc.nat(3), fc.constantFrom(...PIECES));
    const property = fc.property(fc.array(fc.noBias(edit), { maxLength: 4 }), (edits) => {
      const texts = edits.map(
        ([at, cut, piece]) => script.slice(0, at) + piece + script.slice(at + cut),
      );
      expectAsAlone([script, ...texts, script], dialect);
    });
    fc.assert(property, { numRuns: 40, seed: 1 });
  });

  it.each([
    ['numeric(6,1)', 'numeric(6,0)'],
    ['c < 900', 'c < 10'],
    ['b text', 'b varchar(2)'],
    ['b text', "b text GENERATED ALWAYS AS ('x') STORED"],
    ['INTO t', 'INTO t (c, b, a)'],
    ['(39,', '(3,'],
  ])('sees %s become %s', (from, to) => {
    const [script] = SCRIPTS[0];
    expectAsAlone([script, script.replace(from, to)]);
  });

  it('fills in the NULLs of a column that has become a counter', () => {
    const script = `CREATE TABLE t (a int UNIQUE); INSERT INTO t VALUES ${rows(() => '(NULL)', ',')}`;
    expectAsAlone([script, script.replace('int', 'int AUTO_INCREMENT'), script], 'mysql');
  });

  it('takes over the values of the rows that were left alone', () => {
    const script = `CREATE TABLE t (a interval); INSERT INTO t VALUES ${rows((id) => `('${id} days')`, ',')}`;
    const edited = script.replace("'20 days'", "'1 year'");
    const first = runSetup(script, {}, new RowRecall(script));
    const second = runSetup(edited, {}, new RowRecall(edited, first));
    const [before, after] = [first, second].map(({ data }) => data.get('t')!.columns[0]);
    const readAgain = [...after.keys()].filter((row) => after[row] !== before[row]);
    expect(readAgain).toEqual([18, 19, 38, 39]);
  });
});
