import fc from 'fast-check';
import { expect, test } from 'vitest';
import { all, any, not, variable, type Compound, type Formula } from './formula.ts';
import { solve } from './solver.ts';
import { Theory } from './theory.ts';

const VARIABLES = Array.from({ length: 6 }, variable);

const { formula } = fc.letrec<{ formula: Formula }>((tie) => ({
  formula: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(...VARIABLES),
    tie('formula').map(not),
    fc.array(tie('formula'), { minLength: 2, maxLength: 3 }).map(all),
    fc.array(tie('formula'), { minLength: 2, maxLength: 3 }).map(any),
  ),
}));

const compounds = fc
  .array(formula, { minLength: 1, maxLength: 8 })
  .map((formulas) => formulas.filter((each) => typeof each !== 'boolean'));

function holds(each: Compound, holding: readonly Formula[]): boolean {
  if (each.kind === 'variable') return holding.includes(each);
  if (each.kind === 'not') return !holds(each.operand, holding);
  return each.operands.every((operand) => holds(operand, holding));
}

function isSatisfiable(formulas: readonly Compound[]): boolean {
  return Array.from({ length: 2 ** VARIABLES.length }, (_, bits) =>
    VARIABLES.filter((_each, i) => (bits >> i) & 1),
  ).some((holding) => formulas.every((each) => holds(each, holding)));
}

test('a model satisfies every formula, and a core contradicts itself', () => {
  const kinds = new Set<string>();
  const isRight = (formulas: Compound[]): boolean => {
    const solution = solve(formulas);
    kinds.add(solution.kind);
    if (solution.kind === 'model') return formulas.every((each) => holds(each, solution.holding));
    return (
      solution.kind === 'contradiction' && !isSatisfiable(solution.core.map((at) => formulas[at]))
    );
  };
  fc.assert(fc.property(compounds, isRight), { seed: 1, numRuns: 2000 });
  expect(kinds).toEqual(new Set(['model', 'contradiction']));
});

test('the premises of a refutation do rule its formula out', () => {
  const isRight = ([goal, ...others]: Compound[]): boolean => {
    const premises = new Theory(others.map((each) => ({ holds: each }))).refutation(goal);
    return !premises || !isSatisfiable([goal, ...premises.map((premise) => premise.holds)]);
  };
  fc.assert(fc.property(compounds, isRight), { seed: 2, numRuns: 1000 });
});

test('a problem that is too hard is left undecided', () => {
  const sits = Array.from({ length: 10 }, () => Array.from({ length: 9 }, variable));
  const apart = sits.flatMap((pigeon, i) =>
    sits.slice(i + 1).flatMap((other) => pigeon.map((hole, at) => not(all([hole, other[at]])))),
  );
  const formulas = [...sits.map(any), ...apart].filter((each) => typeof each !== 'boolean');
  expect(solve(formulas)).toEqual({ kind: 'undecided' });
});
