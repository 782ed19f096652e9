import type { Cursor } from '../cursor.ts';

/** Reads a collation's name, and tells whether it orders by code point as we do. */
export function parseCollation(p: Cursor): { name: string; isBinary: boolean } {
  let name = p.atKind('string') ? p.take().text : p.label('a collation').text;
  while (p.accept('.')) name = p.label('a collation').text;
  return {
    name,
    isBinary: /^(?:c|posix|default|binary|ucs_basic|c\.utf-?8|\w+_bin(?:2|ary)?)$/i.test(name),
  };
}
