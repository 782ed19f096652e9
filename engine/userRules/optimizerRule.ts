/** A user's rule on expressions, as a rule of the optimizer. */
import { SqlError } from '../base/error.ts';
import { shortened } from '../base/wording.ts';
import type { Rule, RuleContext } from '../optimize/rule.ts';
import { replaced, sitesByKind, type Site } from '../optimize/rules/sites.ts';
import { coerce, logical } from '../plan/build.ts';
import { sameExpr } from '../plan/equality.ts';
import { isUntyped, type Expr } from '../plan/expression.ts';
import { firstBreach } from '../plan/invariants.ts';
import type { PlanNode } from '../plan/node.ts';
import { say } from '../plan/phrase.ts';
import { mapOperands, partsOf, replaceNode } from '../plan/traverse.ts';
import { castsImplicitly } from '../types/casts.ts';
import { ofKind } from './conditions.ts';
import { expressionOf } from './fragment.ts';
import { copiesSafely, guardFor, type UserMatch } from './guards.ts';
import { loopWatch } from './loops.ts';
import { Matcher, type Fit } from './match.ts';
import { fragmentsOf, readRule, type ReadRule } from './read.ts';
import { RuleError, type UserRule } from './rule.ts';

const LONGEST_TITLE = 40;

/** Each mention of a value or a function. */
function placeholdersIn(pattern: Expr, matcher: Matcher): string[] {
  return partsOf(pattern).flatMap((part) =>
    part.kind === 'column' ? part.column.name : (matcher.functionOf(part)?.name ?? []),
  );
}

/** Why the optimizer cannot take the rule, if it cannot. */
export function whyNotInOptimizer(rule: ReadRule): string | undefined {
  const fragments = fragmentsOf(rule);
  const patterns = fragments.flatMap((fragment) => expressionOf(fragment) ?? []);
  if (rule.isOfQueries || rule.relations.length > 0 || patterns.length < fragments.length) {
    return 'The optimizer takes only a rule on two expressions, without relations, aggregates or windows.';
  }
  const matcher = new Matcher(rule.functions);
  const [bound, ...others] = patterns.map((pattern) => placeholdersIn(pattern, matcher));
  const stray = [
    ...others.flat(),
    ...ofKind(rule.when, 'never null').map(({ value }) => value.name),
    ...ofKind(rule.when, 'strict').map(({ name }) => name),
  ].find((name) => !bound.includes(name));
  return (
    stray && `"from" does not mention ${stray}, so the optimizer cannot tell what it stands for.`
  );
}

/** An AND within an AND is one AND, as the binder and the other rules have it. */
function flattened(expr: Expr): Expr {
  const inner = mapOperands(expr, flattened);
  if (inner.kind !== 'and' && inner.kind !== 'or') return inner;
  const isNested = inner.operands.some(({ kind }) => kind === inner.kind);
  return isNested ? logical(inner.kind, inner.operands, inner.span) : inner;
}

/** A projection or a grouping that only hands a column on computes nothing to rewrite. */
function isHandedOn({ node, expr, parent }: Site): boolean {
  return (
    !parent && expr.kind === 'column' && (node.kind === 'project' || node.kind === 'aggregate')
  );
}

function matchOf(site: Site, { bindings, taken = [] }: Fit, to: Expr, matcher: Matcher): UserMatch {
  const { expr } = site;
  const filled = flattened(matcher.filled(to, bindings));
  const isWidened = isUntyped(filled) || castsImplicitly(filled.type, expr.type);
  const result = isWidened ? coerce(filled, expr.type) : filled;
  const whole = { ...site, bindings, matched: expr, result, to: result };
  if (expr.kind !== 'and' && expr.kind !== 'or') return whole;
  if (taken.length === 0 || taken.length === expr.operands.length) return whole;
  const first = Math.min(...taken);
  const operands = expr.operands.flatMap((operand, place) => {
    if (place === first) return result;
    return taken.includes(place) ? [] : operand;
  });
  const matched = { ...expr, operands: taken.map((place) => expr.operands[place]) };
  return { ...whole, matched, to: logical(expr.kind, operands, expr.span) };
}

function rewritten(name: string, match: UserMatch, { plan }: RuleContext): PlanNode {
  const { expr, to, node } = match;
  const broken = (how: string): SqlError =>
    new SqlError('bind', `The rule "${name}" breaks the plan: ${how}.`, expr.span);
  if (to.type !== expr.type) {
    throw broken(
      `it gives ${to.type.name} where ${expr.type.name} is read. Add a CAST to its "to"`,
    );
  }
  const replacement = replaced(match, { ...to, span: to.span ?? expr.span });
  const breach = firstBreach({ ...plan, root: replaceNode(plan.root, node, replacement) });
  if (breach !== undefined) throw broken(breach);
  return replacement;
}

function summaryOf({ source: { from, to, given } }: ReadRule): string {
  const types = given.length > 0 ? `, given ${given.join(', ')}` : '';
  return `Your rule. It turns ${from.trim()} into ${to.trim()}${types}.`;
}

function asOptimizerRule(rule: ReadRule): Rule<UserMatch> {
  const refusal = whyNotInOptimizer(rule);
  if (refusal !== undefined) throw new SqlError('unsupported', refusal);
  const { name } = rule.source;
  const [from, to] = [expressionOf(rule.from)!, expressionOf(rule.to)!];
  const matcher = new Matcher(rule.functions);
  const mentions = placeholdersIn(to, matcher);
  const mayCopy = new Set(mentions).size < mentions.length || rule.functions.length > 0;
  const conditions = new Map(rule.when.map((condition) => [condition.text, condition]));
  return {
    id: name,
    title: shortened(name, LONGEST_TITLE),
    summary: summaryOf(rule),
    isUsers: true,
    repeats: true,
    loopWatch: () => loopWatch(name),
    matches: (node) =>
      [...sitesByKind(node).values()]
        .flat()
        .filter((site) => !isHandedOn(site))
        .flatMap((site) =>
          matcher.fits(from, site.expr).map((fit) => matchOf(site, fit, to, matcher)),
        )
        .filter((match) => !sameExpr(match.to, match.expr)),
    guards: [
      ...[...conditions.values()].map((condition) => guardFor(condition, matcher)),
      ...(mayCopy ? [copiesSafely] : []),
    ],
    rewrite: (match, context) => rewritten(name, match, context),
    account: ({ matched, result, expr }) => ({
      explanation: say`Your rule "${name}" turns ${matched} into ${result}.`,
      withheld: say`Your rule "${name}" did not turn ${matched} into ${result}`,
      span: expr.span,
    }),
  };
}

/** Throws SqlError, without a span: one would be taken for a place in the query. */
export function optimizerRuleOf(source: UserRule): Rule {
  try {
    return asOptimizerRule(readRule(source));
  } catch (error) {
    if (!(error instanceof SqlError)) throw error;
    const where = error instanceof RuleError ? ` In its "${error.place.field}":` : '';
    throw new SqlError(
      error.kind,
      `The rule "${source.name}" cannot be used.${where} ${error.message}`,
    );
  }
}
