/** The prover, turned on our own optimizer: its rules, their guards and the gallery's bugs. */
import { BUGS } from '../../bugs/index.ts';
import { settingsFor, type Switches } from '../../bugs/settings.ts';
import { planOf } from '../../database/counterexample.ts';
import { againstStep, type Contest } from '../../judge/judge.ts';
import { optimize, type Step } from '../../optimize/driver.ts';
import { GUARD_EXAMPLES } from '../../optimize/examples.ts';
import type { GuardExample } from '../../optimize/examples/tables.ts';
import { guardKey, type Rule } from '../../optimize/rule.ts';
import { RULES } from '../../optimize/rules.ts';
import { proveForAllSizes } from '../../prove/allSizes.ts';
import type { Proof } from '../../prove/proof.ts';
import { prove } from '../../prove/prove.ts';
import type { Z3 } from '../../prove/z3.ts';
import { runSetup } from '../../statements/setup.ts';
import { GOLDEN_CASES, GOLDEN_SETUP } from '../golden/cases.ts';
import { trialOf } from './trial.ts';

export type Verdict = Proof['verdict'];

const WEAKEST_FIRST: readonly Verdict[] = ['different', 'unknown', 'bounded', 'proved'];

export function weakestOf(verdicts: readonly Verdict[]): Verdict {
  return WEAKEST_FIRST.find((verdict) => verdicts.includes(verdict)) ?? 'unknown';
}

/** Every step of the examples on which the rule fires, other rules' steps too. */
export function goldenSteps({ id }: Rule): Step[] {
  return GOLDEN_CASES[id]
    .filter(({ fires }) => fires)
    .flatMap(({ sql }) => optimize(planOf(GOLDEN_SETUP, sql), settingsFor({})).steps);
}

function contestOf(step: Step): Contest {
  return againstStep(step.before, step);
}

export function verdictOnStep(z3: Z3, step: Step): Verdict {
  return prove(z3, GOLDEN_SETUP, contestOf(step)).verdict;
}

/** As `verdictOnStep`, but a step that has a proof is not tried on small tables first. */
export function quickVerdictOnStep(z3: Z3, step: Step): Verdict {
  const contest = contestOf(step);
  const proof = proveForAllSizes(trialOf(z3, GOLDEN_SETUP, contest), contest);
  return proof ? 'proved' : verdictOnStep(z3, step);
}

/** An example that the optimizer gets wrong under these switches. */
export interface Unsoundness {
  readonly kind: 'guard' | 'bug';
  readonly id: string;
  readonly example: GuardExample;
  readonly switches: Switches;
}

/** The other guards keep a query from failing or from being slow, of which a proof says nothing. */
const OF_GUARDS = RULES.flatMap((rule) =>
  rule.guards.flatMap((guard): Unsoundness[] => {
    const id = guardKey(rule, guard);
    const example = GUARD_EXAMPLES.get(id);
    if (guard.protects !== 'rows' || !example) {
      return [];
    }
    return [{ kind: 'guard', id, example, switches: { disabledGuards: [id] } }];
  }),
);

export const UNSOUND: readonly Unsoundness[] = [
  ...OF_GUARDS,
  ...BUGS.map(({ id, example }): Unsoundness => ({
    kind: 'bug',
    id,
    example,
    switches: { bugs: [id] },
  })),
];

/**
 * By the solver alone, which starts from empty tables. `stops planning`: the optimizer gives up
 * with an error, so there is no plan to refute.
 */
export function verdictOnUnsound(
  z3: Z3,
  { example, switches }: Unsoundness,
): Verdict | 'stops planning' {
  const setup = runSetup(example.setup);
  const plan = planOf(setup, example.query);
  const contest = againstStep(plan, optimize(plan, settingsFor(switches)).steps.at(-1));
  return contest.failure ? 'stops planning' : prove(z3, setup, contest).verdict;
}
