/** The types that generated queries compute in, and a few values of each. */

/** `int` stands for every whole number, whatever its width. `mood` is an enum of the setup. */
export type Kind = CommonKind | (typeof RARE_KINDS)[number];
type CommonKind = 'int' | 'numeric' | 'float8' | 'text' | 'boolean' | 'date';

export const RARE_KINDS = [
  'timestamptz',
  'time',
  'uuid',
  'real',
  'bpchar',
  'bytea',
  'mood',
  'jsonb',
  'int[]',
] as const;

/** The enum's order is not that of its labels' text. */
export const DECLARED_TYPES = `CREATE TYPE mood AS ENUM ('sad', 'ok', 'glad');
CREATE DOMAIN small AS int CHECK (VALUE BETWEEN -1 AND 5);
CREATE DOMAIN given AS small NOT NULL;
`;

export const LARGEST_INT = '2147483647';

const typed = (type: string, texts: readonly string[]): string[] =>
  texts.map((text) => `'${text}'::${type}`);

/** Few values, so that rows meet. The floats add up exactly in any order. */
export const LITERALS: Record<Kind, readonly string[]> = {
  int: ['1', '2', '0', '3', '1', '2', '(-1)'],
  numeric: ['1.0', '1.00', '0.0', '2.5', '2.0', '(-0.5)'],
  float8: ['1::float8', '0::float8', '2.5::float8', '(-0.5)::float8'],
  text: ["'a'", "'b'", "''", "'ab'", "'1'", "'A'"],
  boolean: ['TRUE', 'FALSE'],
  date: ["DATE '2024-02-28'", "DATE '2024-02-29'", "DATE '2024-03-01'"],
  timestamptz: typed('timestamptz', [
    '2024-02-29 00:00+00',
    '2024-02-29 02:00+02',
    '2024-02-29 23:30-01',
  ]),
  time: typed('time', ['00:00', '10:30', '23:59:59.5']),
  uuid: typed('uuid', [
    '00000000-0000-0000-0000-000000000001',
    'A0000000-0000-0000-0000-00000000000B',
    'a000000000000000000000000000000b',
  ]),
  real: typed('real', ['1', '0', '2.5', '-0.5']),
  bpchar: [...typed('char(3)', ['a', 'b', 'a b', '']), "'a'::char(1)"],
  bytea: typed('bytea', ['\\x', '\\x00', '\\x61', 'a', '\\xff00']),
  mood: typed('mood', ['sad', 'ok', 'glad']),
  jsonb: typed('jsonb', ['null', '1', '1.0', '"a"', '{"k": null}', '{"k": 1}', '[1, null]']),
  'int[]': typed('int[]', ['{}', '{1}', '{1,2}', '{NULL}', '{2,NULL}']),
};

const picked = (kind: Kind): string =>
  `CASE $ WHEN 1 THEN ${LITERALS[kind][0]} WHEN 2 THEN ${LITERALS[kind][1]} END`;

/** A value of each kind, from the whole number `$`. */
export const FROM_INT: Record<Kind, string> = {
  int: '$',
  numeric: '($ * 0.5)',
  float8: '$::float8',
  text: '$::text',
  boolean: '($ > 1)',
  date: "(DATE '2024-02-28' + ($ % 3)::int)",
  timestamptz: picked('timestamptz'),
  time: picked('time'),
  uuid: picked('uuid'),
  real: '($ % 4)::real',
  bpchar: '($ % 4)::char(3)',
  bytea: picked('bytea'),
  mood: picked('mood'),
  jsonb: "jsonb_build_object('k', $)",
  'int[]': `CASE $ WHEN 1 THEN '{}' WHEN 2 THEN '{1,2}' WHEN 3 THEN '{2,NULL}'::int[] END`,
};
