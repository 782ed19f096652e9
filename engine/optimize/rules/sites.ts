/** Every expression within a node, with how it is used, so that rules can work on expressions. */
import { addTo } from '../../base/groups.ts';
import { expressionContext, operandContext, type UnknownAs } from '../../facts/usage.ts';
import type { Expr } from '../../plan/expression.ts';
import { memoized } from '../../plan/memo.ts';
import type { PlanNode } from '../../plan/node.ts';
import { say } from '../../plan/phrase.ts';
import { expressionsOf, mapExpressions, mapOperands, operandsOf } from '../../plan/traverse.ts';
import type { Account, Guard, Rule, RuleContext } from '../rule.ts';

/** One expression can stand in several places, so a place is a path and not an object. */
export interface Site<Found extends Expr = Expr> {
  readonly node: PlanNode;
  readonly expr: Found;
  readonly unknownAs: UnknownAs;
  readonly parent?: Site;
  /** Among the parent's operands, or else among the node's expressions. */
  readonly position: number;
}

export const sitesByKind = memoized((node: PlanNode): ReadonlyMap<Expr['kind'], Site[]> => {
  const sites = new Map<Expr['kind'], Site[]>();
  function visit(site: Site): void {
    const { expr, unknownAs } = site;
    addTo(sites, expr.kind, site);
    operandsOf(expr).forEach((operand, position) => {
      visit({
        node,
        expr: operand,
        unknownAs: operandContext(expr, position, unknownAs),
        parent: site,
        position,
      });
    });
  }
  expressionsOf(node).forEach((expr, position) => {
    visit({ node, expr, unknownAs: expressionContext(node, position), position });
  });
  return sites;
});

export type OfKind<Kind extends Expr['kind']> = Expr & { kind: Kind };

export function sitesOf<Kind extends Expr['kind']>(
  node: PlanNode,
  kinds: readonly Kind[],
): Site<OfKind<Kind>>[] {
  const all = sitesByKind(node);
  return kinds.flatMap((kind) => all.get(kind) ?? []) as Site<OfKind<Kind>>[];
}

/** The site's node, with another expression in that place. */
export function replaced({ node, parent, position }: Site, replacement: Expr): PlanNode {
  let visited = 0;
  const swap = (expr: Expr): Expr => (visited++ === position ? replacement : expr);
  return parent ? replaced(parent, mapOperands(parent.expr, swap)) : mapExpressions(node, swap);
}

/** A place, what it would become, and whatever else the guards need. */
export type Simplification<Extra = unknown, Found extends Expr = Expr> = Site<Found> & {
  readonly to: Expr;
} & Extra;

interface ExpressionRule<Kind extends Expr['kind'], Extra> extends Pick<
  Rule,
  'id' | 'title' | 'summary' | 'housekeeping'
> {
  readonly kinds: readonly Kind[];
  simplify(site: Site<OfKind<Kind>>, context: RuleContext): ({ to: Expr } & Extra) | undefined;
  readonly guards: readonly Guard<Simplification<Extra, OfKind<Kind>>>[];
  /** Completes "x becomes y, since ...". */
  since(match: Simplification<Extra, OfKind<Kind>>, context: RuleContext): Account['explanation'];
}

export function expressionRule<Kind extends Expr['kind'], Extra = unknown>(
  rule: ExpressionRule<Kind, Extra>,
): Rule<Simplification<Extra, OfKind<Kind>>> {
  return {
    ...rule,
    repeats: true,
    matches(node, context) {
      const matches = [];
      for (const site of sitesOf(node, rule.kinds)) {
        const found = rule.simplify(site, context);
        if (found) matches.push({ ...site, ...found });
      }
      return matches;
    },
    rewrite: (match) => replaced(match, { ...match.to, span: match.to.span ?? match.expr.span }),
    account(match, context) {
      const { expr, to } = match;
      const operand = operandsOf(expr).find((each) => each.kind === 'column');
      return {
        explanation: say`${expr} becomes ${to}, since ${rule.since(match, context)}.`,
        withheld: say`${expr} did not become ${to}`,
        span: expr.span,
        focus: operand?.column,
      };
    },
  };
}
