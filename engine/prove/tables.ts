/** Symbolic tables, and what the schema says of their rows. */
import { reliableForeignKey } from '../facts/foreignKeys.ts';
import { memoized } from '../plan/memo.ts';
import { partsOf } from '../plan/traverse.ts';
import { bindOverRow, type RowExpression } from '../search/rowExpressions.ts';
import type { ForeignKeyEdge, Table } from '../search/tables.ts';
import type { Schema, UniqueIndex } from '../catalog/schema.ts';
import { declaredTypeOf } from '../plan/expression.ts';
import { findCast } from '../types/casts.ts';
import { INTEGER } from '../types/index.ts';
import { isWholeNumber } from '../types/integer.ts';
import type { Encoding, StoredRow } from './encoding.ts';
import { OutOfReach, withinReach } from './outOfReach.ts';
import { identityOf } from './rows/identity.ts';
import { every, paired, some } from './rows/row.ts';
import { all, and, any, implies, not, or } from './smt/logic.ts';
import {
  apply,
  exactly,
  NO,
  uninterpreted,
  variable,
  YES,
  type Sort,
  type Term,
} from './smt/term.ts';
import { readsClock } from './values/calls.ts';
import { encodeCast } from './values/casts.ts';
import { chosenValue } from './values/ranges.ts';
import { allAlike, areAlike, isFalse, isTrue, plain, type Symbolic } from './values/symbolic.ts';

const anyNull = (cells: readonly Symbolic[]): Term => any(cells.map(({ isNull }) => isNull));

export class SymbolicTables {
  readonly tables: readonly Table[];
  /** The columns that the formula mentions. Any value will do in the others. */
  readonly touched = memoized<Table, Set<number>>(() => new Set());
  private readonly encoding: Encoding;

  constructor(encoding: Encoding, tables: readonly Table[]) {
    this.encoding = encoding;
    this.tables = tables;
  }

  /** The rows that it stores itself. A generic row has a variable of its own at each call. */
  own(table: Table): StoredRow[] {
    const { bound } = this.encoding;
    const ids =
      bound === undefined
        ? [variable(`Row${table.index}`)]
        : Array.from({ length: bound }, (_, i) => exactly(i));
    return ids.map((id) => ({
      variables: id.free,
      present: partOf(table, id, 'is present', 'Bool'),
      identity: [{ kind: `row of ${table.name}`, cell: plain(INTEGER, id) }],
      cell: (position) => this.cell(table, id, position),
    }));
  }

  /** What a scan gives: its own rows, and those of its partitions and heirs. */
  scanned(table: Table): StoredRow[] {
    const inherited = table.heirs.flatMap(({ table: heir, positions }) =>
      this.own(heir).map((row) => ({
        ...row,
        cell: (position: number) => row.cell(positions[position]),
      })),
    );
    return [...this.own(table), ...inherited];
  }

  private cell(table: Table, id: Term, position: number): Symbolic {
    const { declared, notNull } = table.fields[position];
    const chosen = (row: Term): ReturnType<typeof chosenValue> =>
      chosenValue(this.encoding, declared, (part, sort) =>
        partOf(table, row, `${part} of column ${position}`, sort),
      );
    if (!this.touched(table).has(position)) {
      this.touched(table).add(position);
      const rows = this.own(table);
      const of = (row: StoredRow): ReturnType<typeof chosenValue> =>
        chosen(row.identity[0].cell.value);
      this.encoding.assume(
        every(
          rows.map((row) => ({ ...row, present: YES })),
          (row) => of(row).fits,
        ),
      );
      this.encoding.prefer(every(rows, (row) => of(row).isUsual));
    }
    const { cell } = chosen(id);
    return notNull ? { ...cell, isNull: NO } : cell;
  }

  /** States the schema's constraints. One that has no formula is left out, which loses no database. */
  constrain(schema: Schema): void {
    for (const table of this.tables) {
      const { checks, generations, foreignKeys, keys, schema: own } = table;
      const rules = [
        () => this.isPacked(table),
        ...keys.map(
          ({ columns, nullsDistinct }) =>
            () =>
              this.isUnique(table, nullsDistinct, (row) => columns.map(row.cell)),
        ),
        ...(own.uniqueIndexes ?? []).map((index) => () => this.obeysIndex(schema, table, index)),
        ...checks.map(
          (check) => () => every(this.own(table), (row) => not(isFalse(this.over(row, check)))),
        ),
        ...generations.map((generation) => () => this.isGenerated(table, generation)),
        ...foreignKeys.map((edge) => () => this.refers(edge)),
      ];
      for (const rule of rules) {
        const fact = withinReach(rule);
        if (!(fact instanceof OutOfReach)) this.encoding.assume(fact);
      }
    }
  }

  /** Absent rows come last, which spares the solver the other arrangements. */
  private isPacked(table: Table): Term {
    const rows = this.own(table);
    return all(rows.slice(1).map(({ present }, i) => implies(present, rows[i].present)));
  }

  private over(row: StoredRow, { expr, columns, positions }: RowExpression): Symbolic {
    if (partsOf(expr).some((part) => part.kind === 'call' && readsClock(part))) {
      throw new OutOfReach('It held when the row was written, and need not hold now.');
    }
    return this.encoding.value(expr, paired(columns, positions.map(row.cell)));
  }

  private isUnique(
    table: Table,
    nullsDistinct: boolean,
    keyOf: (row: StoredRow) => Symbolic[],
    isIndexed: (row: StoredRow) => Term = () => YES,
  ): Term {
    // A key reaches into partitions, but not into the tables that inherit.
    const [rows, others] = [0, 1].map(() =>
      table.schema.stored ? this.own(table) : this.scanned(table),
    );
    return every(rows, (a, i) =>
      every(others.slice(i), (b, gap) => {
        const areOne = gap === 0 ? allAlike(identityOf(a), identityOf(b)) : NO;
        const isExempt = or(
          not(isIndexed(a)),
          not(isIndexed(b)),
          nullsDistinct ? anyNull(keyOf(a)) : NO,
        );
        return or(areOne, isExempt, not(allAlike(keyOf(a), keyOf(b))));
      }),
    );
  }

  private obeysIndex(
    schema: Schema,
    table: Table,
    { expressions, where, nullsDistinct }: UniqueIndex,
  ): Term {
    const parts = expressions.map((each) => bindOverRow(schema, table.schema, each, 'value'));
    const condition = where && bindOverRow(schema, table.schema, where, 'condition');
    return this.isUnique(
      table,
      nullsDistinct,
      (row) => parts.map((part) => this.over(row, part)),
      (row) => (condition ? isTrue(this.over(row, condition)) : YES),
    );
  }

  private isGenerated(table: Table, generation: Table['generations'][number]): Term {
    const { declared: to, position } = generation.field;
    const from = declaredTypeOf(generation.expr);
    const cast = findCast(from, to, 'assignment');
    if (!cast) return YES;
    return every(this.own(table), (row) =>
      areAlike(
        row.cell(position),
        encodeCast(this.encoding, this.over(row, generation), { from, to, cast }),
      ),
    );
  }

  /** A key that a query may see broken is no fact, though data must obey it to be inserted. */
  private refers({ child, columns, parent, references, matchFull }: ForeignKeyEdge): Term {
    const isComparable = columns.every((position, i) => {
      const [own, theirs] = [child.fields[position].type, parent.fields[references[i]].type];
      return own === theirs || (isWholeNumber(own) && isWholeNumber(theirs));
    });
    if (!isComparable) return YES;
    const holds = every(this.own(child), (row) => {
      const key = columns.map(row.cell);
      const isExempt = matchFull ? all(key.map(({ isNull }) => isNull)) : anyNull(key);
      const isFound = some(this.scanned(parent), (other) =>
        allAlike(key, references.map(other.cell)),
      );
      return or(isExempt, and(not(anyNull(key)), isFound));
    });
    const pairs = columns.map((position, i) => ({ child: position, parent: references[i] }));
    if (reliableForeignKey(child.schema, parent.schema, pairs)) return holds;
    this.encoding.prefer(holds);
    return YES;
  }
}

/** Up to a bound each row has its own unknowns, which spares the solver a theory. */
function partOf(table: Table, id: Term, part: string, sort: Sort): Term {
  const meaning = `${part} of table ${table.index}`;
  if (id.operator === 'constant') {
    return apply(uninterpreted(`${meaning}, row ${id.id}`, [], sort), []);
  }
  return apply(uninterpreted(meaning, [id.sort], sort), [id]);
}
