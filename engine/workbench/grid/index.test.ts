import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ASSUMED_COMMENT } from '../../base/draftLabel.ts';
import type { ImportType } from '../../import/tables/model.ts';
import { runSetup } from '../../statements/setup.ts';
import type { Cell } from '../../types/type.ts';
import { createGridApi } from './index.ts';
import type { EditResult, GridEdit, GridTable } from './model.ts';

const api = createGridApi((setup) => runSetup(setup));

function setupOf(result: EditResult): string {
  if ('error' in result) throw new Error(result.error);
  return result.setup;
}

function edit(setup: string, ...edits: GridEdit[]): string {
  return edits.reduce((text, next) => setupOf(api.editSetup(text, next)), setup);
}

function read(setup: string, page = 0): GridTable {
  const tables = api.readTables(setup, new Map([['t', page]]), 50);
  if ('error' in tables) throw new Error(tables.error);
  return tables[tables.length - 1];
}

const set = (row: number, column: number, value: Cell): GridEdit => ({
  kind: 'setCell',
  table: 't',
  row,
  column,
  value,
});
const remove = (row: number): GridEdit => ({ kind: 'deleteRow', table: 't', row });
const notNull = (column: number, on: boolean): GridEdit => ({
  kind: 'setNotNull',
  table: 't',
  column,
  notNull: on,
});
const retype = (column: number, type: ImportType): GridEdit => ({
  kind: 'setType',
  table: 't',
  column,
  type,
});
const ADD_COLUMN: GridEdit = { kind: 'addColumn', table: 't', name: 'c', type: 'date' };
const ADD: GridEdit = { kind: 'addRow', table: 't' };

const T = 'CREATE TABLE t (a int, b text);\n';
const COMMENTED = `${T}INSERT INTO t VALUES\n  (1, 'x'), -- first\n  (2, /* why */ 'y'),\n  (3, 'z'); -- last\n`;
const COPY = `${T}COPY t (b, a) FROM stdin;\nx\t1\n\\N\t2\n\\.\n`;
const COMPUTED = 'CREATE TABLE t AS SELECT n AS a, 0 AS b FROM generate_series(1, 2) AS s (n)';

describe('reading', () => {
  it('gives one page, and the last for a page past the end', () => {
    const setup = COMPUTED.replace('2)', '120)');
    expect(read(setup, 1)).toMatchObject({
      rowCount: 120,
      firstRow: 50,
      rows: { length: 50, 0: ['51', '0'] },
    });
    expect(read(setup, 9)).toMatchObject({ firstRow: 100, rows: { length: 20 } });
  });

  it('leaves views out, and gives the error of a broken setup', () => {
    expect(read(`${T}CREATE VIEW v AS SELECT 1;`).name).toBe('t');
    expect(api.readTables('CREATE TABLE', new Map(), 50)).toHaveProperty('error');
  });
});

describe('setting a cell', () => {
  it('changes nothing but the value', () => {
    expect(edit(COMMENTED, set(1, 1, null))).toBe(COMMENTED.replace("'y'", 'NULL'));
    expect(edit(COPY, set(0, 0, null), set(1, 1, 'a\tb'))).toBe(
      COPY.replace('x\t1\n\\N', 'x\t\\N\na\\tb'),
    );
  });

  it('leaves an expression alone when the value is the same', () => {
    const setup = `${T}INSERT INTO t VALUES (1 + 1, 'x');`;
    expect(edit(setup, set(0, 0, '2'))).toBe(setup);
  });

  it('finds a row after computed ones, and in the table that was made last', () => {
    const setup = `${T}INSERT INTO t VALUES (7, 'old');\nDROP TABLE t;\n${COMPUTED};\nINSERT INTO t VALUES (7, 8);`;
    expect(edit(setup, set(2, 1, '9'))).toBe(setup.replace('8', '9'));
  });

  it.each([
    'CREATE TABLE t (a int) AS VALUES (7), (7), (8);',
    'CREATE TABLE t AS SELECT * FROM (VALUES (7), (7), (8)) AS v (a);',
  ])('edits the rows of %s', (setup) => {
    expect(edit(setup, set(1, 0, '9'), remove(0), remove(1), ADD)).toBe(
      setup.replace('(7), (7), (8)', '(9), (NULL)'),
    );
  });

  it('keeps the type that a column took from its only value', () => {
    const table = read(edit('CREATE TABLE t AS VALUES (1);', set(0, 0, null)));
    expect(table).toMatchObject({ columns: [{ typeName: 'integer' }], rows: [[null]] });
  });

  it('adds a column that was left to its default', () => {
    const create = "CREATE TABLE t (a int, b text DEFAULT 'd', c int);\n";
    expect(edit(`${create}INSERT INTO t (a) VALUES (1), (1);`, set(1, 1, null))).toBe(
      `${create}INSERT INTO t (a, b) VALUES (1, DEFAULT), (1, NULL);`,
    );
    expect(edit(`${create}INSERT INTO t VALUES (1);`, set(0, 2, '3'))).toBe(
      `${create}INSERT INTO t VALUES (1, DEFAULT, 3);`,
    );
  });

  it('adds an UPDATE for a row that is computed or updated', () => {
    expect(edit(`${COMPUTED} -- two`, set(1, 1, null))).toBe(
      `${COMPUTED}; -- two\nUPDATE t SET b = NULL WHERE a = 2 AND b = 0;\n`,
    );
    const updated = `${T}INSERT INTO t VALUES (1, 'x'), (2, 'y');\nUPDATE t SET a = a * 10;`;
    expect(read(edit(updated, set(0, 0, '5'))).rows).toEqual([
      ['5', 'x'],
      ['20', 'y'],
    ]);
  });

  it.each([
    ['VALUES', COMMENTED],
    ['COPY', COPY],
    ['COPY with CSV', `${T}COPY t FROM stdin WITH (FORMAT csv);\n1,x\n\\.\n`],
    ['a MySQL dump', `-- MySQL dump\n${T}INSERT INTO t VALUES (1,'it\\'s');`],
  ])('keeps any text as text in %s', (_, setup) => {
    const piece = fc.constantFrom(
      "'",
      '"',
      '\\',
      '\n',
      '\r',
      '\t',
      ',',
      ');',
      '--',
      '\\.',
      '\\N',
      'NULL',
      '$&',
      'é',
    );
    const isKept = (pieces: string[]): void => {
      const edited = edit(setup, set(0, 1, pieces.join('')));
      expect(read(edited).rows[0]).toEqual(['1', pieces.join('')]);
      expect(edited).not.toContain('UPDATE');
    };
    fc.assert(fc.property(fc.array(piece, { maxLength: 4 }), isKept), { seed: 3, numRuns: 60 });
  });

  it.each([
    [`${T}INSERT INTO t VALUES (1, 'x');`, set(0, 0, '1); DROP TABLE t; --'), /integer/],
    ['CREATE TABLE t (a int NOT NULL); INSERT INTO t VALUES (1);', set(0, 0, null), /NULL/],
    [
      'CREATE TABLE t (a int UNIQUE); INSERT INTO t VALUES (1), (2);',
      set(0, 0, '2'),
      /unique|duplicate|already/i,
    ],
    ['CREATE TABLE t AS SELECT 1 AS a UNION ALL SELECT 1;', set(0, 0, '2'), /computes this row/],
    [T, set(0, 0, '2'), /no longer has a row 1/],
  ])('refuses in %s', (setup, change, reason) => {
    expect(() => edit(setup, change)).toThrow(reason);
  });
});

describe('deleting a row', () => {
  it.each([
    [0, "  -- first\n  (2, /* why */ 'y'),\n  (3, 'z'); -- last\n"],
    [1, "  (1, 'x'), -- first\n  (3, 'z'); -- last\n"],
    [2, "  (1, 'x'), -- first\n  (2, /* why */ 'y'); -- last\n"],
  ])('takes out row %i and keeps the comments around it', (row, rest) => {
    expect(edit(COMMENTED, remove(row))).toBe(`${T}INSERT INTO t VALUES\n${rest}`);
  });

  it('takes the statement out with its last row', () => {
    expect(edit(`${T}INSERT INTO t VALUES (1, 'x'), (2, 'y');\n`, remove(0), remove(0))).toBe(T);
  });

  it('takes a line out of COPY', () => {
    expect(edit(COPY, remove(1), remove(0))).toBe(`${T}COPY t (b, a) FROM stdin;\n\\.\n`);
  });

  it('does not renumber the rows after it', () => {
    const setup =
      "CREATE TABLE t (id serial PRIMARY KEY, b text); INSERT INTO t (b) VALUES ('x'), ('y');";
    expect(read(edit(setup, remove(0))).rows).toEqual([['2', 'y']]);
  });

  it('refuses to take rows of another table along', () => {
    const setup = `CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (1), (2);
      CREATE TABLE child (id int REFERENCES t ON DELETE CASCADE); INSERT INTO child VALUES (1);`;
    expect(() => edit(setup, remove(0))).toThrow(/child/);
  });
});

describe('adding a row', () => {
  it('follows the layout of the rows before it', () => {
    expect(edit(T, ADD, ADD)).toBe(`${T}INSERT INTO t VALUES (NULL, NULL), (NULL, NULL);\n`);
    const lines = `${T}INSERT INTO t VALUES\n  (1, 'x');\n`.replaceAll('\n', '\r\n');
    expect(edit(lines, ADD)).toBe(lines.replace("'x')", "'x'),\r\n  (NULL, NULL)"));
    expect(edit(COMMENTED, ADD)).toBe(`${COMMENTED}INSERT INTO t VALUES (NULL, NULL);\n`);
  });

  it.each([COPY, COPY.replace('\\.\n', ''), COMPUTED])('comes last in %j', (setup) => {
    expect(read(edit(setup, ADD)).rows).toEqual([...read(setup).rows, [null, null]]);
  });

  it.each(['bigint', 'numeric(3,1)', 'char(1)', 'date', 'timestamp', 'boolean'])(
    'finds unused values of %s',
    (type) => {
      expect(read(edit(`CREATE TABLE t (a ${type} PRIMARY KEY);`, ADD, ADD)).rowCount).toBe(2);
    },
  );

  it('meets keys, defaults and checks', () => {
    const setup = `CREATE TABLE p (id int PRIMARY KEY); INSERT INTO p VALUES (7), (8);
      CREATE TABLE t (id int PRIMARY KEY, p int NOT NULL REFERENCES p, code text NOT NULL UNIQUE,
        day date NOT NULL DEFAULT '2024-02-29', n int NOT NULL CHECK (n > 0));`;
    expect(read(edit(setup, ADD, ADD)).rows).toEqual([
      ['1', '7', '1', '2024-02-29', '1'],
      ['2', '8', '2', '2024-02-29', '1'],
    ]);
  });
});

describe('NOT NULL', () => {
  it('goes into the definition, and comes out again', () => {
    const strict = edit(COMMENTED, notNull(0, true));
    expect(strict).toBe(COMMENTED.replace('a int', 'a int NOT NULL'));
    expect(edit(strict, notNull(0, false))).toBe(COMMENTED);
    expect(edit('CREATE TABLE t (a int NULL)', notNull(0, true))).toBe(
      'CREATE TABLE t (a int NOT NULL)',
    );
  });

  it('is an ALTER TABLE where there is no definition', () => {
    const strict = edit(`${COMPUTED};\n`, notNull(0, true));
    expect(strict).toBe(`${COMPUTED};\nALTER TABLE t ALTER COLUMN a SET NOT NULL;\n`);
    expect(edit(strict, notNull(0, false))).toBe(`${COMPUTED};\n`);
  });

  it('is refused over a NULL, and cannot leave a primary key', () => {
    const message = 'Row 2 holds a NULL in "b", so the column cannot become NOT NULL.';
    expect(() => edit(COPY, notNull(1, true))).toThrow(message);
    expect(() => runSetup(`${COPY}ALTER TABLE t ALTER b SET NOT NULL`)).toThrow(message);
    expect(() => edit('CREATE TABLE t (a int PRIMARY KEY)', notNull(0, false))).toThrow(
      /primary key/,
    );
  });
});

describe('a typed value', () => {
  const typed = async (csv: string, value: string, ...first: GridEdit[]): Promise<Cell> => {
    const setup = setupOf(await api.addImport('', 't', `a;b\n${csv}\n`, {}));
    const typing: GridEdit = {
      kind: 'setCell',
      table: 't',
      row: 0,
      column: 1,
      value,
      isTyped: true,
    };
    return read(edit(setup, ...first, typing)).rows[0][1];
  };

  it.each([
    ['1;31.01.2024', '01.02.2024', '2024-02-01'],
    ['1;31.01.2024', '01.02.24', '2024-02-01'],
    ['1;31.01.2024', '2024-01-02', '2024-01-02'],
    ['1;1/31/2024', '1/2/2024', '2024-01-02'],
    ['1;31.01.2024 10:00', '01.02.2024, 9:30 pm', '2024-02-01 21:30:00'],
    ['31.01.2024;2024-01-01', '01.02.2024', '2024-02-01'],
    ['1;2024-01-01', '13.02.2024', '2024-02-13'],
    ['1;12,50', '3,50', '3.50'],
    ['1;12,50', '3.50', '3.50'],
    ['1;12,50', '1,234', '1.234'],
    ['1;12,50', '1.234,5', '1234.5'],
    ['1;1.234.567', '1.234', '1234'],
    ['1;1,234.5', '1,234', '1234'],
    ['1;0.5', '1.234', '1.234'],
    ['1;x', '3,50', '3,50'],
  ])('beside %s, %s is %s', async (csv, value, expected) => {
    expect(await typed(csv, value)).toBe(expected);
  });

  it.each([
    ['1;2024-01-01', '01.02.2024', 'may be 2024-02-01 or 2024-01-02'],
    ['1;31.01.2024', '02/13/2024', 'is not a date when read day first'],
    ['1;0.5', '1,234', 'may be 1234 or 1.234'],
    ['1;12,50', '1.234', 'may be 1.234 or 1234'],
  ])('beside %s, %s is refused', async (csv, value, reason) => {
    await expect(typed(csv, value)).rejects.toThrow(reason);
  });

  it('is read the same way after the definition has changed', async () => {
    const edits = [notNull(1, true), notNull(1, false), ADD_COLUMN, retype(1, 'timestamp')];
    expect(await typed('1/31/2024;31.01.2024', '01.02.2024', ...edits)).toBe('2024-02-01 00:00:00');
  });
});

describe('adding a column', () => {
  it('goes into the definition and the rows', () => {
    const wider = 'CREATE TABLE t (a int, b text, c date);\n';
    expect(edit(COMMENTED, ADD_COLUMN)).toBe(
      COMMENTED.replace(T, wider).replaceAll("')", "', NULL)"),
    );
    expect(edit(`${T}COPY t FROM stdin;\n1\tx\n\\.\n`, ADD_COLUMN)).toBe(
      `${wider}COPY t FROM stdin;\n1\tx\t\\N\n\\.\n`,
    );
    expect(edit('CREATE TABLE t (\n  a int -- why\n);', ADD_COLUMN)).toBe(
      'CREATE TABLE t (\n  a int, -- why\n  c date\n);',
    );
  });

  it.each([`${COMPUTED};\n`, `${T}CREATE TABLE u AS SELECT * FROM t;\n`])(
    'is an ALTER TABLE after %j',
    (setup) => expect(edit(setup, ADD_COLUMN)).toBe(`${setup}ALTER TABLE t ADD COLUMN c date;\n`),
  );

  it.each([COPY, COMPUTED])('gives cells that take a value in %j', (setup) => {
    const { rows } = read(edit(setup, ADD_COLUMN, set(1, 2, '2024-02-29')));
    expect(rows.map((row) => row[2])).toEqual([null, '2024-02-29']);
  });

  it('needs a free name', () => {
    expect(() => edit(T, ADD_COLUMN, ADD_COLUMN)).toThrow('There is already a column "c".');
  });
});

describe('changing a type', () => {
  const column = (type: string, values: string): string =>
    `CREATE TABLE t (a ${type}); INSERT INTO t VALUES ${values};`;

  it.each([
    ['int', '(1), (NULL)', 'text', "('1'), (NULL)"],
    ['varchar(9)', "('3,50'), ('1,234')", 'numeric', '(3.50), (1.234)'],
    ['text', "('01.02.2024'), ('31.01.2024')", 'date', "('2024-02-01'), ('2024-01-31')"],
    ['numeric(4,2)', '(10.00)', 'integer', '(10)'],
    ['boolean', '(TRUE)', 'integer', '(1)'],
    ['int', '(0)', 'boolean', '(FALSE)'],
  ] as const)('rewrites %s %s as %s', (from, values, to, expected) => {
    expect(edit(column(from, values), retype(0, to))).toBe(column(to, expected));
  });

  it.each([
    ['text', "('1'), ('x')", 'integer', 'Row 2 holds “x”'],
    ['text', "('')", 'integer', 'Row 1 holds empty text'],
    ['text', "('00501')", 'integer', 'Row 1 holds “00501”'],
    ['text', "('01.02.2024')", 'date', 'In row 1, “01.02.2024” may be'],
    ['numeric', '(1.5)', 'integer', 'Row 1 holds “1.5”'],
    ['bigint', '(9007199254740993)', 'double precision', 'Row 1 holds'],
    ['timestamp', "('2024-01-01 10:00')", 'date', 'Row 1 holds'],
  ] as const)('refuses to lose anything of %s %s as %s', (from, values, to, reason) => {
    expect(() => edit(column(from, values), retype(0, to))).toThrow(reason);
  });

  it.each([COPY, COMPUTED])('keeps the rows of %j', (setup) => {
    const { columns, rows } = read(edit(setup, retype(0, 'text')));
    expect([columns[0].typeName, rows]).toEqual(['text', read(setup).rows]);
  });

  it('does not break a foreign key', () => {
    const setup = 'CREATE TABLE p (a int PRIMARY KEY); CREATE TABLE t (a int REFERENCES p);';
    expect(() => edit(setup, retype(0, 'date'))).toThrow(/key/);
  });
});

describe('dropping a table', () => {
  const DROP: GridEdit = { kind: 'dropTable', table: 't' };
  const U = 'CREATE TABLE u (n int);\n';

  it('takes its statements out, and the label of a drafted one', () => {
    expect(edit(`${COPY}${U}UPDATE t SET a = 1;\n`, DROP)).toBe(U);
    expect(edit(`${ASSUMED_COMMENT}\n${T}${U}`, DROP)).toBe(U);
  });

  it('does not cost a dump its view', () => {
    const dump = `-- PostgreSQL database dump\n${T}CREATE VIEW v AS SELECT a FROM t;`;
    expect(() => edit(dump, DROP)).toThrow('The view "v" needs "t"');
  });

  it('keeps a table that was made from it', () => {
    const setup = `${COMMENTED}CREATE TABLE u AS SELECT * FROM t;\n`;
    expect(edit(setup, DROP)).toBe(`${setup}DROP TABLE t;\n`);
  });

  it.each([
    ['CREATE TABLE u (a int REFERENCES t)', 'The table "u" refers to "t".'],
    ['CREATE VIEW v AS SELECT a FROM t', 'View "v" reads "t"'],
  ])('is refused after %s', (other, reason) => {
    expect(() => edit(`CREATE TABLE t (a int PRIMARY KEY); ${other};`, DROP)).toThrow(reason);
  });
});

describe('importing', () => {
  it('adds the table as it was previewed, whatever its names and values', async () => {
    const csv = 'select,"a ""b""; --",__proto__\n-1.50,"it\'s\n\\",2024-02-29\n,"",\n';
    const { table } = await api.previewImport(csv, {});
    const added = read(setupOf(await api.addImport(COMPUTED, 'My "table"', csv, {})));
    expect(added.name).toBe('My "table"');
    expect(added.columns.map(({ name }) => name)).toEqual(['select', 'a "b"; --', '__proto__']);
    expect(added.rows).toEqual([
      ['-1.50', "it's\n\\", '2024-02-29'],
      [null, '', null],
    ]);
    expect(table).toMatchObject({ rowCount: 2, rows: added.rows });
  });

  it('never replaces a table', async () => {
    expect(await api.addImport(T, 'T', 'a\n1\n', {})).toEqual({
      error: 'There is already a table "t". Choose another name.',
    });
  });

  it('still offers the choices when the text cannot be read', async () => {
    const { table, questions } = await api.previewImport('a,b\n1,2\n3,4,5\n', {});
    expect(table).toHaveProperty('error');
    expect(questions.map(({ id }) => id)).toEqual(['delimiter', 'header']);
  });
});

describe('the rarer types and computed columns', () => {
  const setup = `CREATE TYPE mood AS ENUM ('calm', 'cross');
CREATE DOMAIN positive AS integer CHECK (VALUE > 0);
CREATE TABLE t (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  mood mood NOT NULL,
  token uuid NOT NULL UNIQUE,
  doc jsonb NOT NULL,
  tags text[] NOT NULL,
  n positive NOT NULL,
  twice integer NOT NULL GENERATED ALWAYS AS (n * 2) STORED
);`;

  it('adds rows, and leaves computed columns to the table', () => {
    const { rows } = read(edit(setup, ADD, ADD));
    expect(rows.map(([id, mood]) => [id, mood])).toEqual([
      ['1', 'calm'],
      ['2', 'calm'],
    ]);
  });

  it('edits their cells, and a generated column follows', () => {
    const edits = [
      set(0, 1, 'cross'),
      set(0, 3, 'null'),
      set(0, 4, '{"NULL",NULL}'),
      set(0, 5, '4'),
    ];
    const [, mood, , ...rest] = read(edit(setup, ADD, ...edits)).rows[0];
    expect([mood, ...rest]).toEqual(['cross', 'null', '{"NULL",NULL}', '4', '8']);
  });

  it('refuses a value that the column cannot have', () => {
    expect(() => edit(setup, ADD, set(0, 1, 'glad'))).toThrow(/glad/);
    expect(() => edit(setup, ADD, set(0, 6, '3'))).toThrow(/is generated/);
  });
});
