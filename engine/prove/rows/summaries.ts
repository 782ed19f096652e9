/**
 * The two things that aggregates, windows and limits are made of: a total, and a best value. Over
 * generic rows each is an uninterpreted function of what it reads from outside, with axioms.
 */
import { lazily } from '../../plan/memo.ts';
import { NUMERIC } from '../../types/index.ts';
import type { SqlType } from '../../types/type.ts';
import type { Encoding } from '../encoding.ts';
import { addendsOf, atMost, factorsOf, multiply, sum } from '../smt/arithmetic.ts';
import { all, and, equal, implies, ite, not, or } from '../smt/logic.ts';
import { forAll, substituting } from '../smt/quantifiers.ts';
import {
  apply,
  exactly,
  NO,
  ONE,
  functionsIn,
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
  allAlike,
  areEqual,
  isLess,
  madeOf,
  nullOf,
  plain,
  termsOf,
  type Symbolic,
} from '../values/symbolic.ts';
import { abstracted, defined, itemOf, rowsAt, withItem, type Definition } from './definitions.ts';
import { identityOf, somePair } from './identity.ts';
import {
  beside,
  every,
  isGeneric,
  mapRow,
  possible,
  shownTerms,
  some,
  where,
  type Row,
} from './row.ts';
import { sameBagConditions } from './sameBag.ts';

/** Of the conditions under which two totals are equal, only the likeliest are stated. */
const MOST_CONDITIONS = 3;

interface Total extends Definition {
  readonly fn: Uninterpreted;
}

interface Meaning {
  /** What it is defined by. */
  readonly terms: readonly Term[];
  readonly axiom: () => Term;
}

export type Preference = 'least' | 'greatest' | 'any';

export class Summaries {
  private readonly encoding: Encoding;
  private readonly totals = new Map<Uninterpreted, Total>();
  private readonly meanings = new Map<Uninterpreted, Meaning>();
  private readonly congruences = new Map<string, Term>();

  constructor(encoding: Encoding) {
    this.encoding = encoding;
  }

  total(rows: readonly Row[], amountOf: (row: Row) => Term): Term {
    const shares = rows
      .filter((row) => !isGeneric(row))
      .map((row) => ite(row.present, amountOf(row), ZERO));
    const counted = possible(
      rows.filter(isGeneric).flatMap((row) => this.itemsOf(row, amountOf(row))),
    );
    if (counted.length === 0) return sum(shares);
    const { args, ...definition } = defined(counted);
    const sort = counted.some((row) => itemOf(row).value.sort === 'Real') ? 'Real' : 'Int';
    const fn = uninterpreted(`total ${definition.key}`, sortsOf(args), sort);
    const total = { ...definition, fn };
    this.totals.set(fn, total);
    this.declare(fn, definition.rows.flatMap(shownTerms), () => this.axiomsOfTotal(total));
    return sum([...shares, apply(fn, args)]);
  }

  /**
   * A row is spread only if the pieces follow from its identity, as its amount does. Under DISTINCT,
   * groups with equal counts are one row, and the rows that they count must not all be added up.
   */
  private itemsOf(row: Row, amount: Term): Row[] {
    const whole = withItem(row, plain(NUMERIC, amount));
    const pieces = this.spread(row, amount);
    const isWhole = pieces.every(
      (piece) => piece.present === row.present && itemOf(piece).value === amount,
    );
    if (isWhole) return pieces;
    const others = row.variables.map(({ sort }) => variable(sort));
    const twinOf = (each: Row): Row => mapRow(each, substituting(row.variables, others));
    const hasTwin = (each: Row): Term =>
      and(twinOf(each).present, allAlike(identityOf(each), identityOf(twinOf(each))));
    const follow = pieces.map((piece) =>
      implies(
        piece.present,
        and(hasTwin(piece), equal(itemOf(piece).value, itemOf(twinOf(piece)).value)),
      ),
    );
    return this.encoding.proves(implies(and(row.present, hasTwin(row)), all(follow)))
      ? pieces
      : [whole];
  }

  /** A total of totals is one total over both sets of rows, which is how it can be recognized. */
  private spread(row: Row, amount: Term): Row[] {
    const isTotal = ({ fn }: Term): boolean => fn !== undefined && this.totals.has(fn);
    const hasTotal = (term: Term): boolean =>
      isTotal(term) || (['+', '*', 'ite'].includes(term.operator) && term.args.some(hasTotal));
    if (amount === ZERO) return [];
    if (!hasTotal(amount)) return [withItem(row, plain(NUMERIC, amount))];
    if (amount.operator === '+') {
      return addendsOf(amount).flatMap((addend) => this.spread(row, addend));
    }
    const [coefficient, factors] = factorsOf(amount);
    const at = factors.findIndex(hasTotal);
    const { operator, fn, args } = factors[at];
    const rest = factors.toSpliced(at, 1).reduce(multiply, exactly(coefficient));
    const inner = fn && this.totals.get(fn);
    if (inner) {
      return rowsAt(inner, args).flatMap((each) =>
        this.spread(beside(row, each), multiply(rest, itemOf(each).value)),
      );
    }
    if (operator !== 'ite') return [withItem(row, plain(NUMERIC, amount))];
    const [test, yes, no] = args;
    return [
      ...this.spread({ ...row, present: and(row.present, test) }, multiply(rest, yes)),
      ...this.spread({ ...row, present: and(row.present, not(test)) }, multiply(rest, no)),
    ];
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
    const axiom = and(implies(some(closed), isMet), isUnbeaten);
    for (const part of termsOf(best)) {
      if (part.fn) this.declare(part.fn, [axiom], () => forAll(params, axiom, [part]));
    }
    return { ...cellAt(args), isNull: not(some(candidates)) };
  }

  /** Hides a term's quantifiers in a function, which is equal for equal arguments at a glance. */
  sealed(term: Term): Term {
    if (term.height === 0) return term;
    const { body, params, args } = abstracted(term);
    const fn = uninterpreted(`sealed ${body.id}`, sortsOf(args), term.sort);
    const call = apply(fn, params);
    this.declare(fn, [body], () => forAll(params, equal(call, body), [call]));
    return apply(fn, args);
  }

  /** The summaries that the terms mention, and those within them. */
  within(terms: readonly Term[]): Uninterpreted[] {
    const functions = new Set(functionsIn(terms));
    for (const fn of functions) {
      for (const inner of functionsIn(this.meanings.get(fn)?.terms ?? [])) functions.add(inner);
    }
    return [...functions].filter((fn) => this.meanings.has(fn));
  }

  axiomsOf(functions: readonly Uninterpreted[]): Term {
    const found = functions.map((fn) => this.meanings.get(fn)?.axiom() ?? YES);
    const totals = functions.flatMap((fn) => this.totals.get(fn) ?? []);
    const congruences = totals.flatMap((a, i) =>
      totals.slice(0, i).flatMap((b) => (shareTable(a, b) ? this.congruence(a, b) : [])),
    );
    return all([...found, ...congruences]);
  }

  private declare(fn: Uninterpreted, terms: readonly Term[], axiom: () => Term): void {
    if (!this.meanings.has(fn)) this.meanings.set(fn, { terms, axiom: lazily(axiom) });
  }

  private axiomsOfTotal({ fn, params, rows }: Total): Term {
    const total = apply(fn, params);
    const isCount = rows.every((row) => itemOf(row).value === ONE);
    const isSingle = this.encoding.proves(not(somePair(rows, () => YES)));
    const ofSome = and(
      isCount ? atMost(ONE, total) : YES,
      isSingle ? every(rows, (row) => equal(total, itemOf(row).value)) : YES,
    );
    return forAll(params, ite(some(rows), ofSome, equal(total, ZERO)), [total]);
  }

  /** Totals of equal bags are equal. */
  private congruence(first: Total, second: Total): Term {
    const pair = `${first.fn.name} ${second.fn.name}`;
    const known = this.congruences.get(pair);
    if (known) return known;
    const [a, b] = [first, second].map((total) => {
      const params = total.params.map(({ sort }) => variable(sort));
      return { fn: total.fn, params, rows: rowsAt(total, params) };
    });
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

function shareTable(a: Total, b: Total): boolean {
  const [own, others] = [a, b].map(({ rows }) =>
    sortsOf(rows.flatMap(({ variables }) => variables)),
  );
  return own.some((sort) => others.includes(sort));
}

const sortsOf = (terms: readonly Term[]): Sort[] => terms.map(({ sort }) => sort);

function sharedConstant([first, ...rest]: readonly Term[]): Term | undefined {
  return first.operator === 'constant' && rest.every((term) => term === first) ? first : undefined;
}
