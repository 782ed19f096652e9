/** Asks Z3 whether a formula can hold. Its work is counted, so every machine gives one answer. */
import type { Z3 } from '../z3.ts';
import { all, equal } from './logic.ts';
import { linearized, nonlinearityOf } from './nonlinear.ts';
import { ratio, ratioOfDecimal, times, type Ratio } from './ratio.ts';
import { assertionOf } from './script.ts';
import { exactly, NO, truth, unknown, type Term } from './term.ts';

/** Gives the constant that a wanted term is. */
export type Model = (term: Term) => Term;

export type Outcome = Model | 'impossible' | 'undecided';

export interface Question {
  /** The most steps that it may take. */
  readonly effort: number;
  readonly wanted?: readonly Term[];
  /** Guesses instances of quantifiers from trial models. Without it, only triggers give them. */
  readonly guesses?: boolean;
  /** The formula gives the unknowns their values, so that their products cost nothing. */
  readonly isPinned?: boolean;
}

const MOST_NONLINEARITY = 8;
const NONLINEAR_EFFORT = 300_000;

type Printed = string | Printed[];

function parsed(text: string): Printed[] {
  const open: Printed[][] = [[]];
  for (const [token] of text.matchAll(/[()]|[^\s()]+/g)) {
    const list = open[open.length - 1];
    if (token === ')') open.pop();
    else if (token === '(') list.push(open[open.push([]) - 1]);
    else list.push(token);
  }
  return open[0];
}

function numberOf(printed: Printed): Ratio {
  if (typeof printed === 'string') return ratioOfDecimal(printed);
  const [first, second] = printed.slice(1).map(numberOf);
  return times(first, printed[0] === '-' ? ratio(-1n) : ratio(second.under, second.over));
}

function constantOf(printed: Printed): Term {
  if (printed === 'true' || printed === 'false') return truth(printed === 'true');
  return exactly(numberOf(printed));
}

export class Solver {
  private readonly z3: Z3;
  /** What is left for all questions together. */
  private allowance: number;

  constructor(z3: Z3, allowance: number) {
    this.z3 = z3;
    this.allowance = allowance;
  }

  get isSpent(): boolean {
    return this.allowance <= 0;
  }

  solve(formula: Term, { effort, wanted = [], guesses = true, isPinned }: Question): Outcome {
    if (formula === NO) return 'impossible';
    if (this.isSpent) return 'undecided';
    const asked = [...new Set(wanted)].filter(({ operator }) => operator !== 'constant');
    const names = asked.map(({ sort }, i) => unknown(`answer ${i}`, sort));
    const whole = all([formula, ...asked.map((term, i) => equal(names[i], term))]);
    const nonlinearity = isPinned ? 0 : nonlinearityOf(whole);
    const isExact = nonlinearity <= MOST_NONLINEARITY;
    const most = nonlinearity > 0 && isExact ? NONLINEAR_EFFORT : Infinity;
    const script = [
      `(set-option :rlimit ${Math.min(effort, most, this.allowance)})`,
      assertionOf(isExact ? whole : linearized(whole)),
      // A plain check-sat starts a timer's thread. Algebraic numbers take long within few steps.
      `(check-sat-using (then simplify solve-eqs (using-params smt :mbqi ${guesses} :arith.nl.nra false)))`,
      '(get-info :rlimit)',
      asked.length > 0 ? `(get-value (${names.map(({ fn }) => fn?.name).join(' ')}))` : '',
    ];
    const output = this.z3(script.join('\n'));
    const [answer, spent = [], values] = parsed(output);
    this.allowance -= Number(spent.at(1)) || effort;
    if (answer === 'unsat') return 'impossible';
    if (answer === 'unknown' || /resource limit|canceled/.test(output)) return 'undecided';
    // An assertion that was turned down is reported first, and would leave the others to answer.
    if (answer !== 'sat') throw new Error(`The solver said: ${output.slice(0, 300)}`);
    const model = new Map(asked.map((term, i) => [term, constantOf(values[i][1])]));
    return (term) => model.get(term) ?? term;
  }
}
