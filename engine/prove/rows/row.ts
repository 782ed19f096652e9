/**
 * A relation is a list of symbolic rows. Up to a bound, each is one row that may be present. For all
 * sizes a row is generic: it has variables, and stands for one row for each identity that they can
 * give it while it is present. Its cells and its order must therefore follow from its identity.
 */
import type { Column } from '../../plan/expression.ts';
import type { Scope } from '../encoding.ts';
import { OutOfReach } from '../outOfReach.ts';
import { and, any, not, or } from '../smt/logic.ts';
import { exists, substituting, type Rewrite } from '../smt/quantifiers.ts';
import { NO, variable, YES, type Term } from '../smt/term.ts';
import { isTrue, mapTerms, termsOf, type Symbolic } from '../values/symbolic.ts';

/** A table's row, or the key of a group. It is NULL where a join has padded it. */
export interface IdentityPart {
  /** Parts of one kind can be compared. */
  readonly kind: string;
  readonly cell: Symbolic;
}

export interface OrderKey {
  readonly cell: Symbolic;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
  /** False for an order that engines tend to keep, though SQL leaves it open. */
  readonly isPromised: boolean;
}

export interface Row {
  readonly variables: readonly Term[];
  readonly present: Term;
  readonly cells: Scope;
  readonly identity: readonly IdentityPart[];
  readonly order: readonly OrderKey[];
  /** That no engine can tell whether it is present without raising an error. */
  readonly fails: Term;
}

/** More would take the solver too long, and generic rows far sooner. */
const MOST_ROWS = 800;
const MOST_GENERIC_ROWS = 48;

export function rowWith(cells: Scope, present = YES): Row {
  return { variables: [], present, cells, identity: [], order: [], fails: NO };
}

export const isGeneric = ({ variables }: Pick<Row, 'variables'>): boolean => variables.length > 0;

/** Without those that are never present. Throws where there are too many. */
export function possible(rows: readonly Row[]): Row[] {
  const kept = rows.filter(({ present, fails }) => present !== NO || fails !== NO);
  if (kept.length > MOST_ROWS || kept.filter(isGeneric).length > MOST_GENERIC_ROWS) {
    throw new OutOfReach('The formula grew too large.');
  }
  return kept;
}

export function cellOf(row: Row, column: Column): Symbolic {
  const cell = row.cells.get(column);
  if (!cell) throw new OutOfReach(`The plan reads ${column.name}, which it never makes.`);
  return cell;
}

export function cellsOf(row: Row, columns: readonly Column[]): Symbolic[] {
  return columns.map((column) => cellOf(row, column));
}

export function shownTerms({ present, cells }: Row): Term[] {
  return [present, ...[...cells.values()].flatMap(termsOf)];
}

export function scopeOf(...scopes: readonly Scope[]): Scope {
  const filled = scopes.filter(({ size }) => size > 0);
  return filled.length === 1 ? filled[0] : new Map(filled.flatMap((scope) => [...scope]));
}

export function paired(columns: readonly Column[], cells: readonly Symbolic[]): Scope {
  return new Map(columns.map((column, i) => [column, cells[i]]));
}

export function beside(left: Row, right: Row): Row {
  return {
    variables: [...left.variables, ...right.variables],
    present: and(left.present, right.present),
    cells: scopeOf(left.cells, right.cells),
    identity: [...left.identity, ...right.identity],
    order: [],
    fails: and(left.present, right.fails),
  };
}

export function mapRow<Kept extends Row>(row: Kept, map: Rewrite): Kept {
  const withCell = <Part extends { cell: Symbolic }>(part: Part): Part => ({
    ...part,
    cell: mapTerms(part.cell, map),
  });
  return {
    ...row,
    present: map(row.present),
    cells: new Map([...row.cells].map(([column, cell]) => [column, mapTerms(cell, map)])),
    identity: row.identity.map(withCell),
    order: row.order.map(withCell),
    fails: map(row.fails),
  };
}

/** The same relation with variables of its own, so that its rows can be held against the first's. */
export function again(rows: readonly Row[]): readonly Row[] {
  return rows.map((row) => {
    if (!isGeneric(row)) return row;
    const variables = row.variables.map(({ sort }) => variable(sort));
    return { ...mapRow(row, substituting(row.variables, variables)), variables };
  });
}

export function where(rows: readonly Row[], test: (row: Row, index: number) => Term): Row[] {
  return possible(
    rows.map((row, i) => ({ ...row, present: and(row.present, test(row, i)), fails: NO })),
  );
}

/** Keeps a row where a SQL condition is TRUE. */
export function passing(row: Row, condition: Symbolic): Row {
  const fails = or(
    and(row.present, condition.fails),
    and(row.fails, or(condition.fails, isTrue(condition))),
  );
  return { ...row, present: and(row.present, isTrue(condition)), fails };
}

type Candidate = Pick<Row, 'variables' | 'present'>;

export function some<Each extends Candidate>(
  rows: readonly Each[],
  test: (row: Each, index: number) => Term = () => YES,
): Term {
  return any(rows.map((row, i) => exists(row.variables, and(row.present, test(row, i)))));
}

export function every<Each extends Candidate>(
  rows: readonly Each[],
  test: (row: Each, index: number) => Term,
): Term {
  return not(some(rows, (row, i) => not(test(row, i))));
}
