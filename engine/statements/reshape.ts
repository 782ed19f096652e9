/** Dropping, moving and renaming a column, with all that names it or counts on its position. */
import { SqlError, unlessFailing } from '../base/error.ts';
import type { Constraint } from '../catalog/definition.ts';
import type { Table } from '../catalog/table.ts';
import { referrersOf } from '../catalog/violations.ts';
import { columnsMentioned, withColumnsRenamed } from '../sql/rewrite.ts';
import type { Expression } from '../sql/syntax.ts';
import { bind } from './evaluate.ts';
import { dropRelations } from './relations.ts';
import type { Session } from './session.ts';
import { refitViews } from './viewReferences.ts';

/** Changes every expression in a table's definition, but for its defaults. */
export function mapExpressions(table: Table, change: (expression: Expression) => Expression): void {
  const { columns, partitionKey } = table.definition;
  table.redefine({
    partitionKey: partitionKey?.map(change),
    columns: columns.map((column) =>
      typeof column.generated === 'object'
        ? { ...column, generated: change(column.generated) }
        : column,
    ),
  });
  table.mapConstraints((constraint) => {
    if (constraint.kind === 'check') {
      return { ...constraint, condition: change(constraint.condition) };
    }
    if (constraint.kind !== 'uniqueIndex') return constraint;
    const { expressions, where } = constraint;
    return { ...constraint, expressions: expressions.map(change), where: where && change(where) };
  });
}

/** `order` lists the present positions of the columns that stay, in their new order. */
export function rearrange(session: Session, table: Table, order: readonly number[]): void {
  const moved = (positions: readonly number[]): number[] =>
    positions.map((at) => order.indexOf(at));
  const { columns, bucketedBy } = table.definition;
  table.redefine({
    columns: order.map((position) => columns[position]),
    bucketedBy: moved(bucketedBy).includes(-1) ? [] : moved(bucketedBy),
  });
  table.columns = order.map((position) => table.columns[position]);
  table.dropIndexes();
  table.mapConstraints((it) => ('columns' in it ? { ...it, columns: moved(it.columns) } : it));
  for (const { child, key } of referrersOf(session.catalog, table)) {
    child.mapConstraints((it) => (it === key ? { ...key, references: moved(key.references) } : it));
  }
}

function involves(constraint: Constraint, position: number, name: string): boolean {
  const isMentionedIn = (it?: Expression): boolean =>
    it !== undefined && columnsMentioned(it).has(name);
  if (constraint.kind === 'check') return isMentionedIn(constraint.condition);
  if (constraint.kind === 'uniqueIndex') {
    return [...constraint.expressions, constraint.where].some(isMentionedIn);
  }
  if (constraint.kind === 'postponed') {
    return constraint.syntax.columns.some(({ text }) => text === name);
  }
  return 'columns' in constraint && constraint.columns.includes(position);
}

/** Its constraints go with it, and under `cascade` so do the views and foreign keys that use it. */
export function dropColumn(
  session: Session,
  table: Table,
  position: number,
  cascade: boolean,
): void {
  const { catalog } = session;
  const { columns, constraints, partitionKey } = table.definition;
  const { name } = columns[position];
  const refuse = (user: string): never => {
    throw new SqlError('bind', `Column "${name}" cannot be dropped, since ${user} uses it.`);
  };
  if (partitionKey?.some((part) => columnsMentioned(part).has(name))) refuse('the partition key');
  const derived = columns.filter(
    ({ generated }) => typeof generated === 'object' && columnsMentioned(generated).has(name),
  );
  if (derived.length > 0 && !cascade) refuse(`the generated column "${derived[0].name}"`);
  for (const { child, key } of referrersOf(catalog, table)) {
    if (!key.references.includes(position)) continue;
    if (!cascade && child !== table && session.checksForeignKeys) {
      refuse(`a foreign key of "${child.name}"`);
    }
    child.dropConstraint(key);
  }
  for (const constraint of constraints) {
    if (involves(constraint, position, name)) table.dropConstraint(constraint);
  }
  rearrange(session, table, [...columns.keys()].toSpliced(position, 1));
  for (const column of derived) {
    const at = table.definition.columns.findIndex((each) => each.name === column.name);
    if (at >= 0) dropColumn(session, table, at, cascade);
  }
  const broken = (cascade ? catalog.views() : []).filter(({ reads, schema, outputs }) => {
    if (!reads.has(table.name)) return false;
    const width = unlessFailing(() => bind(session, schema.query, 'view').columns.length);
    return width !== outputs.length;
  });
  dropRelations(session, broken, true);
}

export function renameColumn(session: Session, table: Table, position: number, to: string): void {
  const { columns } = table.definition;
  const from = columns[position].name;
  if (to === from) return;
  if (columns.some(({ name }) => name === to)) {
    throw new SqlError('bind', `Table "${table.name}" cannot have two columns named "${to}".`);
  }
  table.setColumn(position, { name: to });
  mapExpressions(table, (it) => withColumnsRenamed(it, (name) => (name === from ? to : name)));
  refitViews(session, table, to, from);
}
