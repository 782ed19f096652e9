/** A rule's conditions as guards of the optimizer. */
import { constantValue } from '../execute/constant.ts';
import { isNullWhen } from '../facts/outcomes.ts';
import type { Guard } from '../optimize/rule.ts';
import { firstNullable } from '../optimize/rules/guards.ts';
import { unknownAsFalse } from '../optimize/rules/scalar/unknowns.ts';
import type { Simplification } from '../optimize/rules/sites.ts';
import type { Expr } from '../plan/expression.ts';
import { isVolatile } from '../plan/opaqueParts.ts';
import { say } from '../plan/phrase.ts';
import { partsOf, subqueriesIn } from '../plan/traverse.ts';
import type { Condition } from './conditions.ts';
import { expressionOf } from './fragment.ts';
import type { Bindings, Matcher } from './match.ts';

/** `matched` is the part of the site's expression that the rule takes, and `result` what it becomes. */
export type UserMatch = Simplification<{ bindings: Bindings; matched: Expr; result: Expr }>;

function violationOf(condition: Condition, matcher: Matcher): Guard<UserMatch>['violation'] {
  switch (condition.kind) {
    case 'never null':
      return ({ node, bindings }, context) =>
        firstNullable(node, [bindings.values.get(condition.value.name)!], context);
    case 'strict':
      return ({ bindings }) => {
        const { params, body } = bindings.functions.get(condition.name)!;
        const isStrict = params.every((param) => isNullWhen(body, (column) => column === param));
        return isStrict ? undefined : say`${body} need not be NULL where an argument is`;
      };
    case 'sql':
      return ({ bindings }) => {
        const test = matcher.filled(expressionOf(condition.fragment)!, bindings);
        return constantValue(test) === true ? undefined : say`${test} is not known to be TRUE`;
      };
    case 'unknown as false':
      return (match, context) => unknownAsFalse.violation(match, context);
    case 'unique':
    case 'references':
      throw new Error('A rule on relations is not put into the optimizer.');
  }
}

export function guardFor(condition: Condition, matcher: Matcher): Guard<UserMatch> {
  const { text } = condition;
  const requires = condition.kind === 'unknown as false' ? unknownAsFalse.requires : text;
  return { id: text, requires, protects: 'rows', violation: violationOf(condition, matcher) };
}

/** A placeholder stands for one value, which two copies of `random()` are not. */
export const copiesSafely: Guard<UserMatch> = {
  id: 'copies-safely',
  requires: 'nothing that it copies holds a subquery or a function of chance',
  protects: 'rows',
  violation({ result }) {
    const unshareable = partsOf(result).filter(
      (part) => isVolatile(part) || subqueriesIn(part).length > 0,
    );
    const copied = unshareable.find((part, place) => unshareable.indexOf(part) < place);
    return copied && say`${copied} would be evaluated twice`;
  },
};
