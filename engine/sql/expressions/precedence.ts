import type { Cursor } from '../cursor.ts';

/** How tightly each operator binds, in PostgreSQL's order. XOR sits where MySQL has it. */
export const POWER = {
  or: 1,
  xor: 2,
  and: 3,
  /** `&&`, which is MySQL's AND and PostgreSQL's overlap. */
  ampersands: 3.5,
  not: 4,
  is: 5,
  comparison: 6,
  /** BETWEEN, IN and LIKE. */
  membership: 7,
  other: 8,
  sum: 9,
  product: 10,
  exponent: 11,
  collate: 12,
  sign: 13,
  cast: 14,
} as const;

/** The power of the infix operator that comes next. NOT IN has that of IN. */
export function powerOf(p: Cursor, usual: number): number {
  if (!p.grammar) return usual;
  return p.grammar.powers.get(p.at('not') ? p.peek().key : p.token.key) ?? usual;
}
