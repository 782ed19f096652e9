/** Whether a query has what its task demands, and nothing that it forbids. */
import type { Span } from '../../base/error.ts';
import { isAggregate } from '../../functions/windows.ts';
import type { Plan } from '../../plan/node.ts';
import { nodesOf } from '../../plan/traverse.ts';
import { parseQuery } from '../../sql/parse.ts';
import { syntaxChildren, syntaxParts, type SyntaxNode } from '../../sql/walk.ts';
import { CONSTRUCT_NAMES } from '../homework/questions.ts';
import type { Construct, QueryExercise } from '../links/exerciseSchema.ts';
import type { Subject } from './subject.ts';

export type Demands = Pick<QueryExercise, 'requires' | 'forbids'>;

const COALESCE_NAMES = ['coalesce', 'ifnull', 'nvl'];
const CASE_NAMES = ['if', 'iif'];

function isCallOf(node: SyntaxNode, names: readonly string[]): boolean {
  return node.kind === 'call' && names.includes(node.name.text);
}

/** Parentheses around a side of a UNION make no subquery. A query named by WITH is one. */
function holdsSubquery(node: SyntaxNode): boolean {
  if (node.kind === 'query' && node.with) return true;
  return syntaxChildren(node).some(
    (child) =>
      child.kind === 'query' &&
      node.kind !== 'setOperation' &&
      !(node.kind === 'query' && node.body === child),
  );
}

/** Only the binder knows which calls are aggregates, and which CTEs read themselves. */
function testsFor(plan: Plan): Record<Construct, (node: SyntaxNode) => boolean> {
  const operators = nodesOf(plan.root);
  const aggregates = operators.flatMap((node): readonly { span?: Span }[] => {
    if (node.kind === 'window') return node.calls.filter(({ fn }) => isAggregate(fn));
    return node.kind === 'aggregate' ? node.calls : [];
  });
  const isAggregateAt = ({ start, end }: Span): boolean =>
    aggregates.some(({ span }) => span?.start === start && span.end === end);
  const recurses = operators.some(({ kind }) => kind === 'recursive');
  return {
    subquery: holdsSubquery,
    with: (node) => node.kind === 'query' && node.with !== undefined,
    recursion: (node) => node.kind === 'query' && node.with !== undefined && recurses,
    join: (node) => node.kind === 'join',
    'outer-join': (node) => node.kind === 'join' && ['left', 'right', 'full'].includes(node.type),
    in: (node) => node.kind === 'inList' || node.kind === 'inQuery',
    exists: (node) => node.kind === 'exists',
    'any-or-all': (node) => node.kind === 'quantified',
    aggregate: (node) => node.kind === 'call' && isAggregateAt(node.span),
    'group-by': (node) => node.kind === 'select' && node.groupBy !== undefined,
    having: (node) => node.kind === 'select' && node.having !== undefined,
    window: (node) => node.kind === 'call' && node.over !== undefined,
    distinct: (node) =>
      (node.kind === 'select' && (node.distinct || node.distinctOn !== undefined)) ||
      (node.kind === 'call' && node.distinct === true),
    'set-operation': (node) => node.kind === 'setOperation',
    limit: (node) => node.kind === 'query' && node.limit !== undefined,
    case: (node) => node.kind === 'case' || isCallOf(node, CASE_NAMES),
    coalesce: (node) => isCallOf(node, COALESCE_NAMES),
    or: (node) => node.kind === 'or',
  };
}

/** The first demand that the query does not meet, as a sentence. `plan` is the query's. */
export function unmetDemand(
  { requires = [], forbids = [] }: Demands,
  { setup }: Subject,
  query: string,
  plan: Plan,
): string | undefined {
  const parts = syntaxParts(parseQuery(query, [], setup.schema.dialect.grammar));
  const tests = testsFor(plan);
  const uses = (construct: Construct): boolean => parts.some(tests[construct]);
  const forbidden = forbids.find(uses);
  if (forbidden) return `The task forbids ${CONSTRUCT_NAMES[forbidden]}, which this query uses.`;
  const missing = requires.find((construct) => !uses(construct));
  return missing && `The task demands ${CONSTRUCT_NAMES[missing]}, which this query does not use.`;
}
