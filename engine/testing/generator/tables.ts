/** Small tables with keys, foreign keys, checks and bucketing, and rows full of NULLs and repeats. */
import { cellOf, CHECKS, type Check } from './checks.ts';
import type { Dice } from './dice.ts';
import { DECLARED_TYPES, LARGEST_INT, LITERALS, RARE_KINDS, type Kind } from './kinds.ts';
import { has, type Vocabulary } from './vocabulary.ts';

export interface Field {
  readonly name: string;
  readonly kind: Kind;
  /** A stored column, so that which of two equal numbers it holds is not left open. */
  readonly stored?: boolean;
  /** The table whose `id` it refers to. */
  readonly parent?: string;
  /** What gives it its kind, where its own type cannot be compared. */
  readonly cast?: string;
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
  readonly script: (isOurs: boolean) => string;
}

export interface Tables {
  readonly named: readonly Named[];
  readonly setup: string;
  /** The same without what the real engine lacks, such as bucketing. */
  readonly engineSetup: string;
}

const OTHER_FIELDS: readonly Field[] = [
  { name: 's', kind: 'text' },
  { name: 'f', kind: 'boolean' },
  { name: 'n', kind: 'numeric' },
  { name: 'd', kind: 'date' },
  { name: 'x', kind: 'float8' },
];

/** Other types for a column of that kind, most of them with modifiers. */
const VARIANTS: Partial<Record<Kind, string>> = {
  int: 'bigint',
  numeric: 'numeric(4, 2)',
  text: 'varchar(2)',
};

export function anyKind(dice: Dice, { dialect }: Vocabulary): Kind {
  return dice.oneOf<Kind>(
    [62, () => 'int'],
    [26, () => dice.pick(OTHER_FIELDS).kind],
    [dialect ? 0 : 12, () => dice.pick(RARE_KINDS)],
  );
}

/** Its name is the table's own, so that a NATURAL JOIN never compares two of them. */
function rareField(dice: Dice, table: string): StoredField {
  const kind = dice.pick(RARE_KINDS);
  const field = { name: `rare_${table}`, kind, stored: true, notNull: dice.chance(0.25) };
  const values = LITERALS[kind];
  if (kind === 'jsonb' && dice.chance(0.5)) {
    const texts = values.map((value) => value.replace('::jsonb', ''));
    return { ...field, type: 'json', cast: '::jsonb', values: texts };
  }
  return { ...field, type: kind === 'bpchar' ? 'char(3)' : kind, values };
}

/** The domain `given` forbids NULL by itself. */
function domainField(dice: Dice): StoredField {
  const type = dice.pick(['small', 'given']);
  const notNull = type === 'given';
  return { name: 'b', kind: 'int', stored: true, type, notNull, values: LITERALS.int };
}

function fieldsOf(
  dice: Dice,
  table: string,
  parents: readonly Table[],
  { dialect }: Vocabulary,
): StoredField[] {
  const plain = ({ name, kind }: Field): StoredField => ({
    name,
    kind,
    stored: true,
    type: dice.maybe(kind === 'int' ? 0.06 : 0.3, () => VARIANTS[kind]) ?? kind,
    notNull: dice.chance(0.25),
    values: kind === 'int' && dice.chance(0.04) ? [...LITERALS.int, LARGEST_INT] : LITERALS[kind],
  });
  const [id, a, b] = ['id', 'a', 'b'].map((name) => plain({ name, kind: 'int' }));
  const parent = dice.maybe(parents.length > 0 ? 0.6 : 0, () => dice.pick(parents));
  return [
    { ...id, values: ['1', '2', '3', '0', '4', '5'] },
    parent ? { ...a, parent: parent.name, values: parent.ids, notNull: dice.chance(0.4) } : a,
    dice.maybe(dialect ? 0 : 0.15, () => domainField(dice)) ?? b,
    ...OTHER_FIELDS.flatMap((field, i) => dice.maybe(0.8 / (i + 1), () => plain(field)) ?? []),
    ...dice.several(0, 1, dialect ? 0 : 0.6, () => rareField(dice, table)),
  ];
}

/** A row that would break a constraint is left out. */
function rowsOf(
  dice: Dice,
  fields: readonly StoredField[],
  keys: readonly number[][],
  checks: readonly Check[],
): string[][] {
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
    .filter(([, a, b]) => checks.every(({ passes }) => passes(cellOf(a), cellOf(b))))
    .filter((row, i, all) => !all.slice(0, i).some((earlier) => clash(row, earlier)));
}

function tableOf(
  dice: Dice,
  name: string,
  parents: readonly Table[],
  vocabulary: Vocabulary,
): Table {
  const key = dice.pick(['', 'PRIMARY KEY', 'PRIMARY KEY', 'UNIQUE']);
  const [id, ...others] = fieldsOf(dice, name, parents, vocabulary);
  const fields = [{ ...id, notNull: id.notNull || key === 'PRIMARY KEY' }, ...others];
  const unique = dice.maybe(0.25, () => dice.pick([[2], [1], [1, 2]]));
  const checks = dice.several(0, 2, 0.2, () =>
    dice.pick(CHECKS.filter(({ sql }) => has(vocabulary, sql))),
  );
  const rows = rowsOf(dice, fields, [...(key ? [[0]] : []), ...(unique ? [unique] : [])], checks);
  const bucket = dice.maybe(0.5, () => dice.pick(['a', 'a', 'a', 'b', 'id']));
  const parts = (isOurs: boolean): string[] => [
    ...fields.map(({ name: column, type, notNull, parent }) =>
      [
        column,
        type,
        notNull && type !== 'given' && 'NOT NULL',
        parent && (isOurs || has(vocabulary, 'REFERENCES')) && `REFERENCES ${parent} (id)`,
      ]
        .filter(Boolean)
        .join(' '),
    ),
    ...(key ? [`${key} (id)`] : []),
    ...(unique ? [`UNIQUE (${unique.map((at) => fields[at].name).join(', ')})`] : []),
    ...checks.map(({ sql }) => `CHECK (${sql})`),
  ];
  const bucketing = has(vocabulary, 'ARRAY')
    ? ` WITH (bucketed_by = ARRAY['${bucket}'], bucket_count = 4)`
    : ` CLUSTERED BY (${bucket}) INTO 4 BUCKETS`;
  const options = bucket ? bucketing : '';
  const values = rows.map((row) => `(${row.join(', ')})`).join(', ');
  const insert = values && `INSERT INTO ${name} VALUES ${values};\n`;
  return {
    name,
    fields,
    hasKey: key !== '',
    ids: rows.map(([value]) => value).filter((value) => value !== 'NULL'),
    script: (isOurs) =>
      `CREATE TABLE ${name} (${parts(isOurs).join(', ')})${isOurs ? options : ''};\n${insert}`,
  };
}

/** A view goes on meaning the columns that it meant when it was made. `$` is its table. */
const CHANGES_AFTER_VIEW = [
  'ALTER TABLE $ ADD later int DEFAULT 1;',
  'ALTER TABLE $ RENAME b TO swapped; ALTER TABLE $ ADD b int; ALTER TABLE $ DROP b; ALTER TABLE $ RENAME swapped TO b;',
  'ALTER TABLE $ RENAME TO moved; CREATE TABLE $ AS SELECT * FROM moved; DROP TABLE $; ALTER TABLE moved RENAME TO $;',
];

function viewOf(
  dice: Dice,
  { name, fields }: Table,
  vocabulary: Vocabulary,
): Named & { script: string } {
  const where = dice.pick(['', ' WHERE b IS NOT NULL', ' WHERE a > 0']);
  const changes = has(vocabulary, 'ALTER')
    ? dice.pick(CHANGES_AFTER_VIEW).replaceAll('$', name)
    : '';
  return {
    name: 'shown',
    fields,
    script: `CREATE VIEW shown AS SELECT * FROM ${name}${where};\n${changes}\n`,
  };
}

export function generateTables(dice: Dice, vocabulary: Vocabulary): Tables {
  const tables: Table[] = [];
  for (const name of ['t', 'u', 'v']) {
    const parents = tables.filter(({ hasKey }) => hasKey);
    tables.push(dice.oneOf([1, () => tableOf(dice, name, parents, vocabulary)]));
  }
  const view = dice.maybe(0.25, () => viewOf(dice, dice.pick(tables), vocabulary));
  const script = (isOurs: boolean): string =>
    (vocabulary.dialect ? '' : DECLARED_TYPES) +
    tables.map((table) => table.script(isOurs)).join('') +
    (view?.script ?? '');
  return {
    named: view ? [...tables, view] : tables,
    setup: script(true),
    engineSetup: script(false),
  };
}
