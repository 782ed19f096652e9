import { describe, expect, it } from 'vitest';
import type { Cell } from '../../types/type.ts';
import { importTable } from './index.ts';
import type { ImportChoices } from './model.ts';
import { Reading } from './reading.ts';
import { readTable } from './readTable.ts';

/** A file with a column `v` of these values. */
function fileOf(values: readonly string[], delimiter = '\t'): string {
  return ['id', ...values.keys()]
    .map((id, index) => `${id}${delimiter}${['v', ...values][index]}\n`)
    .join('');
}

function read(
  values: readonly string[],
  choices?: ImportChoices,
  delimiter?: string,
): { type: string; cells: Cell[]; doubts: string[] } {
  const reading = new Reading(choices);
  const { columns, rows } = readTable(fileOf(values, delimiter), reading);
  const doubts = reading.questions.filter(({ doubt }) => doubt).map(({ id }) => id);
  return { type: columns[1].type, cells: rows.map((row) => row[1]), doubts };
}

const answering = (id: string, answer: string): ImportChoices => ({
  answers: new Map([[id, answer]]),
});

describe('types', () => {
  it.each([
    ['integer', ['-2147483648', ' 7 '], ['-2147483648', '7']],
    ['bigint', ['2147483648'], ['2147483648']],
    ['numeric', ['9223372036854775808', '1'], ['9223372036854775808', '1']],
    ['numeric', ['12.50', '−3', '1,23,456.5'], ['12.50', '-3', '123456.5']],
    ['double precision', ['1.0e+20', 'NaN', '-inf'], ['1e+20', 'NaN', '-Infinity']],
    ['boolean', ['TRUE', 'false', 't'], ['t', 'f', 't']],
    ['date', ['31.01.2024', '1.2.2024'], ['2024-01-31', '2024-02-01']],
    ['date', ['1/31/24', '2/1/99'], ['2024-01-31', '1999-02-01']],
    [
      'date',
      ['29-Feb-24', 'March 1, 2024', '2024/3/2'],
      ['2024-02-29', '2024-03-01', '2024-03-02'],
    ],
    [
      'timestamp',
      ['2024-01-02T03:04:05.500', '2024-01-02'],
      ['2024-01-02 03:04:05.5', '2024-01-02 00:00:00'],
    ],
    [
      'timestamp',
      ['1/31/2024 12:05 AM', '1/31/2024 1:05 PM'],
      ['2024-01-31 00:05:00', '2024-01-31 13:05:00'],
    ],
  ])('guesses %s for %j', (type, values, cells) => {
    expect(read(values)).toEqual({ type, cells, doubts: [] });
  });

  it.each([
    [['00501', '10001']],
    [['+4930123456']],
    [['12E3', '7']],
    [['F', 'T']],
    [['Nan']],
    [['1.2.10']],
    [['2023-02-29']],
    [['13/01/2024', '01/13/2024']],
    [['2024-01-02 03:04:05+02']],
    [['None', 'NA', '-', 'x']],
  ])('keeps %j as text', (values) => {
    expect(read(values)).toEqual({ type: 'text', cells: values, doubts: [] });
  });

  it('names the value that keeps a column of numbers from being one', () => {
    expect(importTable(fileOf(['1', '#DIV/0!', '3'])).warnings).toEqual([
      'Column “v” stays text, since “#DIV/0!” in line 3 is not a number like the others.',
    ]);
  });

  it.each([
    ['numeric', ['$1,234.50', '(3.25)', '4-', '007'], ['1234.50', '-3.25', '-4', '7']],
    ['integer', ['12.0'], ['12']],
    ['boolean', ['yes', '0', ''], ['t', 'f', null]],
    ['date', ['45351'], ['2024-02-29']],
    ['text', ['1,5', 'TRUE'], ['1,5', 'TRUE']],
  ] as const)('reads values as %s when told to', (type, values, cells) => {
    expect(read(values, { types: new Map([[1, type]]) })).toMatchObject({ type, cells });
  });

  it.each([
    ['integer', '1.5'],
    ['integer', '3000000000'],
    ['date', '2024-01-02 03:04'],
    ['boolean', 'maybe'],
  ] as const)('refuses to squeeze a value into %s', (type, value) => {
    const message = `Line 3 has “${value}” in column “v”, which does not fit the type ${type}.`;
    expect(() => read(['', value], { types: new Map([[1, type]]) })).toThrow(message);
  });
});

describe('what the text leaves open', () => {
  it('asks whether the day or the month comes first', () => {
    expect(read(['01/02/2024'])).toEqual({ type: 'date', cells: ['2024-02-01'], doubts: ['date'] });
    expect(read(['01/02/2024'], answering('date', 'second')).cells).toEqual(['2024-01-02']);
  });

  it('guesses the order from another column', () => {
    expect(importTable('a,b\n01/02/2024,01/31/2024\n').rows).toEqual([
      ['2024-01-02', '2024-01-31'],
    ]);
  });

  it('asks whether 1.234 is a thousand and more', () => {
    expect(read(['1.234'], {}, ';')).toEqual({
      type: 'integer',
      cells: ['1234'],
      doubts: ['number'],
    });
    expect(read(['1.234'], answering('number', 'first'), ';').cells).toEqual(['1.234']);
    expect(read(['1.234'], {}, ',')).toEqual({ type: 'numeric', cells: ['1.234'], doubts: [] });
    expect(read(['"1,234"'], {}, ',')).toEqual({
      type: 'integer',
      cells: ['1234'],
      doubts: ['number'],
    });
  });

  it('asks about blanks and the word NULL in text', () => {
    const values = ['', 'NULL', 'x'];
    expect(read(values)).toMatchObject({
      cells: [null, 'NULL', 'x'],
      doubts: ['null:', 'null:NULL'],
    });
    expect(read(values, answering('null:', 'text')).cells).toEqual(['', 'NULL', 'x']);
    expect(read(values, answering('null:NULL', 'null')).cells).toEqual([null, null, 'x']);
  });

  it('learns how NULL is written from a column of numbers', () => {
    expect(importTable('n\ts\nNULL\tNULL\n1\t\n').rows).toEqual([
      [null, null],
      ['1', ''],
    ]);
  });

  it('has nothing to ask where quotes tell empty text from NULL', () => {
    expect(read(['', '""', 'NULL'], {}, ',')).toMatchObject({
      cells: [null, '', 'NULL'],
      doubts: [],
    });
  });

  it('keeps spaces around text unless told not to', () => {
    expect(read([' a '])).toMatchObject({ cells: [' a '], doubts: ['spaces'] });
    expect(read([' a '], answering('spaces', 'trim')).cells).toEqual(['a']);
  });
});
