/** Two-valued connectives, which fold what they can. */
import { byAge, compound, NO, YES, type Sort, type Term } from './term.ts';

export function not(term: Term): Term {
  if (term.operator === 'constant') return term === YES ? NO : YES;
  return term.operator === 'not' ? term.args[0] : compound('not', 'Bool', [term]);
}

export function conjuncts(term: Term): readonly Term[] {
  return term.operator === 'and' ? term.args : [term];
}

export function all(terms: readonly Term[]): Term {
  const parts = new Set(terms.flatMap(conjuncts));
  parts.delete(YES);
  const args = [...parts].sort(byAge);
  const clashes = (part: Term): boolean => part.operator === 'not' && parts.has(part.args[0]);
  if (parts.has(NO) || args.some(clashes)) return NO;
  return args.length > 1 ? compound('and', 'Bool', args) : (args.at(0) ?? YES);
}

export const any = (terms: readonly Term[]): Term => not(all(terms.map(not)));
export const and = (...terms: Term[]): Term => all(terms);
export const or = (...terms: Term[]): Term => any(terms);
export const implies = (premise: Term, conclusion: Term): Term => or(not(premise), conclusion);

/** A whole number may stand wherever a fraction may. */
export function sortAmong(terms: readonly Term[]): Sort {
  return terms.some(({ sort }) => sort === 'Real') ? 'Real' : terms[0].sort;
}

export function ite(test: Term, yes: Term, no: Term): Term {
  if (test === YES || yes === no) return yes;
  if (test === NO) return no;
  if (test.operator === 'not') return ite(test.args[0], no, yes);
  if (yes === YES) return or(test, no);
  if (yes === NO) return and(not(test), no);
  if (no === YES) return implies(test, yes);
  if (no === NO) return and(test, yes);
  return compound('ite', sortAmong([yes, no]), [test, yes, no]);
}

export function equal(a: Term, b: Term): Term {
  if (a === b) return YES;
  if (a.operator === 'constant' && b.operator === 'constant') return NO;
  const [older, newer] = [a, b].sort(byAge);
  if (older === YES) return newer;
  return older === NO ? not(newer) : compound('=', 'Bool', [older, newer]);
}
