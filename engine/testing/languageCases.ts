/** The hand-written queries of execute/cases. */
import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('../execute/cases/', import.meta.url);
const read = (file: string): string => readFileSync(new URL(file, FOLDER), 'utf8');

export const CASE_SETUP = read('setup.sql');
export const CASE_FILES = readdirSync(FOLDER).filter((file) => file !== 'setup.sql');

/** Each query, with the `-->` lines that follow it. */
export function casesIn(file: string): (readonly [sql: string, stated: string[]])[] {
  const found = read(file).matchAll(/^(?!--|\n)([^;]+);\n((?:--> .*\n)*)/gm);
  return [...found].map(([, sql, stated]) => [sql, stated.match(/(?<=--> ).*/g) ?? []]);
}
