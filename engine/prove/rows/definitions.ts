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

class Parameters {
  readonly args: Term[] = [];
  readonly params: Term[] = [];

  for(arg: Term): Term {
    const { args, params } = this;
    if (!args.includes(arg)) params.push(variable(arg.sort, `param ${args.push(arg)}`));
    return params[args.indexOf(arg)];
  }
}

/** As a function of its largest parts that have no quantifier and no bound variable. */
export function abstracted(term: Term): { body: Term; params: Term[]; args: Term[] } {
  const parameters = new Parameters();
  const isOutside = ({ height, free }: Term): boolean =>
    height === 0 && free.every((each) => term.free.includes(each));
  const body = replacing((part) => (isOutside(part) ? parameters.for(part) : undefined))(term);
  return { body, params: parameters.params, args: parameters.args };
}

/** Every largest part that reads only variables from outside the rows becomes a parameter. */
export function defined(rows: readonly Row[]): Definition & { args: Term[] } {
  const parameters = new Parameters();
  const closed = rows.map((row) => {
    const terms = [row.present, ...[itemOf(row), ...identityOf(row)].flatMap(termsOf)];
    const outside = new Set(terms.flatMap(({ free }) => free));
    const variables = row.variables.filter((each) => outside.delete(each));
    const own = variables.map(({ sort }, i) => variable(sort, `own ${i}`));
    const close = replacing((term) =>
      term.free.every((each) => outside.has(each))
        ? parameters.for(term)
        : own[variables.indexOf(term)],
    );
    return { ...mapRow(row, close), variables: own };
  });
  const keys = closed.map((row) => [
    row.present,
    ...termsOf(itemOf(row)),
    ...identityOf(row).flatMap(termsOf),
  ]);
  return {
    key: keys.map(idsOf).join(';'),
    params: parameters.params,
    rows: closed,
    args: parameters.args,
  };
}

/** The rows for these arguments, with variables of their own. */
export function rowsAt({ params, rows }: Definition, args: readonly Term[]): Row[] {
  const fill = substituting(params, args);
  return again(rows).map((row) => mapRow(row, fill));
}
