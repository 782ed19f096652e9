/** In ClickHouse, a name that both sides of a single join have means the left side's column. */
import { findByName } from '../sql/names.ts';
import type { Expression, Name } from '../sql/syntax.ts';
import { syntaxParts } from '../sql/walk.ts';
import type { Env, Named, Scope } from './context.ts';

/** Table engines and spellings of types that only ClickHouse has. */
const ENGINE = /\bengine\s*=?\s*(?:\w*mergetree|(?:tiny|stripe)?log)\b/i;
const TYPE = /\b(?:UInt\d+\b|Int(?:16|32|64)\b|Nullable\(|LowCardinality\()/;

export function showsClickHouse(script: string): boolean {
  return ENGINE.test(script) || TYPE.test(script);
}

/** `ON k = k` cannot mean the left side twice. */
function comparesWithItself(on: Expression, { text }: Name): boolean {
  const isIt = (side: Expression): boolean => side.kind === 'name' && side.parts[0].text === text;
  return syntaxParts(on).some((part) => {
    const isTest = part.kind === 'comparison' || part.kind === 'distinctFrom';
    return isTest && isIt(part.left) && isIt(part.right);
  });
}

export function columnOfLeftSide(name: Name, { source, on }: Scope, env: Env): Named | undefined {
  const sides = source?.tables.map(({ columns }) => findByName(columns, name)) ?? [];
  if (sides.length !== 2 || sides.some((matches) => matches.length !== 1)) return undefined;
  if (env.dialect.name || !env.binder.schema.isClickHouse?.()) return undefined;
  if (on && comparesWithItself(on, name)) return undefined;
  env.binder.note(name.span, 'name-as-left', name.text);
  return sides[0][0];
}
