/** When a simplification may trade UNKNOWN for TRUE or FALSE, or the other way round. */
import { canFail } from '../../../facts/failure.ts';
import type { Expr } from '../../../plan/expression.ts';
import { say, type Phrase } from '../../../plan/phrase.ts';
import { partsOf } from '../../../plan/traverse.ts';
import type { Guard } from '../../rule.ts';
import { firstNullable } from '../guards.ts';
import type { Site } from '../sites.ts';

/** A simplification that is exact unless `subject` is NULL, when UNKNOWN turns into `nullGives`. */
export interface NullCase {
  readonly subject: Expr;
  readonly nullGives: boolean;
}

const word = (truth: boolean): string => (truth ? 'TRUE' : 'FALSE');

function unknownCountsAs({ unknownAs }: Site, truth: boolean): boolean {
  return unknownAs === String(truth);
}

export const nullUnseen: Guard<Site & NullCase> = {
  id: 'null-unseen',
  requires: 'the value is never NULL, or nothing can tell UNKNOWN from what takes its place',
  protects: 'rows',
  violation(match, context) {
    if (unknownCountsAs(match, match.nullGives)) return undefined;
    const nullable = firstNullable(match.node, [match.subject], context);
    return (
      nullable && say`${nullable}, and here UNKNOWN does not count as ${word(match.nullGives)}`
    );
  },
};

/** Why `nullUnseen` is taken to hold. */
export function whyNullIsUnseen(match: Site & NullCase): Phrase {
  return unknownCountsAs(match, match.nullGives)
    ? say`here UNKNOWN counts as ${word(match.nullGives)}`
    : say`${match.subject} is never NULL`;
}

export const unknownAsFalse: Guard<Site> = {
  id: 'unknown-as-false',
  requires: 'UNKNOWN counts as FALSE there, as it does in WHERE but not under NOT',
  protects: 'rows',
  violation: (site) =>
    unknownCountsAs(site, false) ? undefined : say`here UNKNOWN does not count as FALSE`,
};

/** Whether the executor asks only "is it TRUE?", and so gives up on an AND at its first UNKNOWN. */
export function isTested({ parent, position, unknownAs }: Site): boolean {
  if (!parent) return unknownAs === 'false';
  const { expr } = parent;
  if (expr.kind === 'case') return position % 2 === 0 && position < expr.branches.length * 2;
  return (expr.kind === 'and' || expr.kind === 'or') && isTested(parent);
}

/** What an AND or OR around the site would go on to evaluate if the site became UNKNOWN. */
export function shieldedBy(site: Site): Expr[] {
  const { parent } = site;
  if (!parent || isTested(site)) return [];
  const { expr } = parent;
  const later =
    expr.kind === 'and' || expr.kind === 'or' ? expr.operands.slice(site.position + 1) : [];
  return [...later, ...shieldedBy(parent)];
}

/** Whether the site may give UNKNOWN where it gave `truth`. */
export function mayBecomeUnknown(site: Site, truth: boolean): boolean {
  return unknownCountsAs(site, truth) && !shieldedBy(site).some(canFail);
}

/** What sees new rows when a condition's value is asked for: its ANDs go on past an UNKNOWN. */
export function exposedAsValue(condition: Expr): Expr[] {
  return partsOf(condition).filter((part) => part.kind === 'and');
}
