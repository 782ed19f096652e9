/** All that can be said of a user's rule: whether it is sound, what it needs and what it does not. */
import type { Condition } from '../../userRules/conditions.ts';
import type { ReadRule } from '../../userRules/read.ts';
import { Inquiry, isSound, type Prover } from './inquiry.ts';
import { mendsOf } from './mends.ts';
import type { NeededCondition, RuleReport, SpareCondition } from './model.ts';
import { truthTableOf } from './truthTable.ts';

const CONTRADICTORY = 'The conditions contradict each other, so the rule would never fire.';

type Weighed = Pick<RuleReport, 'needed' | 'spare'>;

/** Takes each condition in turn out of the sets under which the rule may be sound. */
function weigh(
  own: readonly Condition[],
  sets: readonly (readonly Condition[])[],
  inquiry: Inquiry,
): Weighed {
  const needed: NeededCondition[] = [];
  const spare: SpareCondition[] = [];
  for (const condition of new Set(sets.flat().map(({ text }) => text))) {
    const isIt = ({ text }: Condition): boolean => text === condition;
    const without = sets
      .filter((set) => set.some(isIt))
      .map((set) => inquiry.decide(set.filter((each) => !isIt(each))));
    const refutation = without.find((decision) => decision.verdict === 'unsound');
    if (refutation) needed.push({ condition, example: refutation.example });
    else if (own.some(isIt) && without.every(isSound)) {
      const outcome = without.find(({ verdict }) => verdict === 'bounded') ?? without[0];
      spare.push({ condition, outcome });
    }
  }
  return { needed, spare };
}

/** Without a prover, only a truth table can show that a rule is sound. */
export function examineRule(rule: ReadRule, prover?: Prover): RuleReport {
  const { when } = rule;
  const inquiry = new Inquiry(rule, prover);
  const decision = inquiry.decide(when);
  const finishing = (sets: readonly (readonly Condition[])[]): Omit<RuleReport, 'verdict'> => ({
    ...weigh(when, sets, inquiry),
    truthTable: truthTableOf(rule, when),
    wantsSolver: inquiry.wantsSolver,
  });
  if (decision.verdict === 'contradictory') {
    return { verdict: 'unknown', reason: CONTRADICTORY, ...finishing([]) };
  }
  if (decision.verdict !== 'unsound') return { ...decision, ...finishing([when]) };
  const { mendings, hasAll } = mendsOf(rule, inquiry);
  return {
    verdict: 'unsound',
    example: decision.example,
    mends: mendings.map(({ added, outcome }) => ({
      conditions: added.map(({ text }) => text),
      outcome,
    })),
    hasAllMends: hasAll,
    ...finishing(mendings.map(({ added }) => [...when, ...added])),
  };
}
