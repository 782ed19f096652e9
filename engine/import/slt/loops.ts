import type { LoopVariables } from './conditions.ts';

export const LOOP_START = /^\s*(?:concurrent)?(?:loop|foreach)\s/;

const SIGNED = ['tinyint', 'smallint', 'integer', 'bigint', 'hugeint'];
const UNSIGNED = SIGNED.map((type) => `u${type}`);
const NUMERIC = [...SIGNED, ...UNSIGNED, 'float', 'double'];

/** DuckDB's shorthands for lists of types. */
const TYPE_LISTS = new Map([
  ['<signed>', SIGNED],
  ['<unsigned>', UNSIGNED],
  ['<integral>', [...SIGNED, ...UNSIGNED]],
  ['<numeric>', NUMERIC],
  ['<alltypes>', [...NUMERIC, 'bool', 'interval', 'varchar']],
]);

/** The values that `loop i 0 3` or `foreach x a b` gives its variable. */
export function* loopValues([keyword, , ...operands]: readonly string[]): Generator<string> {
  if (keyword.endsWith('loop')) {
    for (let value = Number(operands[0]); value < Number(operands[1]); value++) yield String(value);
    return;
  }
  for (const operand of operands) yield* TYPE_LISTS.get(operand) ?? [operand];
}

/** `foreach a,b 1,2` sets two variables at once. */
export function withVariables(outer: LoopVariables, names: string, value: string): LoopVariables {
  const values = names.includes(',') ? value.split(',') : [value];
  const added = names.split(',').map((name, index) => [name, values[index] ?? ''] as const);
  return new Map([...outer, ...added]);
}

export function substitute(text: string, variables: LoopVariables): string {
  if (variables.size === 0) return text;
  return text.replace(/\$?\{(\w+)\}/g, (whole, name: string) => variables.get(name) ?? whole);
}

/** The index of the `endloop` that closes the loop at `start`. */
export function findLoopEnd(lines: readonly string[], start: number): number | undefined {
  let depth = 0;
  for (let index = start; index < lines.length; index++) {
    if (LOOP_START.test(lines[index])) depth++;
    else if (lines[index].trim() === 'endloop' && --depth === 0) return index;
  }
  return undefined;
}
