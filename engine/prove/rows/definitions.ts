/** The generic rows under a summary, each with one item, apart from the place where they are used. */
import type { Column } from '../../plan/expression.ts';
import { NUMERIC } from '../../types/index.ts';
import { replacing, substituting } from '../smt/quantifiers.ts';
import { idsOf, NO, variable, ZERO, type Term } from '../smt/term.ts';
import { termsOf, type Symbolic } from '../values/symbolic.ts';
import { identityOf } from './identity.ts';
import { again, cellOf, mapRow, type Row } from './row.ts';

/** The one cell of the rows that are summarized. */
const ITEM: Column = { id: -1, name: 'item', type: NUMERIC };
export const itemOf = (row: Row): Symbolic => cellOf(row, ITEM);

export function withItem(row: Row, item: Symbolic): Row {
  const cells = new Map([[ITEM, { ...item, fails: NO }]]);
  const identity = row.identity.map((part) => ({
    ...part,
    cell: { ...part.cell, form: ZERO, fails: NO },
  }));
  return { ...row, cells, identity, order: [], fails: NO };
}

/** Generic rows as a function of `params`. Like ones have the same `key`. */
export interface Definition {
  readonly key: string;
  readonly params: readonly Term[];
  readonly rows: readonly Row[];
}

/** Every largest part that reads only variables from outside the rows becomes a parameter. */
export function defined(rows: readonly Row[]): Definition & { args: Term[] } {
  const args: Term[] = [];
  const params: Term[] = [];
  const closed = rows.map((row) => {
    const terms = [row.present, ...[itemOf(row), ...identityOf(row)].flatMap(termsOf)];
    const outside = new Set(terms.flatMap(({ free }) => free));
    const variables = row.variables.filter((each) => outside.delete(each));
    const own = variables.map(({ sort }, i) => variable(sort, `own ${i}`));
    const close = replacing((term) => {
      if (!term.free.every((each) => outside.has(each))) return own[variables.indexOf(term)];
      if (!args.includes(term)) params.push(variable(term.sort, `param ${args.push(term)}`));
      return params[args.indexOf(term)];
    });
    return { ...mapRow(row, close), variables: own };
  });
  const keys = closed.map((row) => [
    row.present,
    ...termsOf(itemOf(row)),
    ...identityOf(row).flatMap(termsOf),
  ]);
  return { key: keys.map(idsOf).join(';'), params, rows: closed, args };
}

/** The rows for these arguments, with variables of their own. */
export function rowsAt({ params, rows }: Definition, args: readonly Term[]): Row[] {
  const fill = substituting(params, args);
  return again(rows).map((row) => mapRow(row, fill));
}
