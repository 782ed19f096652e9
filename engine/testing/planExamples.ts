import { readFileSync } from 'node:fs';

/** EXPLAIN output of a real engine, from engine/import/plans/examples. */
export function planExample(name: string): string {
  return readFileSync(new URL(`../import/plans/examples/${name}.txt`, import.meta.url), 'utf8');
}
