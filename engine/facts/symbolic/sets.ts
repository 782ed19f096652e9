/** Set operations and VALUES, whose row comes from one of several places. */
import type { Expr } from '../../plan/expression.ts';
import { lazily } from '../../plan/memo.ts';
import type { SetOperation, Values } from '../../plan/node.ts';
import { say, type Phrase } from '../../plan/phrase.ts';
import { following, mayBeNull, neverNull, type Nullability } from '../fact.ts';
import { alternatives, iff } from '../logic/formula.ts';
import { MOST_CONSTANTS } from './content.ts';
import { NO_PREMISES, onlyWhen, type Given, type Premise } from './given.ts';
import { valueIn, type Rows, type Scope } from './rows.ts';
import { chosen, ruledBy, unknownValue, type SymbolicValue } from './value.ts';

const INTERSECT = (): Phrase => say`the INTERSECT`;

export function setOperationRows(node: SetOperation, scope: Scope): Rows {
  const { operator } = node;
  const inputs = node.inputs.map(({ root, columns }) => {
    const { values, premises } = scope.rowsOf(root);
    const listed = columns.map((column) => valueIn(values, column));
    return { listed, premises, given: scope.given.with(premises) };
  });
  // INTERSECT and EXCEPT emit rows of their first input.
  const isFrom = operator === 'union' ? alternatives(inputs.length) : [true, false];
  const columnValue = (position: number): SymbolicValue => {
    const values = inputs.map(({ listed }) => listed[position]);
    const facts = inputs.map(({ given }, i) => given.factOf(values[i]));
    const reason = (given: Given): Nullability => {
      const here = facts.map((fact, i) =>
        fact.nullable && isFrom[i] ? given.assuming(isFrom[i]).factOf(values[i]) : fact,
      );
      const fact = scope.rules.setOperation(here, node, position);
      return fact.nullable ? fact : ruling;
    };
    const ruling = scope.rules.setOperation(facts, node, position);
    const branches = values.map(({ isNull, content }, i) => ({
      taken: isFrom[i],
      value: { isNull: facts[i].nullable && isNull, content },
    }));
    return ruledBy(ruling, { ...chosen(branches), reason });
  };
  const alike = (value: SymbolicValue, position: number): Premise => ({
    holds: iff(value.isNull, inputs[1].listed[position].isNull),
    kind: 'intersected',
    source: INTERSECT,
  });
  return {
    values: new Map(node.columns.map((column, position) => [column, columnValue(position)])),
    premises: lazily(() =>
      operator === 'intersect'
        ? [...inputs.flatMap(({ premises }) => premises()), ...inputs[0].listed.map(alike)]
        : inputs.flatMap(({ premises }, i) => (isFrom[i] ? onlyWhen(isFrom[i], premises()) : [])),
    ),
  };
}

function factOfCells(cells: readonly Expr[], factAt: (row: number) => Nullability): Nullability {
  if (cells.length === 0) return neverNull('operator', () => say`there are no rows`);
  const row = cells.findIndex(
    (cell, i) => (cell.kind !== 'literal' || cell.value === null) && factAt(i).nullable,
  );
  if (row < 0) return neverNull('literal', () => say`no row of VALUES can give NULL`);
  return cells[row].kind === 'literal'
    ? mayBeNull('literal', () => say`row ${row + 1} of VALUES holds NULL`)
    : following(`in row ${row + 1} of VALUES,`, cells[row], factAt(row));
}

export function valuesRows({ columns, rows }: Values, scope: Scope): Rows {
  const isShort = rows.length > 0 && rows.length <= MOST_CONSTANTS;
  const isFrom = isShort ? alternatives(rows.length) : [];
  const columnValue = (position: number): SymbolicValue => {
    const cells = rows.map((row) => row[position]);
    const ruling = factOfCells(cells, (i) => scope.given.factOf(scope.valueOf(cells[i])));
    if (!isShort) return unknownValue(columns[position].type, ruling);
    const branches = cells.map((cell, i) => ({ taken: isFrom[i], value: scope.valueOf(cell) }));
    const reason = (given: Given): Nullability => {
      const fact = factOfCells(cells, (i) => given.assuming(isFrom[i]).factOf(branches[i].value));
      return fact.nullable ? fact : ruling;
    };
    return ruledBy(ruling, { ...chosen(branches), reason });
  };
  return {
    values: new Map(columns.map((column, position) => [column, columnValue(position)])),
    premises: NO_PREMISES,
  };
}
