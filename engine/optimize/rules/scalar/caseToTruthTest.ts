import { is, isNot } from '../../../plan/build.ts';
import { say } from '../../../plan/phrase.ts';
import { cannotFail } from '../guards.ts';
import { expressionRule } from '../sites.ts';
import { indicatorOf, type Indicator } from './booleans.ts';
import { exposedAsValue } from './unknowns.ts';

/** IS TRUE sends UNKNOWN the way of FALSE, just as WHEN does, so this is exact everywhere. */
export const caseToTruthTest = expressionRule<'case', Indicator>({
  id: 'case-to-truth-test',
  title: 'CASE → IS TRUE',
  summary: 'Replaces CASE WHEN p THEN TRUE ELSE FALSE END by p IS TRUE.',
  kinds: ['case'],
  simplify({ expr }) {
    const found = indicatorOf(expr);
    return found && { ...found, to: (found.otherwise ? isNot : is)(found.condition, true) };
  },
  guards: [cannotFail(({ condition }) => exposedAsValue(condition))],
  since: () => say`both treat UNKNOWN like FALSE`,
});
