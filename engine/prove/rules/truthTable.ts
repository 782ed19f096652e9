/** A rule whose values are all boolean is decided by running it on every choice of them. */
import { budgetFor } from '../../execute/budget.ts';
import { Judge } from '../../judge/judge.ts';
import { opaquePartsOf } from '../../plan/opaqueParts.ts';
import { formatValue } from '../../types/format.ts';
import { BOOLEAN } from '../../types/index.ts';
import { toSqlLiteral } from '../../types/literals.ts';
import type { Cell, Value } from '../../types/type.ts';
import { ofKind, type Condition } from '../../userRules/conditions.ts';
import { expressionOf } from '../../userRules/fragment.ts';
import { fragmentsOf, type ReadRule } from '../../userRules/read.ts';
import { sqlNames, valuesTableOf } from '../../userRules/scope.ts';
import type { TruthRow, TruthTable } from './model.ts';
import { staged, type Witness } from './witness.ts';

/** That makes 6,561 rows. */
const MOST_VALUES = 8;

function isBooleanRule(rule: ReadRule): boolean {
  const { values } = rule;
  return (
    !rule.isOfQueries &&
    rule.relations.length === 0 &&
    values.length <= MOST_VALUES &&
    values.every(({ type }) => type === BOOLEAN) &&
    fragmentsOf(rule).every(
      (each) => expressionOf(each) && opaquePartsOf(each.plan.root).length === 0,
    )
  );
}

function insertsOf(rule: ReadRule, rows: readonly (readonly Value[])[]): string {
  const table = valuesTableOf(rule);
  const tuples = rows.map(
    (row) => `(${row.map((value) => toSqlLiteral(value, BOOLEAN)).join(', ')})`,
  );
  return table ? `INSERT INTO ${sqlNames([table.name], rule)} VALUES ${tuples.join(', ')};` : '';
}

function allChoices({ values }: ReadRule, conditions: readonly Condition[]): Value[][] {
  const neverNull = ofKind(conditions, 'never null').map(({ value }) => value);
  return values.reduce<Value[][]>(
    (rows, value) => {
      const truths = neverNull.includes(value) ? [true, false] : [true, false, null];
      return rows.flatMap((row) => truths.map((truth) => [...row, truth]));
    },
    [[]],
  );
}

/** Nothing, for another kind of rule, or where a side fails for some choice. */
export function truthTableOf(
  rule: ReadRule,
  conditions: readonly Condition[],
): TruthTable | undefined {
  if (!isBooleanRule(rule)) return undefined;
  const isTested = ofKind(conditions, 'unknown as false').length > 0;
  // The table shows each side's own value, UNKNOWN included.
  const untested = conditions.filter(({ kind }) => kind !== 'unknown as false');
  const inserts = insertsOf(rule, allChoices(rule, conditions));
  const { loaded, contest } = staged(rule, untested, new Map(), inserts);
  const judge = new Judge(contest);
  const { left, right } = judge.rule(loaded.data, budgetFor(loaded.data));
  if (left.status !== 'ok' || right.status !== 'ok') return undefined;
  const last = rule.values.length;
  const rows = left.rows.map((before, i): TruthRow => {
    const after = right.rows[i];
    return {
      values: before.slice(0, last).map((value) => formatValue(value, BOOLEAN)),
      from: formatValue(before[last], left.types[last]),
      to: formatValue(after[last], right.types[last]),
      agrees: isTested
        ? (before[last] === true) === (after[last] === true)
        : judge.agree({ ...left, rows: [before] }, { ...right, rows: [after] }),
    };
  });
  return { names: rule.values.map(({ name }) => name), isBoolean: rule.type === BOOLEAN, rows };
}

const nullsIn = (cells: readonly Cell[]): number => cells.filter((cell) => cell === null).length;

/** The row with the fewest NULLs on which the sides differ. */
export function witnessIn(
  { rows }: TruthTable,
  rule: ReadRule,
  conditions: readonly Condition[],
): Witness | undefined {
  const differing = rows.filter(({ agrees }) => !agrees).map(({ values }) => values);
  const cells = differing.sort((a, b) => nullsIn(a) - nullsIn(b)).at(0);
  if (!cells) return undefined;
  const table = valuesTableOf(rule);
  const columns = rule.values.map(({ name, type }) => ({ name, type: type.name, nullable: true }));
  return {
    conditions,
    bodies: new Map(),
    inserts: insertsOf(rule, [cells.map((cell) => (cell === null ? null : BOOLEAN.parse(cell)))]),
    tables: table ? [{ name: table.name, columns, rows: [cells] }] : [],
  };
}
