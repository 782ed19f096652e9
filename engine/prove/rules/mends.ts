/**
 * Every minimal set of conditions that mends a rule. A set must rule out each counterexample, so
 * only the minimal sets that rule out all the known ones are worth a proof. One that holds is then
 * minimal, and one that fails gives a new counterexample.
 */
import type { Condition } from '../../userRules/conditions.ts';
import type { ReadRule } from '../../userRules/read.ts';
import { candidatesFor } from './candidates.ts';
import type { Inquiry } from './inquiry.ts';
import type { Mend } from './model.ts';
import { meets } from './witness.ts';

const MOST_SETS_TRIED = 150;

type Conditions = readonly Condition[];

export interface Mending {
  readonly added: Conditions;
  readonly outcome: Mend['outcome'];
}

/** The minimal sets that have one of `sets` within them, and one of `remedies` too. */
function alsoHaving(sets: readonly Conditions[], remedies: Conditions): Conditions[] {
  const hasRemedy = (set: Conditions): boolean => set.some((each) => remedies.includes(each));
  const kept = sets.filter(hasRemedy);
  const grown = sets
    .filter((set) => !hasRemedy(set))
    .flatMap((set) => remedies.map((remedy) => [...set, remedy]))
    .filter((set) => !kept.some((smaller) => smaller.every((each) => set.includes(each))));
  return [...kept, ...grown].sort((a, b) => a.length - b.length);
}

export function mendsOf(
  rule: ReadRule,
  inquiry: Inquiry,
): { mendings: Mending[]; hasAll: boolean } {
  const own = rule.when.map(({ text }) => text);
  const candidates = candidatesFor(rule).filter(({ text }) => !own.includes(text));
  const settled = new Set<Conditions>();
  const mendings: Mending[] = [];
  let sets: Conditions[] = [[]];
  const nextSet = (): Conditions | undefined => sets.find((set) => !settled.has(set));

  for (let tried = 0, set = nextSet(); set && tried < MOST_SETS_TRIED; tried++, set = nextSet()) {
    const added = candidates.filter((each) => set?.includes(each));
    const decision = inquiry.decide([...rule.when, ...added]);
    settled.add(set);
    if (decision.verdict === 'unsound') {
      const remedies = candidates.filter((each) => !meets(rule, decision.witness, each));
      sets = alsoHaving(sets, remedies);
    } else if (decision.verdict !== 'contradictory') {
      mendings.push({ added, outcome: decision });
    }
  }

  // A set that was left open may have been refuted since, by a witness that was found for another.
  const isStanding = ({ added }: Mending): boolean =>
    sets.some((set) => set.length === added.length && set.every((each) => added.includes(each)));
  const rankOf = ({ added }: Mending): number => candidates.indexOf(added[0]);
  return {
    mendings: mendings
      .filter(isStanding)
      .sort((a, b) => a.added.length - b.added.length || rankOf(a) - rankOf(b)),
    hasAll: nextSet() === undefined,
  };
}
