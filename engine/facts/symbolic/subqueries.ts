/** Subqueries. The row that stands for a subquery's rows is the one that decides its result. */
import { conjunctsOf } from '../../plan/build.ts';
import { columnsIn, emits } from '../../plan/columns.ts';
import { isLiteral, type Expr, type Quantified, type Subquery } from '../../plan/expression.ts';
import type { MarkJoin, Relation } from '../../plan/node.ts';
import { say } from '../../plan/phrase.ts';
import { following, neverNull, type Nullability } from '../fact.ts';
import { all, any, not, variable } from '../logic/formula.ts';
import { comparison, conjunction, disjunction, negation } from './conditions.ts';
import { truthContent, truthOf } from './content.ts';
import { allHold, type Given, type Premise } from './given.ts';
import { hasRow, sureMatch } from './matches.ts';
import { fromOperands, type Operand } from './operands.ts';
import { passing, valueIn, type Scope } from './rows.ts';
import { distinct, ruledBy, twoValued } from './value.ts';
import type { Logical, SymbolicValue } from './value.ts';

const EXISTS = neverNull('subquery', () => say`EXISTS is always TRUE or FALSE`);

/** Whether some row gives TRUE, else whether one gives UNKNOWN. */
function searched(premises: readonly Premise[], sought: Logical): Logical {
  const isFound = all([variable(), allHold(premises)]);
  return {
    isNull: all([isFound, sought.isNull]),
    content: truthContent(all([isFound, truthOf(sought.content)])),
  };
}

function scalar({ root, columns: [column] }: Relation, scope: Scope): SymbolicValue {
  const { values, premises } = scope.rowsOf(root);
  const value = valueIn(values, column);
  const sure = sureMatch(root, [], scope);
  const found = hasRow(root, scope);
  const reason = (given: Given): Nullability => {
    const output = given.with(premises).factOf(value);
    const fact = scope.rules.scalarSubquery(output, column, !given.allows(not(found)));
    if (fact.nullable || !sure?.source) return fact;
    const { kind, source } = sure;
    return neverNull(kind, () => say`${source()} gives the subquery a row`, output);
  };
  return ruledBy(reason(scope.given), {
    isNull: any([not(found), all([value.isNull, allHold(premises())])]),
    content: value.content,
    reason,
  });
}

/** Row values that are ordered are told apart no further than by their NULLs. */
function rowComparison(expr: Quantified, pairs: readonly SymbolicValue[][]): Logical {
  const { operator, operands } = expr;
  const parts = pairs.map(([probe, value], i) =>
    comparison(operator, probe, value, operands[i].type),
  );
  if (operator === '=' || parts.length === 1) return conjunction(parts);
  if (operator === '<>') return disjunction(parts);
  const laterIsNull = all([variable(), any(parts.map(({ isNull }) => isNull))]);
  return { isNull: any([parts[0].isNull, laterIsNull]), content: truthContent(variable()) };
}

function quantified(expr: Quantified, probes: readonly Operand[], scope: Scope): SymbolicValue {
  const { root, columns } = expr.query;
  const { values, premises } = scope.rowsOf(root);
  const listed = columns.map((column) => valueIn(values, column));
  const compared = rowComparison(
    expr,
    probes.map(({ value }, i) => [value, listed[i]]),
  );
  // ALL looks for a counterexample.
  const result =
    expr.quantifier === 'any'
      ? searched(premises(), compared)
      : negation(searched(premises(), negation(compared)));
  const reason = (given: Given): Nullability => {
    const within = given.with(premises);
    const culprit = listed.findIndex((value) => within.factOf(value).nullable);
    if (culprit >= 0) {
      return following("the subquery's", columns[culprit], within.factOf(listed[culprit]));
    }
    const probe = fromOperands(probes, within);
    return probe.nullable
      ? probe
      : neverNull('subquery', () => say`neither side of the comparison can be NULL`);
  };
  return ruledBy(reason(scope.given), { ...result, reason });
}

export function subqueryValue(
  expr: Subquery,
  operands: readonly Operand[],
  scope: Scope,
): SymbolicValue {
  if (expr.kind === 'scalar') return scalar(expr.query, scope);
  if (expr.kind === 'quantified') return quantified(expr, operands, scope);
  return distinct({ ...twoValued(hasRow(expr.query.root, scope)), reason: () => EXISTS });
}

function markReason(join: MarkJoin, scope: Scope, given: Given): Nullability {
  if (isLiteral(join.comparison, true)) return EXISTS;
  const factOf = (expr: Expr): Nullability => given.factOf(scope.valueOf(expr));
  const fact = factOf(join.comparison);
  if (!fact.nullable) {
    return neverNull('subquery', () => say`neither the probe key nor the build key can be NULL`);
  }
  const keys = conjunctsOf(join.comparison).flatMap((part) =>
    part.kind === 'compare' ? [part.right, part.left] : [],
  );
  const key = keys.find((each) => factOf(each).nullable);
  if (!key) return fact;
  const isBuild = columnsIn(key).some((column) => emits(join.right, column));
  return following(isBuild ? 'the build key' : 'the probe key', key, factOf(key));
}

/** `scope` sees both sides, and `probe` is what is known of the left one. */
export function markValue(join: MarkJoin, scope: Scope, probe: Given): SymbolicValue {
  const build = [...scope.rowsOf(join.right).premises(), ...passing(join.on, 'condition', scope)];
  const reason = (given: Given): Nullability =>
    markReason(
      join,
      scope,
      given.with(() => build),
    );
  const result = searched(build, scope.valueOf(join.comparison));
  if (!join.replica) return ruledBy(reason(probe), { ...result, reason });
  // A faulty operator may call any row a match.
  const content = truthContent(variable());
  return ruledBy(reason(probe), { isNull: variable(), content, reason });
}
