/** Binding variables, and putting terms in their place. */
import { divide, floor, less, multiply, sum } from './arithmetic.ts';
import { all, and, conjuncts, equal, ite, not } from './logic.ts';
import { compound, heightOf, variable, type Term } from './term.ts';

export type Rewrite = (term: Term) => Term;

export function rebuilt(term: Term, args: readonly Term[]): Term {
  const [first, second, third] = args;
  switch (term.operator) {
    case 'not':
      return not(first);
    case 'and':
      return all(args);
    case 'ite':
      return ite(first, second, third);
    case '=':
      return equal(first, second);
    case '<':
      return less(first, second);
    case '+':
      return sum(args);
    case '*':
      return args.reduce(multiply);
    case 'div':
    case 'mod':
      return divide(term.operator, first, second);
    case 'to_int':
      return floor(first);
    default:
      return compound(term.operator, term.sort, args, term);
  }
}

/** Replaces the outermost parts for which `replace` gives something. Only open terms are asked. */
export function replacing(replace: (term: Term) => Term | undefined): Rewrite {
  const done = new Map<Term, Term>();
  return function rewrite(term: Term): Term {
    if (term.free.length === 0) return term;
    const result =
      done.get(term) ??
      replace(term) ??
      (term.operator === 'variable' ? term : rebuilt(term, term.args.map(rewrite)));
    done.set(term, result);
    return result;
  };
}

export function substituting(variables: readonly Term[], values: readonly Term[]): Rewrite {
  return replacing((term) => {
    if (!term.free.some((each) => variables.includes(each))) return term;
    return term.operator === 'variable' ? values[variables.indexOf(term)] : undefined;
  });
}

/** Bound variables are named by the height of their quantifier, so like formulas are one term. */
function bind(variables: readonly Term[], parts: readonly Term[]): Term {
  const used = variables.filter((each) => parts[0].free.includes(each));
  if (used.length === 0) return parts[0];
  const height = heightOf(parts);
  const binds = used.map(({ sort }, i) => variable(sort, `bound ${height} ${i}`, height));
  return compound('exists', 'Bool', parts.map(substituting(used, binds)), { binds });
}

export function exists(variables: readonly Term[], body: Term): Term {
  if (variables.length === 0) return body;
  const isInside = ({ free }: Term): boolean => free.some((each) => variables.includes(each));
  const parts = conjuncts(body);
  const outside = parts.filter((part) => !isInside(part));
  return and(...outside, bind(variables, [all(parts.filter(isInside))]));
}

/** The solver takes an instance wherever it meets all of the `triggers`. */
export function forAll(
  variables: readonly Term[],
  body: Term,
  triggers: readonly Term[] = [],
): Term {
  const isTriggered = variables.every((each) => body.free.includes(each));
  return not(bind(variables, [not(body), ...(isTriggered ? triggers : [])]));
}
