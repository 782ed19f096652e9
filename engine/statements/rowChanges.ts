/** Changing and removing rows, with what foreign keys then do to the rows that refer to them. */
import type { ConstraintOf } from '../catalog/definition.ts';
import { ancestorsOf } from '../catalog/family.ts';
import { whyUnknown, type TableData } from '../catalog/schema.ts';
import { changedColumns, pickRows, rowsWhere, type Table } from '../catalog/table.ts';
import {
  checkForeignKey,
  childKeyReader,
  describeValues,
  referencedKey,
  referrersOf,
} from '../catalog/violations.ts';
import { SqlError, succeeds, type Span } from '../base/error.ts';
import type { RowEvent } from '../sql/objectSyntax.ts';
import type { Key } from '../types/keys.ts';
import type { Value } from '../types/type.ts';
import { ColumnWriter } from './columnWriter.ts';
import { checkBounds, enforcedForeignKeys, enforceOwn, isEnforcedNow } from './enforce.ts';
import { withGeneratedValues } from './generated.ts';
import { fireTriggers, isKnownEmpty, Losses } from './losses.ts';
import type { Session } from './session.ts';

/** Rows whose keys may have gone: as they were, and as they are now unless they were deleted. */
interface Departure {
  readonly parent: Table;
  readonly before: TableData;
  readonly after?: TableData;
}

/** The changes of one statement. Foreign keys are checked once, when all actions have run. */
export class RowChanges {
  private readonly session: Session;
  private readonly span: Span;
  private readonly departures: Departure[] = [];
  /** How many of the departures have had their actions run. */
  private acted = 0;

  constructor(session: Session, span: Span) {
    this.session = session;
    this.span = span;
  }

  delete(table: Table, rows: readonly number[]): void {
    if (!this.begins(table, 'delete', rows)) return;
    this.departures.push({ parent: table, before: pickRows(table, rows) });
    table.deleteRows(rows);
  }

  /** `values` has, for each changed column's position, one new value for each of `rows`. */
  update(
    table: Table,
    rows: readonly number[],
    values: ReadonlyMap<number, readonly Value[]>,
  ): void {
    if (!this.begins(table, 'update', rows)) return;
    const before = pickRows(table, rows);
    const columns = before.columns.map((old, position) => values.get(position)?.slice() ?? old);
    const { session, span } = this;
    const { rowCount } = before;
    table.definition.columns.forEach(({ setOnUpdate }, position) => {
      if (!setOnUpdate || values.has(position)) return;
      new ColumnWriter(session, table, position, span).writeUnknown('ON UPDATE is not supported.');
    });
    const after = {
      rowCount,
      columns: withGeneratedValues(session, table, { rowCount, columns }, span),
    };
    table.updateRows(rows, after);
    enforceOwn(session, table, 0, () => span, after);
    if (!succeeds(() => checkBounds(session, table, after, () => span))) {
      throw new SqlError(
        'unsupported',
        'Moving a row to another partition is not supported.',
        span,
      );
    }
    this.departures.push({ parent: table, before, after });
  }

  /** A queue, and not recursion, since a cascade may run down a chain of any length. */
  runActions(): void {
    const { session } = this;
    while (this.acted < this.departures.length && session.checksForeignKeys) {
      const next = this.departures[this.acted++];
      for (const { child, key } of referrersOf(session.catalog, next.parent)) {
        this.act(next, child, key);
      }
    }
  }

  /** Reads a whole table again only for a key that the changes may have broken. */
  finish(): void {
    const { session, span } = this;
    const { catalog } = session;
    this.runActions();
    const doubted = new Map<ConstraintOf<'foreignKey'>, Set<Table>>();
    const doubt = (child: Table, key: ConstraintOf<'foreignKey'>): void =>
      void doubted.set(key, (doubted.get(key) ?? new Set()).add(child));
    for (const { parent: table, before, after } of this.departures) {
      for (const key of after ? enforcedForeignKeys(session, table) : []) {
        // A later action may have mended the row.
        const check = (): void => checkForeignKey(catalog, table, key, 0, () => span, after);
        if (!succeeds(check)) doubt(table, key);
      }
      const changed = after ? changedColumns(before, after) : [...before.columns.keys()];
      for (const { child, key } of referrersOf(catalog, table)) {
        const mayOrphan = key.references.some((position) => changed.includes(position));
        if (mayOrphan && isEnforcedNow(session, key)) doubt(child, key);
      }
    }
    for (const [key, children] of doubted) {
      for (const child of children) checkForeignKey(catalog, child, key, 0, () => span);
    }
  }

  /** Whether there is a change to make, to rows that we know. */
  private begins(table: Table, event: RowEvent, rows: readonly number[]): boolean {
    if (!fireTriggers(this.session, table, event, rows.length) || rows.length === 0) return false;
    for (const whole of table.definition.bound ? ancestorsOf(table) : []) {
      if (referrersOf(this.session.catalog, whole).every(({ child }) => isKnownEmpty(child))) {
        continue;
      }
      const message = 'Changing a partitioned table that other rows refer to is not supported.';
      throw new SqlError('unsupported', message, this.span);
    }
    return true;
  }

  private act(
    { parent, before, after }: Departure,
    child: Table,
    key: ConstraintOf<'foreignKey'>,
  ): void {
    const action = after ? key.onUpdate : key.onDelete;
    if (action === 'no action') return;
    if (whyUnknown(parent, key.references) || whyUnknown(child, key.columns)) {
      const message = `A foreign key of "${child.name}" acts on values that are unknown.`;
      const losses = new Losses(this.session, new SqlError('unsupported', message, this.span));
      if (action === 'restrict') return;
      return losses.loseRows(child, action === 'cascade' && !after ? 'delete' : 'update');
    }
    const oldKey = parent.keyReader(referencedKey(key), before);
    const newKey = after && parent.keyReader(referencedKey(key), after);
    const departed = new Map<Key | undefined, number>();
    for (let row = 0; row < before.rowCount; row++) {
      const old = oldKey(row);
      if (old !== undefined && !Object.is(old, newKey?.(row))) departed.set(old, row);
    }
    if (departed.size === 0) return;
    const childKey = childKeyReader(child, key, parent);
    const orphans = rowsWhere(child, (row) => departed.has(childKey(row)));
    if (orphans.length === 0) return;

    if (action === 'restrict') {
      const values = describeValues(child, key.columns, orphans[0]);
      throw new SqlError(
        'runtime',
        `A row of "${child.name}" has ${values}, so its foreign key restricts this change to "${parent.name}".`,
        this.span,
      );
    }
    if (action === 'set some') {
      const message = 'SET NULL or SET DEFAULT with a list of columns is not supported.';
      const cause = new SqlError('unsupported', message, key.span);
      return new Losses(this.session, cause).loseRows(child, 'update');
    }
    if (action === 'cascade' && !after) return this.delete(child, orphans);

    const values = key.columns.map((position, index): [number, Value[]] => {
      const writer = new ColumnWriter(this.session, child, position, this.span);
      const referenced = key.references[index];
      const type = parent.definition.columns[referenced].declared.base;
      for (const row of orphans) {
        if (action === 'set default') writer.writeDefault();
        else if (action === 'set null' || !after) writer.write(type, null);
        else writer.write(type, after.columns[referenced][departed.get(childKey(row)) ?? 0]);
      }
      return [position, writer.values];
    });
    this.update(child, orphans, new Map(values));
  }
}
