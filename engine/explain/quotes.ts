/** Conditions in the query's own words, for as long as no rule has edited them. */
import type { Span } from '../base/error.ts';
import { groupBy } from '../base/groups.ts';
import { contains, sameSpan } from '../base/spans.ts';
import { conjunctsOf } from '../plan/build.ts';
import { sameExpr } from '../plan/equality.ts';
import { isSubquery, type Expr } from '../plan/expression.ts';
import type { Plan, PlanNode } from '../plan/node.ts';
import type { Spelling } from '../plan/printNode.ts';
import { nodesOf, partsOf } from '../plan/traverse.ts';

/** The printer abridges long lists, and a quote cannot. */
const LONGEST_QUOTE = 300;
/** On one line, a comment would swallow the rest. Only a quoted text keeps its spaces. */
const UNQUOTABLE = /--|\/\*|#|\$\w*\$|\\/;
const QUOTED_OR_SPACE = /('[^']*'|"[^"]*"|`[^`]*`)|\s+/g;

export function conditionsOf(node: PlanNode): readonly Expr[] {
  if (node.kind === 'filter') return conjunctsOf(node.condition);
  return node.kind === 'join' || node.kind === 'markJoin' ? conjunctsOf(node.on) : [];
}

/** What comes of USING, a view or an alias points at text that does not spell it. */
function isSpelledAt(span: Span, conjunct: Expr): boolean {
  const parts = partsOf(conjunct);
  const isWithin = (part: Expr): boolean => contains(span, part.span) && !sameSpan(span, part.span);
  const isElsewhere = (part: Expr): boolean =>
    part.kind === 'column'
      ? !isWithin(part)
      : part.span !== undefined && !contains(span, part.span);
  return parts.some(isWithin) && !parts.some(isElsewhere) && !parts.some(isSubquery);
}

const placeOf = ({ span }: Expr): string => `${span?.start} ${span?.end}`;

export function quoting(query: string, written: Plan): Spelling['quote'] {
  // One test may be several conjuncts, as BETWEEN is. A CTE's are there once for each use.
  const tests = groupBy(
    nodesOf(written.root).flatMap((node) => [...groupBy(conditionsOf(node), placeOf).values()]),
    ([first]) => placeOf(first),
  );
  return (conjunct, among) => {
    const { span } = conjunct;
    if (!span || span.end - span.start > LONGEST_QUOTE) return undefined;
    const present = among.filter((other) => sameSpan(other.span, span));
    const isUnedited = (test: readonly Expr[]): boolean =>
      test.length === present.length &&
      test.every((part, i) => sameExpr(part, present[i]) && isSpelledAt(span, part));
    const text = query.slice(span.start, span.end);
    if (!tests.get(placeOf(conjunct))?.some(isUnedited) || UNQUOTABLE.test(text)) return undefined;
    return text.replaceAll(QUOTED_OR_SPACE, (_, quoted?: string) => quoted ?? ' ');
  };
}
