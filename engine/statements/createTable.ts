import { SqlError, type Span } from '../base/error.ts';
import { constraintsOf, positionOf, positionsOf } from '../catalog/definition.ts';
import { Table } from '../catalog/table.ts';
import type { ColumnDefinition, ConstraintSyntax, CreateTable } from '../sql/statementSyntax.ts';
import { TEXT, UNKNOWN_TYPE } from '../types/index.ts';
import { appendColumn, columnFrom, defineColumn, setCounter, settleGeneration } from './columns.ts';
import { nameOfCopy } from './constraintNames.ts';
import { addConstraint, normalized, setNotNull } from './constraints.ts';
import { bind, type BoundQuery } from './evaluate.ts';
import { resolveKeysTo } from './foreignKeys.ts';
import { inheritedColumn, joinFamily } from './inheritance.ts';
import { storeRows } from './insert.ts';
import { rowsFromQuery, type NewRows } from './newRows.ts';
import { claimName, dropRelations } from './relations.ts';
import type { Session } from './session.ts';
import { noteSkipped } from './skipped.ts';
import { repointViews } from './viewReferences.ts';

function copyDefinition(
  session: Session,
  table: Table,
  like: NonNullable<CreateTable['like']>,
  span: Span,
): void {
  const { definition } = session.catalog.table(like.table);
  for (const column of definition.columns) {
    const { counter } = column;
    const filling = like.defaults
      ? // A copied serial column draws on the same sequence, and AUTO_INCREMENT starts afresh.
        { counter: counter?.followsRows ? { ...counter, next: 1 } : counter }
      : { counter: undefined, default: undefined, identity: undefined };
    const generation = like.generated ? {} : { generated: undefined };
    const keepsObstacle = column.generated ? like.generated : like.defaults;
    const obstacle = keepsObstacle ? column.obstacle : undefined;
    const own = { unknown: undefined, inherited: false, obstacle };
    const copy = { ...column, ...filling, ...generation, ...own };
    appendColumn(session, table, copy, span);
  }
  for (const constraint of definition.constraints) {
    const isKey = ['key', 'uniqueIndex', 'merge'].includes(constraint.kind);
    const isCopied = constraint.kind === 'check' ? like.checks : isKey && like.keys;
    if (isCopied) {
      table.addConstraint({ ...constraint, name: nameOfCopy(session, table, constraint) });
    }
  }
  if (like.keys) table.redefine({ bucketedBy: definition.bucketedBy });
}

/** The listed columns name the query's by position, and the query names the rest. */
function defineFromQuery(
  session: Session,
  table: Table,
  { columns, span }: CreateTable,
  query: BoundQuery,
): void {
  const outputs = query.columns.map(({ name, type, declared = type }) => ({
    name,
    declared: type === UNKNOWN_TYPE ? TEXT : declared,
  }));
  const extra = columns.at(outputs.length);
  if (extra) {
    throw new SqlError('bind', 'The table lists more columns than its query has.', extra.span);
  }
  columns.forEach((column, position) => {
    const namesake = outputs.findIndex(({ name }) => name === column.name.text);
    if (column.type && namesake >= 0 && outputs[position].name !== column.name.text) {
      const message = `Dialects differ on whether "${column.name.text}" is filled by name or by position. Put the query's columns in the same order.`;
      throw new SqlError('unsupported', message, column.span);
    }
    defineColumn(session, table, column, outputs[position].declared);
  });
  for (const output of outputs.slice(columns.length)) {
    appendColumn(session, table, { ...output, notNull: false }, span);
  }
}

function inheritColumns(session: Session, table: Table, parent: Table, span: Span): void {
  for (const column of parent.definition.columns) {
    // A column that two parents have is one column. Joining the family checks its type.
    if (table.definition.columns.some(({ name }) => name === column.name)) continue;
    const isPartition = parent.definition.partitionKey !== undefined;
    appendColumn(session, table, inheritedColumn(column, isPartition), span);
  }
}

/** A column that is inherited as well keeps its place, and takes what the table says of it. */
function defineOrMerge(session: Session, table: Table, syntax: ColumnDefinition): void {
  const { columns } = table.definition;
  const inherited = columns.find((it) => it.inherited && it.name === syntax.name.text);
  if (!inherited) return defineColumn(session, table, syntax);
  const own = columnFrom(session, syntax, inherited.declared);
  table.setColumn(positionOf(table.definition, syntax.name), {
    declared: own.declared,
    notNull: own.notNull || inherited.notNull,
    inherited: false,
    ...(own.default && { default: own.default, counter: undefined }),
  });
}

function defineLayout(
  table: Table,
  { bucketedBy, mergesOn, partitionBy, span }: CreateTable,
): void {
  if (bucketedBy.length > 0) {
    table.redefine({ bucketedBy: positionsOf(table.definition, bucketedBy) });
  }
  if (mergesOn) {
    const columns = positionsOf(table.definition, mergesOn);
    table.addConstraint({ kind: 'merge', name: '', columns, span });
  }
  for (const part of partitionBy ?? []) {
    if (part.kind === 'name') positionsOf(table.definition, part.parts);
  }
  table.redefine({ partitionKey: partitionBy?.map((part) => normalized(table, part)) });
}

/** Within one CREATE TABLE, PostgreSQL makes no second key on the same columns, unless it has a name. */
function withoutRepeatedKeys(constraints: readonly ConstraintSyntax[]): ConstraintSyntax[] {
  const keys = constraints.filter((each) => each.kind === 'key');
  const identity = ({ columns, included = [], nullsDistinct }: (typeof keys)[number]): string =>
    JSON.stringify([columns.map(({ text }) => text), included.length, nullsDistinct]);
  const repeats = keys.filter(
    (key, i) =>
      !key.primary &&
      !key.name &&
      keys.some(
        (other, j) => (j < i || other.primary || other.name) && identity(other) === identity(key),
      ),
  );
  return constraints.filter((each) => !repeats.some((key) => key === each));
}

/** Only these of SQLite's primary keys are never NULL. */
function settleRowId(session: Session, table: Table, { keyForbidsNull }: CreateTable): void {
  const key = constraintsOf(table.definition, 'key').find(({ primary }) => primary)?.columns ?? [];
  const column = key.length === 1 ? table.definition.columns[key[0]] : undefined;
  if (column?.declared.name === 'integer' && !column.counter) {
    setCounter(session, table, key[0], { kind: 'row id', start: 1, step: 1 });
  }
  for (const position of keyForbidsNull ? key : []) setNotNull(table, position, true);
}

export function runCreateTable(session: Session, statement: CreateTable): void {
  const { catalog } = session;
  const { like, query, partitionOf, span } = statement;
  const claim = claimName(session, statement.name, statement.ifExists);
  if (!claim) return;
  if (like && query) {
    const message = 'CREATE TABLE with both LIKE and a query is not supported.';
    throw new SqlError('unsupported', message, span);
  }
  const table = new Table(
    catalog.identityFor(claim.place),
    session.dialect,
    catalog.constraintIndex,
  );
  const parentNames = partitionOf ? [partitionOf.parent] : statement.inherits;
  const parents = parentNames.map((name) => catalog.table(name));
  for (const parent of parents) inheritColumns(session, table, parent, span);
  if (like) copyDefinition(session, table, like, span);
  const source = query && bind(session, query, 'stored');
  if (source) defineFromQuery(session, table, statement, source);
  else for (const column of statement.columns) defineOrMerge(session, table, column);
  for (const position of table.columns.keys()) settleGeneration(session, table, position, span);
  defineLayout(table, statement);

  // The query runs first, since it may read the table that this one replaces.
  let rows: NewRows | undefined;
  const failure = session.failureOf(() => {
    if (statement.foreign) throw new SqlError('unsupported', 'Its rows are on another server.');
    if (!source || statement.withNoData) return;
    rows = rowsFromQuery({ session, table, columns: undefined, span }, source, query.span);
  });
  dropRelations(session, claim.replaced, false);
  for (const parent of parents) joinFamily(table, parent, span, partitionOf?.bound);
  catalog.add(table);
  if (statement.dropsOnCommit) session.transient.add(table);
  if (table.path) repointViews(session);
  // Keys go first, since a foreign key may refer to one that is written after it.
  const constraints = withoutRepeatedKeys(statement.constraints).toSorted(
    (a, b) => Number(b.kind === 'key') - Number(a.kind === 'key'),
  );
  for (const constraint of constraints) addConstraint(session, table, constraint);
  if (session.dialect.primaryKeys === 'row id') settleRowId(session, table, statement);
  resolveKeysTo(session, table);
  const loss = failure ?? session.failureOf(() => rows && storeRows(session, table, rows));
  if (loss) noteSkipped(session, span, loss).loseOwnRows(table);
}
