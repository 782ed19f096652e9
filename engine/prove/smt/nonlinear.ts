/** Products and quotients of unknowns, on which the solver's time is out of step with its count. */
import { factorsOf, multiply } from './arithmetic.ts';
import { rebuilt } from './quantifiers.ts';
import { apply, ratioIn, subtermsOf, uninterpreted, type Term } from './term.ts';

/** How many unknown factors and divisors it has beyond a linear term's. */
function degreeOf(term: Term): number {
  if (term.operator === '*') return factorsOf(term)[1].length - 1;
  const divides = term.operator === 'div' || term.operator === 'mod';
  return Number(divides && !ratioIn(term.args[1]));
}

export function nonlinearityOf(formula: Term): number {
  return subtermsOf([formula]).reduce((total, term) => total + degreeOf(term), 0);
}

function uninterpretedForm(term: Term, args: readonly Term[]): Term {
  const hasCoefficient = term.operator === '*' && ratioIn(args[0]) !== undefined;
  const operands = hasCoefficient ? args.slice(1) : args;
  const sorts = operands.map(() => term.sort);
  const result = apply(uninterpreted(`nonlinear ${term.operator}`, sorts, term.sort), operands);
  return hasCoefficient ? multiply(args[0], result) : result;
}

/** With uninterpreted functions in their place. What cannot hold then cannot hold at all. */
export function linearized(formula: Term): Term {
  const done = new Map<Term, Term>();
  for (const term of subtermsOf([formula])) {
    const args = term.args.map((arg) => done.get(arg) ?? arg);
    if (degreeOf(term) > 0) done.set(term, uninterpretedForm(term, args));
    else if (args.some((arg, i) => arg !== term.args[i])) done.set(term, rebuilt(term, args));
  }
  return done.get(formula) ?? formula;
}
