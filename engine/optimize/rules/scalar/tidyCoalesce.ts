import { coalesce } from '../../../plan/build.ts';
import { withoutRepeats } from '../../../plan/equality.ts';
import { isLiteral, type Expr } from '../../../plan/expression.ts';
import { say } from '../../../plan/phrase.ts';
import { expressionRule } from '../sites.ts';

function argumentsOf(expr: Expr): readonly Expr[] {
  return expr.kind === 'coalesce' ? expr.operands.flatMap(argumentsOf) : [expr];
}

/** An argument is reached only when all before it are NULL, so a repeat of one is NULL too. */
export const tidyCoalesce = expressionRule({
  id: 'tidy-coalesce',
  title: 'Tidy COALESCE',
  summary: 'Flattens nested COALESCEs, and drops arguments that are the constant NULL or repeats.',
  housekeeping: true,
  kinds: ['coalesce'],
  simplify({ expr }) {
    const kept = withoutRepeats(argumentsOf(expr)).filter((each) => !isLiteral(each, null));
    if (kept.length <= 1) return { to: kept.at(0) ?? expr.operands[0] };
    const isTidy =
      kept.length === expr.operands.length && kept.every((each, i) => each === expr.operands[i]);
    return isTidy ? undefined : { to: coalesce(kept) };
  },
  guards: [],
  since: () => say`the first value that is not NULL stays the same`,
});
