/** What the user's database may hold against a find, since the search could not obey it. */
import type { SkippedConstraint } from '../catalog/schema.ts';
import { opaqueSample } from '../types/opaqueSamples.ts';
import type { Field, Rows, Table } from './tables.ts';

export interface Caveat {
  readonly kind: SkippedConstraint['kind'] | 'opaque value' | 'generated column';
  readonly table: string;
  /** Of the constraint, or of the column. */
  readonly name: string;
  readonly message: string;
}

const hasNoKnownValue = ({ type }: Field): boolean =>
  type.isOpaque === true && opaqueSample(type, 0) === undefined;

function isConstrained({ table, position }: Field): boolean {
  return (
    [...table.uniques, ...table.checks].some(({ positions }) => positions.includes(position)) ||
    table.foreignKeys.some(({ columns }) => columns.includes(position))
  );
}

/** Whether the column's DEFAULT stands for any value but NULL, since we know of no other. */
export function takesDefault(field: Field): boolean {
  const given = field.table.schema.columns[field.position].default;
  return hasNoKnownValue(field) && given !== undefined && field.notNull && !isConstrained(field);
}

function ofConstraint(table: string, { kind, name }: SkippedConstraint): Caveat {
  const what = kind === 'partition bound' ? 'partition bounds' : `${kind} "${name}"`;
  const effect = kind === 'trigger' || kind === 'rule' ? 'refuse or change' : 'refuse';
  const message = `The search skipped the ${what} of "${table}", so your database may ${effect} these rows.`;
  return { kind, table, name, message };
}

function ofColumn(field: Field, rows: Rows): Caveat[] {
  const { name: table, schema, index } = field.table;
  const { name, generated, notNull } = schema.columns[field.position];
  if (generated) {
    if (generated !== 'opaque' || !(notNull || isConstrained(field))) return [];
    const message = `The generated column "${name}" of "${table}" could not be worked out, so these rows may break a constraint on it.`;
    return [{ kind: 'generated column', table, name, message }];
  }
  const needsValue = rows[index].some((row) => row[field.position] !== null);
  if (!needsValue || !hasNoKnownValue(field) || takesDefault(field)) return [];
  const message = `The column "${name}" of "${table}" holds a placeholder. Put a valid ${field.declared.name} in its place.`;
  return [{ kind: 'opaque value', table, name, message }];
}

export function caveatsOf(tables: readonly Table[], rows: Rows): Caveat[] {
  return tables
    .filter(({ index }) => rows[index].length > 0)
    .flatMap(({ name, schema, fields }) => [
      ...(schema.skipped ?? []).map((skipped) => ofConstraint(name, skipped)),
      ...fields.flatMap((field) => ofColumn(field, rows)),
    ]);
}
