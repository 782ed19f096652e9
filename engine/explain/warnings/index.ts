/** The NULL traps in a query, found from its plan as written and never from rows. */
import { bindQuery } from '../../bind/query.ts';
import type { Schema } from '../../catalog/schema.ts';
import { NullabilityAnalysis } from '../../facts/nullability.ts';
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import type { Plan } from '../../plan/node.ts';
import { nodesOf } from '../../plan/traverse.ts';
import { parseQuery } from '../../sql/parse.ts';
import type { Expression } from '../../sql/syntax.ts';
import { syntaxParts } from '../../sql/walk.ts';
import { succeeds } from '../../base/error.ts';
import type { Context, ExpressionCheck, Finding, NodeCheck, Repair } from './check.ts';
import { concatenation } from './concatenation.ts';
import { notEqual } from './notEqual.ts';
import { nullComparison } from './nullComparison.ts';
import { nullInList } from './nullInList.ts';
import { nullInSubquery } from './nullInSubquery.ts';
import { paddedCount } from './paddedCount.ts';
import { keyOf, QueryText } from './queryText.ts';
import { sitesOf, type Site } from './sites.ts';
import { undoneOuterJoin } from './undoneOuterJoin.ts';
import type { Fix, Warning } from './warning.ts';
import { whenNull } from './whenNull.ts';

/** A place gets one warning, from the first check that has one. */
const EXPRESSION_CHECKS: readonly ExpressionCheck[] = [
  nullComparison,
  whenNull,
  nullInList,
  nullInSubquery,
  notEqual,
  concatenation,
];
const NODE_CHECKS: readonly NodeCheck[] = [undoneOuterJoin, paddedCount];

const CHECKED_KINDS = [
  'comparison',
  'like',
  'between',
  'case',
  'inList',
  'inQuery',
  'quantified',
  'operator',
] as const;

const MOST_WARNINGS = 50;
/** Each fix is a whole query that must be bound, so a very long query gets fewer warnings. */
const MOST_FIXED_CHARACTERS = 200_000;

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
    return { ...found, repairs: [...found.repairs, ...everywhere] };
  }
  return undefined;
}

/** The same text may be in the plan several times, as a CTE that is read twice is. */
function* findingsIn({ root }: Plan, context: Context): Generator<Finding> {
  for (const node of nodesOf(root)) {
    for (const check of NODE_CHECKS) yield* check(node, context);
  }
  for (const site of sitesOf(root)) {
    const syntax = site.isPart ? undefined : context.text.find(site.expr.span, ...CHECKED_KINDS);
    const finding = syntax && findingAt(syntax, site, context);
    if (finding) yield finding;
  }
}

function binds(query: string, schema: Schema): boolean {
  return succeeds(() => bindQuery(parseQuery(query, []), schema, { notes: [] }));
}

function fixesOf(repairs: readonly Repair[], text: QueryText, schema: Schema): Fix[] {
  const fixes: Fix[] = [];
  for (const { title, edits } of repairs) {
    if (fixes.some((fix) => fix.title === title)) continue;
    const query = text.apply(edits);
    if (binds(query, schema)) fixes.push({ title, query });
  }
  return fixes;
}

/** `plan` is what `query` binds to. */
export function warningsFor(query: string, plan: Plan, schema: Schema): Warning[] {
  const text = new QueryText(query, parseQuery(query, []));
  const nullability = new NullabilityAnalysis(plan.root, SOUND_RULES.fixpoint);
  const most = Math.min(MOST_WARNINGS, MOST_FIXED_CHARACTERS / query.length);
  const warnings = new Map<string, Warning>();
  for (const { repairs, ...finding } of findingsIn(plan, { text, nullability })) {
    const key = `${keyOf(finding.span)} ${repairs.at(0)?.title}`;
    if (warnings.has(key)) continue;
    warnings.set(key, { ...finding, fixes: fixesOf(repairs, text, schema) });
    if (warnings.size >= most) break;
  }
  return [...warnings.values()].sort((a, b) => a.span.start - b.span.start);
}
