/**
 * The two things that aggregates, windows and limits are made of: a total, and a best value. Over
 * generic rows each is an uninterpreted function of what it reads from outside, with axioms.
 */
import type { Column } from '../../plan/expression.ts';
import { NUMERIC } from '../../types/index.ts';
import type { SqlType } from '../../types/type.ts';
import type { Encoding } from '../encoding.ts';
import { atMost, sum } from '../smt/arithmetic.ts';
import { all, and, equal, implies, ite, not, or } from '../smt/logic.ts';
import { forAll, replacing, substituting } from '../smt/quantifiers.ts';
import {
  apply,
  idsOf,
  NO,
  ONE,
  subtermsOf,
  uninterpreted,
  variable,
  YES,
  ZERO,
  type Sort,
  type Term,
  type Uninterpreted,
} from '../smt/term.ts';
import { extremeOf, isGreater } from '../values/calls.ts';
import {
  areEqual,
  isLess,
  madeOf,
  nullOf,
  plain,
  termsOf,
  type Symbolic,
} from '../values/symbolic.ts';
import { identityOf, somePair } from './identity.ts';
import { again, cellOf, every, isGeneric, mapRow, some, where, type Row } from './row.ts';
import { sameBagConditions } from './sameBag.ts';

/** The one cell of the rows that are summarized. */
const ITEM: Column = { id: -1, name: 'item', type: NUMERIC };
const itemOf = (row: Row): Symbolic => cellOf(row, ITEM);
/** Of the conditions under which two totals are equal, only the likeliest are stated. */
const MOST_CONDITIONS = 3;

/** Generic rows as a function of `params`. Like ones have the same `key`. */
interface Definition {
  readonly key: string;
  readonly params: readonly Term[];
  readonly rows: readonly Row[];
}

interface Total extends Definition {
  readonly fn: Uninterpreted;
}

/** Every largest part that reads only variables from outside the rows becomes a parameter. */
function defined(rows: readonly Row[]): Definition & { args: Term[] } {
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

function renamed({ params, rows, ...rest }: Total): Total {
  const fresh = params.map(({ sort }) => variable(sort));
  const rename = substituting(params, fresh);
  return { ...rest, params: fresh, rows: again(rows.map((row) => mapRow(row, rename))) };
}

function withItem(row: Row, item: Symbolic): Row {
  const cells = new Map([[ITEM, { ...item, fails: NO }]]);
  const identity = row.identity.map((part) => ({
    ...part,
    cell: { ...part.cell, form: ZERO, fails: NO },
  }));
  return { ...row, cells, identity, order: [], fails: NO };
}

export type Preference = 'least' | 'greatest' | 'any';

export class Summaries {
  private readonly encoding: Encoding;
  private readonly totals = new Map<Uninterpreted, Total>();
  private readonly axioms = new Map<Uninterpreted, () => Term>();
  private readonly congruences = new Map<string, Term>();

  constructor(encoding: Encoding) {
    this.encoding = encoding;
  }

  total(rows: readonly Row[], amountOf: (row: Row) => Term): Term {
    const shares = rows
      .filter((row) => !isGeneric(row))
      .map((row) => ite(row.present, amountOf(row), ZERO));
    const generic = rows
      .filter(isGeneric)
      .map((row) => withItem(row, plain(NUMERIC, amountOf(row))));
    const counted = generic.filter((row) => itemOf(row).value !== ZERO);
    if (counted.length === 0) return sum(shares);
    const { args, ...definition } = defined(counted);
    const sort = counted.some((row) => itemOf(row).value.sort === 'Real') ? 'Real' : 'Int';
    const fn = uninterpreted(`total ${definition.key}`, sortsOf(args), sort);
    const total = { ...definition, fn };
    this.totals.set(fn, total);
    this.declare([fn], () => this.axiomsOfTotal(total));
    return sum([...shares, apply(fn, args)]);
  }

  /** NULL where no row has a value. */
  best(
    preference: Preference,
    type: SqlType,
    rows: readonly Row[],
    valueOf: (row: Row) => Symbolic,
  ): Symbolic {
    if (rows.length === 0) return nullOf(type);
    const valued = rows.map((row) => withItem(row, valueOf(row)));
    const isBetter = { least: isLess, greatest: isGreater, any: () => NO }[preference];
    if (!rows.some(isGeneric)) {
      const cells = valued.map((row) => ({
        ...itemOf(row),
        isNull: or(not(row.present), itemOf(row).isNull),
      }));
      // Of equal values, PostgreSQL's min and max keep the last.
      return extremeOf(preference === 'any' ? cells : cells.toReversed(), isBetter);
    }
    const candidates = where(valued, (row) => not(itemOf(row).isNull)).map((row) => ({
      ...row,
      identity: [],
    }));
    const { args, key, params, rows: closed } = defined(candidates);
    const partAt = (given: readonly Term[]) => (part: string, sort: Sort) =>
      apply(uninterpreted(`${part} of ${preference} ${key}`, sortsOf(args), sort), given);
    const cellAt = (given: readonly Term[]): Symbolic => {
      const cell = madeOf(type, partAt(given));
      const [special, form] = (['special', 'form'] as const).map(
        (part) => sharedConstant(valued.map((row) => itemOf(row)[part])) ?? cell[part],
      );
      return { ...cell, special, form, isNull: NO };
    };
    const best = cellAt(params);
    const isMet = some(closed, (row) =>
      and(areEqual(itemOf(row), best), equal(itemOf(row).form, best.form)),
    );
    const isUnbeaten = every(closed, (row) => not(isBetter(itemOf(row), best)));
    const parts = termsOf(best).filter(({ fn }) => fn);
    const axiom = and(implies(some(closed), isMet), isUnbeaten);
    this.declare(
      parts.flatMap(({ fn }) => fn ?? []),
      () => all(parts.map((part) => forAll(params, axiom, [part]))),
    );
    return { ...cellAt(args), isNull: not(some(candidates)) };
  }

  /** What is known of the summaries that the formula mentions. */
  axiomsFor(formula: Term): Term {
    const found = new Set([formula]);
    const functions = new Set<Uninterpreted>();
    for (const term of found) {
      for (const { fn } of subtermsOf([term])) {
        const axiom = fn && !functions.has(fn) && this.axioms.get(fn);
        if (!axiom) continue;
        functions.add(fn);
        found.add(axiom());
      }
    }
    const totals = [...functions].flatMap((fn) => this.totals.get(fn) ?? []);
    const congruences = totals.flatMap((a, i) =>
      totals.slice(0, i).map((b) => this.congruence(a, b)),
    );
    return all([...[...found].slice(1), ...congruences]);
  }

  private declare(functions: readonly Uninterpreted[], axiom: () => Term): void {
    let known: Term | undefined;
    for (const fn of functions) {
      if (!this.axioms.has(fn)) this.axioms.set(fn, () => (known ??= axiom()));
    }
  }

  private axiomsOfTotal({ fn, params, rows }: Total): Term {
    const total = apply(fn, params);
    const isCount = rows.every((row) => itemOf(row).value === ONE);
    const isSingle = this.encoding.proves(not(somePair(rows, () => YES)));
    const ofSome = isSingle
      ? every(rows, (row) => equal(total, itemOf(row).value))
      : isCount
        ? atMost(ONE, total)
        : YES;
    return forAll(params, ite(some(rows), ofSome, equal(total, ZERO)), [total]);
  }

  /** Totals of equal bags are equal. */
  private congruence(first: Total, second: Total): Term {
    const pair = `${first.fn.name} ${second.fn.name}`;
    const known = this.congruences.get(pair);
    if (known) return known;
    const [a, b] = [first, second].map(renamed);
    const conditions: Term[] = [];
    for (const condition of sameBagConditions(this.encoding, a.rows, b.rows)) {
      if (conditions.push(condition) === MOST_CONDITIONS) break;
    }
    const totals = [a, b].map(({ fn, params }) => apply(fn, params));
    const congruence = forAll(
      [...a.params, ...b.params],
      implies(or(...conditions), equal(totals[0], totals[1])),
      totals,
    );
    this.congruences.set(pair, congruence);
    return congruence;
  }
}

const sortsOf = (terms: readonly Term[]): Sort[] => terms.map(({ sort }) => sort);

function sharedConstant([first, ...rest]: readonly Term[]): Term | undefined {
  return first.operator === 'constant' && rest.every((term) => term === first) ? first : undefined;
}
