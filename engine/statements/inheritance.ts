/** Making a table a partition or an heir, and ending that. */
import { SqlError, type Span } from '../base/error.ts';
import type { StoredColumn, Constraint } from '../catalog/definition.ts';
import { ancestorsOf, positionsIn } from '../catalog/family.ts';
import type { Table } from '../catalog/table.ts';
import type { PartitionBound } from '../sql/alterSyntax.ts';

function refuse(message: string, span: Span): never {
  throw new SqlError('bind', message, span);
}

/** An heir has its parent's column, but not its identity. */
export function inheritedColumn(column: StoredColumn, isPartition: boolean): StoredColumn {
  const inherited = { ...column, unknown: undefined, inherited: true };
  return column.identity && !isPartition
    ? { ...inherited, identity: undefined, counter: undefined }
    : inherited;
}

/** The parent's constraint as it binds the child, if it does. Only partitions get its keys. */
function inheritedConstraint(
  constraint: Constraint,
  parent: Table,
  child: Table,
): Constraint | undefined {
  if (constraint.kind === 'check') return constraint.noInherit ? undefined : constraint;
  if (!parent.definition.partitionKey) {
    return constraint.kind === 'skipped' && constraint.what === 'check' ? constraint : undefined;
  }
  if (!('columns' in constraint)) return constraint;
  const positions = positionsIn(child, parent);
  const columns = constraint.columns.map((position) => positions[position]);
  // A dump gives each partition its primary key by a statement of its own.
  return constraint.kind === 'key'
    ? { ...constraint, columns, primary: false }
    : { ...constraint, columns };
}

export function passDown(constraint: Constraint, parent: Table, children: readonly Table[]): void {
  for (const child of children) {
    const inherited = inheritedConstraint(constraint, parent, child);
    const isThere = child.definition.constraints.some(({ name }) => name === constraint.name);
    if (!inherited || isThere) continue;
    child.addConstraint(inherited);
    passDown(inherited, child, child.definition.children);
  }
}

function checkBound(parent: Table, bound: PartitionBound | undefined, span: Span): void {
  const { partitionKey } = parent.definition;
  if (!partitionKey) {
    if (bound) refuse(`Table "${parent.name}" is not partitioned.`, span);
    return;
  }
  if (!bound) {
    refuse(`Table "${parent.name}" is partitioned, so nothing can inherit from it.`, span);
  }
  if (bound.kind !== 'range') return;
  for (const { values, rest } of [bound.from, bound.to]) {
    if (rest ? values.length < partitionKey.length : values.length === partitionKey.length) {
      continue;
    }
    refuse('A bound needs one value for each part of the partition key.', bound.span);
  }
}

/** The child must have the parent's columns already. */
export function joinFamily(child: Table, parent: Table, span: Span, bound?: PartitionBound): void {
  if (child === parent || ancestorsOf(parent).includes(child)) {
    refuse(`Table "${child.name}" cannot inherit from itself.`, span);
  }
  if (child.definition.bound || child.definition.parents.includes(parent)) {
    refuse(`Table "${child.name}" has its parent already.`, span);
  }
  checkBound(parent, bound, span);
  const positions = positionsIn(child, parent);
  parent.definition.columns.forEach(({ name, declared, notNull }, at) => {
    const own = child.definition.columns[positions[at]] as StoredColumn | undefined;
    if (own?.declared.base !== declared.base) {
      refuse(`Table "${child.name}" needs a column "${name}" of type ${declared.name}.`, span);
    }
    if (notNull) child.setColumn(positions[at], { notNull });
  });
  if (bound && child.columns.length > parent.columns.length) {
    refuse(`A partition can have only the columns of "${parent.name}".`, span);
  }
  child.redefine({ parents: [...child.definition.parents, parent], bound });
  parent.redefine({ children: [...parent.definition.children, child] });
  for (const constraint of parent.definition.constraints) passDown(constraint, parent, [child]);
}

export function leaveFamily(child: Table, left = child.definition.parents): void {
  for (const parent of left) {
    parent.redefine({ children: parent.definition.children.filter((each) => each !== child) });
  }
  const parents = child.definition.parents.filter((parent) => !left.includes(parent));
  child.redefine({ parents, bound: parents.length > 0 ? child.definition.bound : undefined });
}
