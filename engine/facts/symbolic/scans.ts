/** A stored table: what its columns declare, and what its constraints say of every row. */
import { unlessFailing } from '../../base/error.ts';
import { bindCheck } from '../../bind/checks.ts';
import type { TableSchema } from '../../catalog/schema.ts';
import { lazily, memoized } from '../../plan/memo.ts';
import type { Scan } from '../../plan/node.ts';
import { code, say } from '../../plan/phrase.ts';
import { subqueriesIn } from '../../plan/traverse.ts';
import { mayBeNull, neverNull, type Nullability } from '../fact.ts';
import { all, any, not } from '../logic/formula.ts';
import type { Premise } from './given.ts';
import type { Rows, Scope, Values } from './rows.ts';
import { isFalse, unknownValue, type SymbolicValue } from './value.ts';

function declared(table: TableSchema, position: number): Nullability {
  const name = code(table.name);
  if (table.keys.some((key) => key.primary && key.columns.includes(position))) {
    return neverNull('declared', () => say`it is in the primary key of table ${name}`);
  }
  return table.columns[position].notNull
    ? neverNull('declared', () => say`table ${name} declares it NOT NULL`)
    : mayBeNull('declared', () => say`table ${name} does not declare it NOT NULL`);
}

/** A check that cannot be bound gives no fact. */
const boundChecks = memoized((table: TableSchema) =>
  table.checks.flatMap((check) => {
    const bound = unlessFailing(() => bindCheck(table, check));
    // A subquery held when the row was written, but what it reads may have changed since.
    return bound && subqueriesIn(bound.condition).length === 0 ? [bound] : [];
  }),
);

type ValueAt = (position: number) => SymbolicValue;

/** A CHECK passes on UNKNOWN, so all it promises is not to be FALSE. */
function checksOf(table: TableSchema, valueAt: ValueAt, over: (row: Values) => Scope): Premise[] {
  return boundChecks(table).map(({ condition, positions }) => {
    const scope = over(new Map([...positions].map(([column, at]) => [column, valueAt(at)])));
    return {
      holds: not(isFalse(scope.valueOf(condition))),
      kind: 'check',
      source: () => say`the CHECK ${condition} of table ${code(table.name)}`,
    };
  });
}

function fullMatchesOf({ foreignKeys }: TableSchema, valueAt: ValueAt): Premise[] {
  return foreignKeys
    .filter(({ matchFull }) => matchFull)
    .map(({ columns, table }) => {
      const nulls = columns.map((position) => valueAt(position).isNull);
      return {
        holds: any([all(nulls), not(any(nulls))]),
        kind: 'foreign key',
        source: () => say`the MATCH FULL foreign key to ${code(table)}`,
      };
    });
}

/** `over` gives a scope in which just those values are seen. */
export function scanRows(scan: Scan, scope: Scope, over: (row: Values) => Scope): Rows {
  const { table, columns, positions } = scan;
  // Constraints also speak of columns that the query does not mention.
  const known = new Map<number, SymbolicValue>();
  const valueAt: ValueAt = (position) => {
    const value = known.get(position) ?? {
      ...unknownValue(table.columns[position].declared.base, {
        ...declared(table, position),
        node: scan,
      }),
      stored: { scan, position },
    };
    known.set(position, value);
    return value;
  };
  const isFilled: Premise = {
    holds: scope.hasRows(table.name),
    kind: 'matched',
    source: () => say`the row of ${code(scan.alias)} at hand`,
  };
  return {
    values: new Map(columns.map((column, i) => [column, valueAt(positions[i])])),
    premises: lazily(() => [
      isFilled,
      ...checksOf(table, valueAt, over),
      ...fullMatchesOf(table, valueAt),
    ]),
  };
}
