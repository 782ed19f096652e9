/** What the search refutes, the prover may never call equal. */
import { proveByParts, proveForAllSizes } from '../../prove/allSizes.ts';
import { checkUpTo } from '../../prove/bounded.ts';
import type { Z3 } from '../../prove/z3.ts';
import { Search } from '../../search/search.ts';
import type { Dice } from '../generator/dice.ts';
import { mutantOf } from './mutants.ts';
import type { Checked, Sample } from './run.ts';
import { trialOf } from './trial.ts';

const SEARCHED_DATABASES = 40;
/** The solver takes long over larger tables. */
const LARGEST_BOUND = 3;
/** In the solver's steps. A proof is found in few, and failing to find one takes all that there are. */
const ALLOWANCE = 50_000;

export function checkMutant(z3: Z3, { setup, query }: Sample, dice: Dice): Checked {
  const mutant = mutantOf(setup, query, dice);
  if (!mutant) {
    return { outcomes: ['no mutant'] };
  }
  const { contest, origin } = mutant;
  const kind = contest.leftIs ? 'pairs by an unsound optimizer' : 'pairs by an edit';
  const { counterexample } = new Search(setup, contest, { databases: SEARCHED_DATABASES }).run();
  if (!counterexample) {
    return { outcomes: [kind] };
  }

  const size = Math.max(1, ...counterexample.tables.map(({ rows }) => rows.length));
  const bounded =
    size <= LARGEST_BOUND ? checkUpTo(trialOf(z3, setup, contest), size).verdict : 'not tried';
  // `prove` would stop at the bound's counterexample, and so hide a false proof.
  const isProved = [proveByParts, proveForAllSizes].some(
    (attempt) => attempt(trialOf(z3, setup, contest, ALLOWANCE), contest) !== undefined,
  );
  const outcomes = [kind, 'refuted by the search', `refuted, and within that size: ${bounded}`];
  if (!isProved && bounded !== 'equal') {
    return { outcomes };
  }
  const claim = isProved ? 'proved for all sizes' : `called equal up to ${size}`;
  return { outcomes, fault: `It was ${claim} with\n${origin}\nbut see\n${counterexample.inserts}` };
}
