/** Which rows were on their way to the result when an UNKNOWN dropped them. */
import { conjunctsOf } from '../../plan/build.ts';
import { columnsIn, outerColumnsOf } from '../../plan/columns.ts';
import { isEquality, isLiteral, type Expr } from '../../plan/expression.ts';
import { memoized } from '../../plan/memo.ts';
import type { Filter, Plan, PlanNode } from '../../plan/node.ts';
import { nodesOf } from '../../plan/traverse.ts';
import { withJoinKeys } from '../trace/crossJoins.ts';
import { isConsulted, type Lost } from '../trace/follow.ts';
import { identityOf } from '../trace/identity.ts';
import { sourcesOf } from '../trace/rows.ts';
import { stagesOf, type Row, type Stage } from '../trace/stage.ts';
import { eachOffered } from './drops.ts';
import { Inquiry } from './inquiry.ts';
import { requiredBy, testOfProspects } from './prospects.ts';

const MOST_EXAMPLES = 40;

/** `FROM a, b WHERE a.k = b.k` loses a row with a NULL key once, and not once for each pair. */
const joinedByKeys = memoized((plan: Plan): Plan => {
  const root = withJoinKeys(plan.root);
  return root === plan.root ? plan : { ...plan, root };
});

/** The conjuncts that say which rows belong together: a comma join's keys, or a lateral one's. */
export const linksOf = memoized((filter: Filter): Expr[] => {
  const joined = nodesOf(filter.input).flatMap((node) =>
    node.kind === 'join' ? conjunctsOf(node.on) : [],
  );
  const outer = outerColumnsOf(filter);
  const isLink = (conjunct: Expr): boolean =>
    joined.includes(conjunct) || columnsIn(conjunct).some((column) => outer.includes(column));
  return conjunctsOf(filter.condition).filter(isEquality).filter(isLink);
});

/** Inputs first. What is only looked at, as EXCEPT's second query is, is not on its way. */
function stagesOnTheWay(stage: Stage): Stage[] {
  const inputs = stage.inputs.filter((_, input) => !isConsulted(stage.node, input));
  return [...inputs.flatMap(stagesOnTheWay), stage];
}

/** The WHERE over a comma join, as written. */
function whereOver(written: Inquiry, join: PlanNode): Stage | undefined {
  let above = stagesOf(written.trace.root).find(({ node }) => node.id === join.id);
  if (above?.node.kind !== 'join' || !isLiteral(above.node.on, true)) return undefined;
  while (above?.node.kind === 'join') above = above.parent;
  return above?.node.kind === 'filter' ? above : undefined;
}

/** The rows of a comma join that are in a pair for which its WHERE is UNKNOWN. */
function inUnknownPairs(written: Inquiry, where: Stage): Set<string> {
  const identities = new Set<string>();
  const add = (row: Row): void => {
    identities.add(identityOf(row));
    if (row.stage.node.kind === 'join') sourcesOf(row).forEach(add);
  };
  eachOffered(written, [where], 0, ({ row, drop }) => drop === 'UNKNOWN' && add(row));
  return identities;
}

function* unknownAt(
  inquiry: Inquiry,
  stage: Stage,
  pairedAt: (join: PlanNode) => Set<string> | undefined,
): Generator<[string, Row]> {
  const { node } = stage;
  const links = node.kind === 'filter' ? linksOf(node) : [];
  const rows: Row[] = [];
  stage.inputs.forEach((_, input) =>
    eachOffered(inquiry, [stage], input, ({ row, drop, outer = [] }) => {
      const holds = (link: Expr): boolean => inquiry.test(link, [row, ...outer]) === 'TRUE';
      if (drop === 'UNKNOWN' && links.every(holds)) rows.push(row);
    }),
  );
  const paired = rows.length > 0 ? pairedAt(node) : undefined;
  for (const row of rows) {
    const identity = identityOf(row);
    if (paired?.has(identity) ?? true) yield [identity, row];
  }
}

export interface LostRows {
  /** The one whose trace holds the examples. */
  readonly inquiry: Inquiry;
  readonly count: number;
  /** The first few of each node, starting with the node that drops most. */
  readonly examples: readonly Lost[];
}

/** A subquery's rows are not the query's, and a row that would have gone anyway is not lost. */
export function droppedAsUnknown(written: Inquiry): LostRows {
  const { subject } = written;
  const inquiry = new Inquiry({ ...subject, plan: joinedByKeys(subject.plan) });
  if (inquiry.trace.error) return { inquiry, count: 0, examples: [] };
  const seen = new Set<string>();
  const stages = stagesOnTheWay(inquiry.trace.root).filter(({ node }) => requiredBy(node));
  const matters = testOfProspects(inquiry);
  const pairedUnder = memoized((where: Stage) => inUnknownPairs(written, where));
  const pairedAt = (join: PlanNode): Set<string> | undefined => {
    const where = whereOver(written, join);
    return where && pairedUnder(where);
  };
  const byStage = stages.map((at) => {
    const lost: Lost[] = [];
    for (const [identity, row] of unknownAt(inquiry, at, pairedAt)) {
      const each: Lost = { kind: 'lost', at, row };
      if (seen.has(identity) || !matters(each)) continue;
      lost.push(each);
      seen.add(identity);
    }
    return lost;
  });
  const examples = byStage
    .toSorted((a, b) => b.length - a.length)
    .flatMap((lost) => lost.slice(0, MOST_EXAMPLES));
  return { inquiry, count: seen.size, examples };
}
