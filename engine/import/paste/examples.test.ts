import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { tokenize } from '../../sql/lexer.ts';
import { splitScript } from './index.ts';

/** Every file in examples/ is this one reproduction, as some shell or reporter would give it. */
const SETUP = 'create table t (a int); insert into t values (1), (null);';
const QUERY = 'select a from t where a > 0';

const SAVED_AS: [string, (text: string) => string][] = [
  ['as it is', (text) => text],
  ['by Windows', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['with non-breaking spaces', (text) => text.replaceAll(' ', '\u00A0')],
  ['in colour', (text) => text.replace(/^.+$/gm, '\x1B[1;32m$&\x1B[0m')],
  ['with trailing spaces', (text) => text.replaceAll('\n', ' \n')],
];

const folder = new URL('examples/', import.meta.url);
const words = (sql: string): string => [...tokenize(sql)].map((token) => token.text).join(' ');

describe.each(readdirSync(folder))('%s', (file) => {
  it.each(SAVED_AS)('%s', (_, save) => {
    const { setup, query } = splitScript(save(readFileSync(new URL(file, folder), 'utf8')));
    expect(words(setup)).toBe(words(SETUP));
    expect(words(query).replace(/ ;$/, '')).toBe(words(QUERY));
  });
});
