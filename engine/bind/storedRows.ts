/** What a row holds once INSERT or UPDATE has stored it. */
import { unlessFailing, SqlError, type Span } from '../base/error.ts';
import { didYouMean } from '../base/nearName.ts';
import type { ColumnSchema, TableSchema } from '../catalog/schema.ts';
import type { ScalarFunction } from '../functions/signature.ts';
import { opaqueFunction } from '../functions/opaque.ts';
import { applied, cast, literal } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import { findByName } from '../sql/names.ts';
import type { Expression, Name } from '../sql/syntax.ts';
import { bind, bindError, within, type Env, type Named, type BoundFrom } from './context.ts';
import { withSpans } from './from.ts';

/** The table that a statement changes. */
export interface Target {
  readonly table: TableSchema;
  /** As the statement calls it. */
  readonly name: string;
  readonly span: Span;
  /** Its rows before the change. */
  readonly source: BoundFrom;
  /** Whether a trigger may alter the rows of this change. */
  readonly isIntercepted: boolean;
}

export function positionsIn({ table }: Target, names: readonly Name[]): number[] {
  const positions = names.map((name) => {
    const column = findByName(table.columns, name).at(0);
    if (column) return table.columns.indexOf(column);
    const known = table.columns.map((each) => each.name);
    const hint = didYouMean(name.text, known);
    throw bindError(`Table "${table.name}" has no column "${name.text}".${hint}`, name.span);
  });
  const twice = names.find((_, i) => positions.indexOf(positions[i]) < i);
  if (twice) throw bindError(`Column "${twice.text}" is listed twice.`, twice.span);
  return positions;
}

/** A value that only the user's database knows. `nullReason` says whether it may be NULL. */
export function unknownValue(
  {
    name,
    returns,
    nulls,
    nullReason,
  }: Pick<ScalarFunction, 'name' | 'returns' | 'nulls' | 'nullReason'>,
  what: string,
  span: Span,
): Expr {
  const message = `Only your database knows ${what}.`;
  const opacity = { kind: 'unsupported', message, isAbridged: true } as const;
  return applied(
    { ...opaqueFunction(name, [], opacity, { returns, nulls }), nullReason },
    [],
    span,
  );
}

const declaresNotNull = ({ table }: Target): string => `table ${table.name} declares it NOT NULL`;

function filledIn(target: Target, column: ColumnSchema, name: string, filler: string): Expr {
  const nullability = column.notNull
    ? { nulls: 'never' as const, nullReason: declaresNotNull(target) }
    : { nulls: 'maybe' as const, nullReason: `it is set by ${filler}` };
  const fn = { name, returns: column.declared.base, ...nullability };
  return unknownValue(fn, `the value that ${filler} gives "${column.name}"`, target.span);
}

/** A statement that would store NULL in a NOT NULL column fails, and so returns no such row. */
function requiringValue(target: Target, column: ColumnSchema, expr: Expr): Expr {
  const fn: ScalarFunction = {
    name: 'not_null',
    params: [expr.type],
    returns: expr.type,
    nulls: 'never',
    nullReason: declaresNotNull(target),
    canFail: true,
    run(value) {
      if (value !== null) return value;
      const message = `Column "${column.name}" of table "${target.table.name}" cannot be NULL.`;
      throw new SqlError('runtime', message, expr.span);
    },
  };
  return applied(fn, [expr]);
}

export function stored(target: Target, position: number, expr: Expr): Expr {
  const column = target.table.columns[position];
  const fitted = expr.type === column.declared ? expr : cast(expr, column.declared, 'assignment');
  const isValue = fitted.kind === 'literal' && fitted.value !== null;
  return column.notNull && !isValue ? requiringValue(target, column, fitted) : fitted;
}

/** An expression of the table's definition. Nothing, where we cannot bind it. */
function storedDefinition(
  target: Target,
  position: number,
  syntax: Expression,
  source: BoundFrom | undefined,
  { binder, dialect }: Env,
): Expr | undefined {
  const env = within(
    { binder, dialect, commonTables: [], barriers: [] },
    { source, clause: 'VALUES' },
  );
  return unlessFailing(() => stored(target, position, bind(withSpans(syntax, target.span), env)));
}

export function defaultOf(target: Target, position: number, env: Env): Expr {
  const column = target.table.columns[position];
  // A serial or identity column has no DEFAULT of its own, and is NOT NULL.
  if (!column.default && !column.notNull) return literal(null, column.declared.base, target.span);
  const known =
    column.default && storedDefinition(target, position, column.default, undefined, env);
  return known ?? filledIn(target, column, 'default', 'its default');
}

export function rowSource(name: string, columns: readonly Named[], { node }: BoundFrom): BoundFrom {
  return { node, tables: [{ name, columns }], columns };
}

/** `values` has one for each column. Generated columns and triggers have the last word. */
export function finishedRow(target: Target, values: readonly Expr[], env: Env): Named[] {
  const { table, name, source } = target;
  const row = table.columns.map((column, i) => ({ name: column.name, expr: values[i] }));
  return table.columns.map((column, i) => {
    const { generated } = column;
    if (target.isIntercepted) {
      return { ...row[i], expr: filledIn(target, column, 'trigger', 'a trigger') };
    }
    if (!generated) return row[i];
    const known =
      generated === 'opaque'
        ? undefined
        : storedDefinition(target, i, generated, rowSource(name, row, source), env);
    return { ...row[i], expr: known ?? filledIn(target, column, 'generated', 'its expression') };
  });
}
