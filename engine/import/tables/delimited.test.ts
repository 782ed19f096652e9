import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SqlError } from '../../base/error.ts';
import { importTable } from './index.ts';

const names = (text: string): string[] => importTable(text).columns.map(({ name }) => name);

describe('files as spreadsheets save them', () => {
  it.each([
    ['commas', 'id,name,price\n1,"Bo, B",1234.50\n2,Zoë,0.5\n'],
    ['a byte-order mark and CRLF', '\uFEFFid,name,price\r\n1,"Bo, B",1234.50\r\n2,Zoë,0.5\r\n'],
    ['mixed line ends', 'id,name,price\r1,"Bo, B",1234.50\r\n2,Zoë,0.5'],
    ['semicolons and decimal commas', 'id;name;price\n1;Bo, B;1.234,50\n2;Zoë;0,5\n'],
    ['thousands commas', 'id,name,price\n1,"Bo, B","1,234.50"\n2,Zoë,0.5\n'],
    ['thousands spaces', 'id\tname\tprice\n1\tBo, B\t1\u202F234,50\n2\tZoë\t0,5\n'],
    ['a sep= line', 'sep=|\nid|name|price\n1|Bo, B|1234.50\n2|Zoë|0.5\n'],
    ['a space after each comma', 'id, name, price\n1, "Bo, B", 1234.50\n2, Zoë, 0.5\n'],
    ['quotes everywhere', '"id","name","price"\n"1","Bo, B","1234.50"\n"2","Zoë","0.5"\n'],
    ['a padded title', 'Sales;;\n;;\nid;name;price\n1;Bo, B;1234,50\n2;Zoë;0,5\n'],
    ['a bare title with a comma', 'Sales, 2024\nid;name;price\n1;Bo, B;1234,50\n2;Zoë;0,5\n'],
    ['export details', 'By:,Ada,\nOn:,Monday,\n,,\nid,name,price\n1,"Bo, B",1234.50\n2,Zoë,0.5\n'],
    ['blank rows', 'id,name,price\n\n1,"Bo, B",1234.50\n,,\n  \n2,Zoë,0.5\n,,\n\n'],
    ['empty margins', ',id,name,price,\n,1,"Bo, B",1234.50,\n,2,Zoë,0.5,\n'],
    ['a total', 'id,name,price\n1,"Bo, B",1234.50\n2,Zoë,0.5\nTotal,,1235\n'],
    ['a note below', 'id;name;price\n1;Bo, B;1234,50\n2;Zoë;0,5\n;;\nSource: our shop;;\n'],
    ['a code fence', '```csv\nid,name,price\n1,"Bo, B",1234.50\n2,Zoë,0.5\n```\n'],
    ["psql's unaligned output", 'id|name|price\n1|Bo, B|1234.50\n2|Zoë|0.5\n(2 rows)\n'],
  ])('reads %s', (_, text) => {
    const { columns, rows } = importTable(text);
    expect(columns.map(({ name, type }) => `${name} ${type}`)).toEqual([
      'id integer',
      'name text',
      'price numeric',
    ]);
    expect(rows).toEqual([
      ['1', 'Bo, B', '1234.50'],
      ['2', 'Zoë', '0.5'],
    ]);
  });

  it.each([
    ['UTF-16 with a mark', Buffer.from('\uFEFFa\tb\né€\t1\n', 'utf16le')],
    ['big-endian UTF-16', Buffer.from('\uFEFFa\tb\né€\t1\n', 'utf16le').swap16()],
    ['Windows-1252', Buffer.from('a;b\n\xE9\x80;1\n', 'latin1')],
  ])('decodes %s', (_, bytes) => {
    expect(importTable(bytes).rows).toEqual([['é€', '1']]);
  });

  it('tells of each thing that it leaves out or guesses', () => {
    expect(importTable('Sales\n\na,b\n1,2\n3\n4,5\nTotal,7\n').warnings).toEqual([
      'Line 7 says “Total”, so it may be a total and not data. The last row: left out.',
      'Left out line 1 above the table: “Sales”.',
      'There are too few values in line 5. The last cells were left empty.',
    ]);
  });

  it('leaves out a blank row that COPY cannot have written', () => {
    expect(importTable('a\tb\n1\t\\N\n2\t\n\t\n').rows).toEqual([
      ['1', null],
      ['2', ''],
    ]);
  });

  it('names blank and repeated columns apart', () => {
    expect(names(',a,A,a_2,__proto__\n1,2,3,4,5\n')).toEqual([
      'column1',
      'a',
      'A_3',
      'a_2',
      '__proto__',
    ]);
  });

  it.each([
    'Al,Paris\nBo,Rome',
    'Al\nBo\n',
    'Al,Paris\n',
    'al,paris\nbo,rome\n',
    'Al,true\nBo,false\n',
    'Al,N/A\nBo,5\nCy,6\n',
    'Al,1,x\nBo,2,3\n',
    'Al,$5\nBo,$6\n',
  ])('says that the first row of %j may be data', (text) => {
    expect(importTable(text).warnings[0]).toContain('may hold column names or the first row');
  });

  it.each(['name,city\nAl,Paris\n', 'Name,Age\nAl,5\n', 'A|B\nx|y\n(1 row)\n'])(
    'has no doubt about the names in %j',
    (text) => expect(importTable(text).warnings).toEqual([]),
  );

  it('keeps a first row of data, but takes years as names', () => {
    expect(importTable('1,Ada\n2,Bo\n').rows).toHaveLength(2);
    expect(names('city,2023,2024\nOslo,5,6\n')).toEqual(['city', '2023', '2024']);
  });

  it('keeps a header that has blank names above rows of words', () => {
    expect(importTable('a,b,\nx,y,z\nu,v,w\n').rows).toHaveLength(2);
  });

  it('reads one column whose values have commas', () => {
    expect(importTable('price\n1,5\n2,25\n').rows).toEqual([['1.5'], ['2.25']]);
    expect(importTable('name\nLee, Ada\nNg, Bo\nOz, Cy\n').rows).toEqual([
      ['Lee, Ada'],
      ['Ng, Bo'],
      ['Oz, Cy'],
    ]);
  });

  it('takes quotes as text where a shell printed them', () => {
    expect(importTable('a\tb\n"x" y\t1\n5" nail\t2\n').rows).toEqual([
      ['"x" y', '1'],
      ['5" nail', '2'],
    ]);
    expect(importTable('a\tb\n"x"\t1\n').rows).toEqual([['"x"', '1']]);
    expect(importTable('a\tb\n"x\ny"\t1\n').rows).toEqual([['x\ny', '1']]);
  });

  it("reads a shell's escapes but not a Windows path", () => {
    expect(importTable('a\tb\nx\\ny\t1\n').rows).toEqual([['x\ny', '1']]);
    expect(importTable('a\tb\nC:\\temp\\new\t1\n').rows).toEqual([['C:\\temp\\new', '1']]);
  });
});

describe('bad input', () => {
  it.each([
    ['a,b\n1,2\n3,4,5\n', /^Line 3 has 3 values/, '3,4,5'],
    ['a,b\r\n"x\r\ny",1\r\n"open,2\r\n', /^Line 4 has a quoted value/, '"open,2'],
    ['a,b\n1,x\0\n', /^Line 2 holds a NUL/, '1,x\0'],
    ['a|b\n1|2\n(3 rows)\n', /^Line 3 gives the row count as 3/, '(3 rows)'],
    ['CREATE TABLE t (a int);', /^Line 1 is SQL/, 'CREATE TABLE t (a int);'],
    ['[{"a": 1}]', /^Line 1 is JSON/, '[{"a": 1}]'],
    [' \n', /empty/, ''],
  ])('refuses %j', (text, message, line) => {
    expect(() => importTable(text)).toThrow(message);
    const start = text.indexOf(line);
    expect(() => importTable(text)).toThrow(
      expect.objectContaining({ span: { start, end: start + line.length } }),
    );
  });

  it.each([
    ['a workbook', Buffer.from('PK\x03\x04\x14\0\x06\0'), /workbook as CSV/],
    ['UTF-16 without a mark', Buffer.from('a,b\n1,2\n', 'utf16le'), /byte-order mark/],
  ])('says what to do with %s', (_, bytes, advice) => {
    expect(() => importTable(bytes)).toThrow(advice);
  });

  it('keeps to UTF-8 where the file itself holds a replacement character', () => {
    expect(importTable(Buffer.from('a,b\né,\uFFFD\n')).rows).toEqual([['é', '\uFFFD']]);
  });

  it('gives a rectangular table or an SqlError for any text', () => {
    const piece = fc.constantFrom(
      ...'a 1 , ; " | + -- \\N NULL 1,5 1/2/2020 ─ │ ┌─ ─┐ +--+ ```'.split(' '),
      ' ',
      '\t',
      '\n',
      '\n',
      '(1 row)',
    );
    const holds = (pieces: string[]): boolean => {
      try {
        const { columns, rows } = importTable(pieces.join(''));
        return columns.length > 0 && rows.every((row) => row.length === columns.length);
      } catch (error) {
        return error instanceof SqlError;
      }
    };
    fc.assert(fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), holds), {
      seed: 3,
      numRuns: 500,
    });
  });
});

describe('what COPY writes', () => {
  const piece = fc.constantFrom(
    'a',
    'é',
    ' ',
    ',',
    ';',
    '"',
    '|',
    '\t',
    '\n',
    '\\',
    'N',
    'NULL',
    'n/a',
  );
  const cell = fc.option(fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join('')));
  const tables = fc
    .array(fc.tuple(cell, cell), { maxLength: 5 })
    .map((rows) => [...rows, ['', null], ['x', 'y']]);
  const escapes = new Map([
    ['\\', '\\\\'],
    ['\t', '\\t'],
    ['\n', '\\n'],
  ]);

  it.each([
    [
      'text',
      '\t',
      (text: string | null) =>
        text?.replace(/[\\\t\n]/g, (found) => escapes.get(found) ?? '') ?? '\\N',
    ],
    [
      'CSV',
      ',',
      (text: string | null) =>
        text !== null && /[",\n]|^$/.test(text) ? `"${text.replaceAll('"', '""')}"` : (text ?? ''),
    ],
  ])('comes back exactly from its %s format', (_, delimiter, write) => {
    const comesBack = (rows: (string | null)[][]): void => {
      const lines = [['a', 'b'], ...rows].map((row) => row.map(write).join(delimiter));
      expect(importTable(`${lines.join('\n')}\n`).rows).toEqual(rows);
    };
    fc.assert(fc.property(tables, comesBack), { seed: 3, numRuns: 300 });
  });
});
