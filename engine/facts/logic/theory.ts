/** A list of premises, and what they rule out. */
import { addTo } from '../../base/groups.ts';
import { memoized } from '../../plan/memo.ts';
import { implies, negated, partsOf, type Compound, type Formula } from './formula.ts';
import { solve } from './solver.ts';

/** Leaving a premise out can only lose a fact, so a question gets the nearest, up to this size. */
const MOST_PARTS = 1000;

const measured = memoized((formula: Compound) => {
  const parts = [...partsOf(formula)];
  return { size: parts.length, variables: parts.filter(({ kind }) => kind === 'variable') };
});

export interface Statement {
  readonly holds: Formula;
  /** It holds only then, as a table's CHECK does only where a join has not padded the table. */
  readonly when?: Formula;
}

export const formulaOf = memoized(({ holds, when = true }: Statement) => implies(when, holds));

/**
 * A question meets only the premises that it is linked to by variables. That bounds its cost, and
 * keeps a contradiction elsewhere, as in `WHERE FALSE`, from proving anything and everything.
 */
export class Theory<Premise extends Statement> {
  private readonly byVariable = new Map<Compound, Premise[]>();
  private readonly answers = new Map<Compound, readonly Premise[] | undefined>();

  /** Later premises count as nearer. */
  constructor(premises: readonly Premise[]) {
    for (const premise of premises.toReversed()) {
      // Many premises share one condition, which alone does not make them relevant.
      const { holds } = premise;
      if (typeof holds === 'boolean') continue;
      for (const each of measured(holds).variables) addTo(this.byVariable, each, premise);
    }
  }

  /** The premises that rule the formula out. Nothing, if it may hold. */
  refutation(formula: Formula): readonly Premise[] | undefined {
    if (typeof formula === 'boolean') return formula ? undefined : [];
    const used = new Set<Premise>();
    // A disjunction is taken apart, since the columns of a padded side all share one of its parts.
    const goals = new Set([formula]);
    for (const goal of goals) {
      if (goal.kind === 'not' && goal.operand.kind === 'all') {
        for (const operand of goal.operand.operands) goals.add(negated(operand));
        continue;
      }
      if (!this.answers.has(goal)) this.answers.set(goal, this.refute(goal));
      const premises = this.answers.get(goal);
      if (!premises) return undefined;
      for (const premise of premises) used.add(premise);
    }
    return [...used];
  }

  private refute(goal: Compound): readonly Premise[] | undefined {
    const near = this.near(goal);
    if (near.size === 0 && goal.kind === 'variable') return undefined;
    const solution = solve([goal, ...near.values()]);
    if (solution.kind === 'contradiction') {
      return [...near.keys()].filter((_, at) => solution.core.includes(at + 1));
    }
    for (const each of solution.kind === 'model' ? solution.holding : []) {
      if (!this.answers.has(each)) this.answers.set(each, undefined);
    }
    return undefined;
  }

  private near(goal: Compound): Map<Premise, Compound> {
    const found = new Map<Premise, Compound>();
    const variables = new Set(measured(goal).variables);
    let parts = 0;
    for (const each of variables) {
      for (const premise of this.byVariable.get(each) ?? []) {
        const formula = formulaOf(premise);
        if (found.has(premise) || typeof formula === 'boolean') continue;
        if (parts > MOST_PARTS) return found;
        found.set(premise, formula);
        parts += measured(formula).size;
        for (const linked of measured(formula).variables) variables.add(linked);
      }
    }
    return found;
  }
}
