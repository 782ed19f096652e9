/** Small tables with keys, foreign keys and bucketing, and rows full of NULLs and repeats. */
import type { Dice } from './dice.ts';

/** `int` stands for every whole number, whatever its width. */
export type Kind = 'int' | 'numeric' | 'float8' | 'text' | 'boolean' | 'date';

/** Few values, so that rows meet. The doubles add up exactly in any order. */
export const LITERALS: Record<Kind, readonly string[]> = {
  int: ['1', '2', '0', '3', '1', '2', '(-1)'],
  numeric: ['1.0', '1.00', '0.0', '2.5', '2.0', '(-0.5)'],
  float8: ['1::float8', '0::float8', '2.5::float8', '(-0.5)::float8'],
  text: ["'a'", "'b'", "''", "'ab'", "'1'", "'A'"],
  boolean: ['TRUE', 'FALSE'],
  date: ["DATE '2024-02-28'", "DATE '2024-02-29'", "DATE '2024-03-01'"],
};

export interface Field {
  readonly name: string;
  readonly kind: Kind;
  /** A stored column, so that which of two equal numbers it holds is not left open. */
  readonly stored?: boolean;
  /** The table whose `id` it refers to. */
  readonly parent?: string;
}

/** A table, a view or a CTE. */
export interface Named {
  readonly name: string;
  readonly fields: readonly Field[];
}

interface StoredField extends Field {
  readonly type: string;
  readonly notNull: boolean;
  readonly values: readonly string[];
}

interface Table extends Named {
  readonly ids: readonly string[];
  readonly hasKey: boolean;
  readonly script: (bucketing: boolean) => string;
}

export interface Tables {
  readonly named: readonly Named[];
  readonly setup: string;
  /** The same without bucketing, which PostgreSQL lacks. */
  readonly postgresSetup: string;
}

const OTHER_FIELDS: readonly Field[] = [
  { name: 's', kind: 'text' },
  { name: 'f', kind: 'boolean' },
  { name: 'n', kind: 'numeric' },
  { name: 'd', kind: 'date' },
  { name: 'x', kind: 'float8' },
];

export function anyKind(dice: Dice): Kind {
  return dice.chance(0.3) ? dice.pick(OTHER_FIELDS).kind : 'int';
}

function fieldsOf(dice: Dice, parents: readonly Table[]): StoredField[] {
  const plain = ({ name, kind }: Field): StoredField => ({
    name,
    kind,
    stored: true,
    type: kind === 'int' && dice.chance(0.06) ? 'bigint' : kind,
    notNull: dice.chance(0.25),
    values: kind === 'int' && dice.chance(0.04) ? [...LITERALS.int, '2147483647'] : LITERALS[kind],
  });
  const [id, a, b] = ['id', 'a', 'b'].map((name) => plain({ name, kind: 'int' }));
  const parent = dice.maybe(parents.length > 0 ? 0.6 : 0, () => dice.pick(parents));
  return [
    { ...id, values: ['1', '2', '3', '0', '4', '5'] },
    parent ? { ...a, parent: parent.name, values: parent.ids } : a,
    b,
    ...OTHER_FIELDS.flatMap((field, i) => dice.maybe(0.8 / (i + 1), () => plain(field)) ?? []),
  ];
}

/** A row that would break a constraint is left out. */
function rowsOf(dice: Dice, fields: readonly StoredField[], keys: readonly number[][]): string[][] {
  const nulls = dice.pick([0.25, 0.25, 0.5, 0]);
  const rows = dice.several(0, 7, dice.pick([0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.6, 0.15]), () =>
    fields.map(({ notNull, values }) =>
      dice.chance(notNull ? 0 : nulls) ? 'NULL' : (dice.pick(values) ?? 'NULL'),
    ),
  );
  const clash = (a: string[], b: string[]): boolean =>
    keys.some((key) => key.every((at) => a[at] !== 'NULL' && a[at] === b[at]));
  return rows
    .filter((row) => fields.every(({ notNull }, at) => !notNull || row[at] !== 'NULL'))
    .filter((row, i, all) => !all.slice(0, i).some((earlier) => clash(row, earlier)));
}

function tableOf(dice: Dice, name: string, parents: readonly Table[]): Table {
  const key = dice.pick(['', 'PRIMARY KEY', 'PRIMARY KEY', 'UNIQUE']);
  const [id, ...others] = fieldsOf(dice, parents);
  const fields = [{ ...id, notNull: id.notNull || key === 'PRIMARY KEY' }, ...others];
  const unique = dice.maybe(0.25, () => dice.pick([[2], [1], [1, 2]]));
  const rows = rowsOf(dice, fields, [...(key ? [[0]] : []), ...(unique ? [unique] : [])]);
  const bucket = dice.maybe(0.5, () => dice.pick(['a', 'a', 'a', 'b', 'id']));
  const parts = [
    ...fields.map(({ name: column, type, notNull, parent }) =>
      [column, type, notNull && 'NOT NULL', parent && `REFERENCES ${parent} (id)`]
        .filter(Boolean)
        .join(' '),
    ),
    ...(key ? [`${key} (id)`] : []),
    ...(unique ? [`UNIQUE (${unique.map((at) => fields[at].name).join(', ')})`] : []),
  ];
  const options = bucket ? ` WITH (bucketed_by = ARRAY['${bucket}'], bucket_count = 4)` : '';
  const values = rows.map((row) => `(${row.join(', ')})`).join(', ');
  const insert = values && `INSERT INTO ${name} VALUES ${values};\n`;
  return {
    name,
    fields,
    hasKey: key !== '',
    ids: rows.map(([value]) => value).filter((value) => value !== 'NULL'),
    script: (bucketing) =>
      `CREATE TABLE ${name} (${parts.join(', ')})${bucketing ? options : ''};\n${insert}`,
  };
}

export function generateTables(dice: Dice): Tables {
  const tables: Table[] = [];
  for (const name of ['t', 'u', 'v']) {
    const parents = tables.filter(({ hasKey }) => hasKey);
    tables.push(dice.oneOf([1, () => tableOf(dice, name, parents)]));
  }
  const script = (bucketing: boolean): string =>
    tables.map((table) => table.script(bucketing)).join('');
  return { named: tables, setup: script(true), postgresSetup: script(false) };
}
