/** Runs every check on a plan. */
import { NullabilityAnalysis } from '../../facts/nullability.ts';
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import type { Plan } from '../../plan/node.ts';
import { nodesOf } from '../../plan/traverse.ts';
import type { Expression } from '../../sql/syntax.ts';
import { syntaxParts } from '../../sql/walk.ts';
import { antiJoin } from './antiJoin.ts';
import type { Context, ExpressionCheck, Finding, NodeCheck, Repair } from './check.ts';
import { concatenation } from './concatenation.ts';
import { negation } from './negation.ts';
import { notEqual } from './notEqual.ts';
import { nullComparison } from './nullComparison.ts';
import { nullInList } from './nullInList.ts';
import { nullInSubquery } from './nullInSubquery.ts';
import { nullInSum } from './nullInSum.ts';
import { nullsFirst } from './nullsFirst.ts';
import { paddedCount } from './paddedCount.ts';
import type { QueryText } from './queryText.ts';
import { sitesOf, type Site } from './sites.ts';
import { trustingUnknowns } from './trust.ts';
import { undoneOuterJoin } from './undoneOuterJoin.ts';
import { whenNull } from './whenNull.ts';

/** A place gets one warning, from the first check that has one. */
const EXPRESSION_CHECKS: readonly ExpressionCheck[] = [
  nullComparison,
  whenNull,
  nullInList,
  nullInSubquery,
  notEqual,
  negation,
  nullInSum,
  concatenation,
];
const NODE_CHECKS: readonly NodeCheck[] = [undoneOuterJoin, antiJoin, paddedCount, nullsFirst];

const CHECKED_KINDS = [
  'comparison',
  'like',
  'between',
  'case',
  'inList',
  'inQuery',
  'quantified',
  'operator',
  'name',
  'call',
  'cast',
  'not',
] as const;

/** GROUP BY and SELECT DISTINCT need the repeats of an expression to stay alike. */
function withRepeats(
  repairs: readonly Repair[],
  syntax: Expression,
  check: (repeat: Expression) => Finding | undefined,
  text: QueryText,
): Repair[] {
  const spelling = ({ span }: Expression): string =>
    text
      .tokensIn(span)
      .filter(({ key }, i, all) => key !== '.' && all[i + 1]?.key !== '.')
      .map((token) => token.text)
      .join(' ');
  const select = text.enclosing(syntax, 'select');
  if (!select?.groupBy && !select?.distinct && !select?.distinctOn) return [];
  const wanted = spelling(syntax);
  const alike = syntaxParts(text.enclosing(syntax, 'query')!)
    .filter((part): part is Expression => part.kind === syntax.kind)
    .filter((part) => spelling(part) === wanted)
    .map(check);
  if (alike.length < 2) return [];
  return repairs.map(({ title }, i) => ({
    title,
    edits: alike.flatMap((finding) => finding?.repairs.at(i)?.edits ?? []),
  }));
}

function findingAt(syntax: Expression, site: Site, context: Context): Finding | undefined {
  for (const check of EXPRESSION_CHECKS) {
    const found = check(syntax, site, context);
    if (!found) continue;
    const recheck = (repeat: Expression): Finding | undefined => check(repeat, site, context);
    const everywhere = withRepeats(found.repairs, syntax, recheck, context.text);
    // The plan computes an aggregate once, so its repeats get no warning of their own.
    const choices =
      site.node.kind === 'aggregate' ? [everywhere, found.repairs] : [found.repairs, everywhere];
    return { ...found, repairs: choices.flat() };
  }
  return undefined;
}

/** The same text may be in the plan several times, as a CTE that is read twice is. */
export function* findingsIn(written: Plan, text: QueryText): Generator<Finding> {
  const plan = trustingUnknowns(written);
  const { root } = plan;
  const context = { text, plan, nullability: new NullabilityAnalysis(root, SOUND_RULES.fixpoint) };
  for (const node of nodesOf(root)) {
    for (const check of NODE_CHECKS) yield* check(node, context);
  }
  for (const site of sitesOf(root)) {
    const syntax = site.isPart ? undefined : text.find(site.expr.span, ...CHECKED_KINDS);
    const finding = syntax && findingAt(syntax, site, context);
    if (finding) yield finding;
  }
}
