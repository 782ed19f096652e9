/** Formulas. Like terms are one object, so `===` compares them and a formula is a graph. */
import { OutOfReach } from '../outOfReach.ts';
import { ratio, type Ratio } from './ratio.ts';

/** `Row` and a number is the sort of one table's rows, of which nothing is known. */
export type Sort = 'Bool' | 'Int' | 'Real' | `Row${number}`;

export interface Uninterpreted {
  readonly name: string;
  readonly params: readonly Sort[];
  readonly returns: Sort;
}

export type Operator =
  | 'constant'
  | 'variable'
  | 'apply'
  | 'not'
  | 'and'
  | 'ite'
  | '='
  | '<'
  | '+'
  | '*'
  | 'div'
  | 'mod'
  | 'to_int'
  | 'exists';

export interface Term {
  readonly id: number;
  readonly operator: Operator;
  readonly sort: Sort;
  /** Of `exists`: its body, and then the terms that trigger an instance of it. */
  readonly args: readonly Term[];
  readonly constant?: Ratio | boolean;
  readonly fn?: Uninterpreted;
  readonly binds?: readonly Term[];
  /** The variables in it that nothing in it binds. */
  readonly free: readonly Term[];
  /** Above that of every variable that is bound within it. */
  readonly height: number;
}

/** A larger formula would take the solver too long anyway. */
const MOST_TERMS = 150_000;

const leaf = { args: [], free: [], height: 0 } as const;
const NUMBER = { ...leaf, operator: 'constant', sort: 'Int' } as const;
export const YES: Term = { ...leaf, id: 0, operator: 'constant', sort: 'Bool', constant: true };
export const NO: Term = { ...YES, id: 1, constant: false };
export const ZERO: Term = { ...NUMBER, id: 2, constant: ratio(0n) };
export const ONE: Term = { ...NUMBER, id: 3, constant: ratio(1n) };

class Universe {
  readonly terms = new Map<string, Term>([
    ['yes', YES],
    ['no', NO],
    ['0/1', ZERO],
    ['1/1', ONE],
  ]);
  readonly functions = new Map<string, Uninterpreted>();
  readonly numbers = new Map<unknown, number>();
}

let universe = new Universe();

/** Terms made within `work` are its own, so their order never depends on earlier work. */
export function withOwnTerms<T>(work: () => T): T {
  const outer = universe;
  universe = new Universe();
  try {
    return work();
  } finally {
    universe = outer;
  }
}

/** A number that stands for anything in a name, such as a type. */
export function numberFor(thing: unknown): number {
  const number = universe.numbers.get(thing) ?? universe.numbers.size;
  universe.numbers.set(thing, number);
  return number;
}

function interned(key: string, make: (id: number) => Term): Term {
  const { terms } = universe;
  const known = terms.get(key);
  if (known) return known;
  if (terms.size > MOST_TERMS) throw new OutOfReach('The formula grew too large.');
  const made = make(terms.size);
  terms.set(key, made);
  return made;
}

export const idsOf = (terms: readonly Term[]): string => terms.map(({ id }) => id).join();

export function freeIn(terms: readonly Term[]): readonly Term[] {
  const open = terms.filter(({ free }) => free.length > 0);
  return open.length === 1 ? open[0].free : [...new Set(open.flatMap(({ free }) => free))];
}

export function heightOf(terms: readonly Term[]): number {
  return terms.reduce((most, { height }) => Math.max(most, height), 0);
}

/** Simplifies nothing: `logic.ts` and `arithmetic.ts` do. */
export function compound(
  operator: Operator,
  sort: Sort,
  args: readonly Term[],
  { fn, binds }: Pick<Term, 'fn' | 'binds'> = {},
): Term {
  return interned(`${fn?.name ?? operator} ${idsOf(args)} ${idsOf(binds ?? [])}`, (id) => ({
    id,
    operator,
    sort,
    args,
    fn,
    binds,
    free: binds ? freeIn(args).filter((each) => !binds.includes(each)) : freeIn(args),
    height: binds ? heightOf([...args, ...binds]) + 1 : heightOf(args),
  }));
}

export function truth(value: boolean): Term {
  return value ? YES : NO;
}

export function exactly(value: Ratio | bigint | number): Term {
  const constant = typeof value === 'object' ? value : ratio(BigInt(value));
  const sort = constant.under === 1n ? 'Int' : 'Real';
  const key = `${constant.over}/${constant.under}`;
  return interned(key, (id) => ({ ...NUMBER, id, sort, constant }));
}

export function ratioIn({ constant }: Term): Ratio | undefined {
  return typeof constant === 'object' ? constant : undefined;
}

/** Without a name, it is a new one. */
export function variable(sort: Sort, name = String(universe.terms.size), height = 0): Term {
  return interned(`variable ${sort} ${name}`, (id) => {
    const free: Term[] = [];
    const made: Term = { ...leaf, id, operator: 'variable', sort, free, height };
    free.push(made);
    return made;
  });
}

/** The one function with this meaning and these sorts. Users' text never reaches its name. */
export function uninterpreted(
  meaning: string,
  params: readonly Sort[],
  returns: Sort,
): Uninterpreted {
  const { functions } = universe;
  const key = `${params.join()} ${returns} ${meaning}`;
  const fn = functions.get(key) ?? { name: `f${functions.size}`, params, returns };
  functions.set(key, fn);
  return fn;
}

export function apply(fn: Uninterpreted, args: readonly Term[]): Term {
  return compound('apply', fn.returns, args, { fn });
}

/** A value that the solver may choose. */
export function unknown(meaning: string, sort: Sort): Term {
  return apply(uninterpreted(meaning, [], sort), []);
}

/** Every part of the terms, each once and after its own parts. */
export function subtermsOf(
  terms: readonly Term[],
  entering: (term: Term) => boolean = () => true,
): Term[] {
  const found = new Set(terms);
  for (const term of found) {
    if (entering(term)) for (const arg of term.args) found.add(arg);
  }
  return [...found].sort(byAge);
}

export function functionsIn(terms: readonly Term[]): Uninterpreted[] {
  return [...new Set(subtermsOf(terms).flatMap(({ fn }) => fn ?? []))];
}

export function byAge(a: Term, b: Term): number {
  return a.id - b.id;
}
