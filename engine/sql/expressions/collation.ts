import type { Cursor } from '../cursor.ts';

interface Collation {
  readonly name: string;
  /** It orders by code point, as we do. */
  readonly isBinary: boolean;
  /** Only ASCII has letters and cases under it. */
  readonly isAsciiCased: boolean;
}

export function parseCollation(p: Cursor): Collation {
  let name = p.atKind('string') ? p.take().text : p.label('a collation').text;
  while (p.accept('.')) name = p.label('a collation').text;
  const isAsciiCased = /^(?:c|posix|ucs_basic)$/i.test(name);
  const isBinary = isAsciiCased || /^(?:default|binary|c\.utf-?8|\w+_bin(?:2|ary)?)$/i.test(name);
  return { name, isBinary, isAsciiCased };
}

/** Whether it is the one by which the chosen dialect compares text anyway. */
export function isUsualCollation({ grammar }: Cursor, name: string): boolean {
  return grammar?.comparesBytes === false && name === 'utf8mb4_0900_ai_ci';
}
