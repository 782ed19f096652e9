/** Finds the known dialect differences behind a disagreement, by trying them where it can. */
import { unlessFailing } from '../../base/error.ts';
import { bindQuery } from '../../bind/query.ts';
import type { Schema } from '../../catalog/schema.ts';
import type { BoundInputs } from '../../database/counterexample.ts';
import { relationsReadBy } from '../../export/sql/views.ts';
import { compileAnswer, type Answer } from '../../judge/answer.ts';
import { isSame } from '../../judge/diff.ts';
import type { Trial } from '../../judge/trial.ts';
import { diffQueries } from '../../judge/twoQueries.ts';
import { expressionsIn } from '../../plan/opaqueParts.ts';
import type { Expr } from '../../plan/expression.ts';
import { mapSyntax } from '../../sql/rewrite.ts';
import type { OrderItem, Query } from '../../sql/syntax.ts';
import { syntaxParts, type SyntaxNode } from '../../sql/walk.ts';
import { diffReply } from './compare.ts';
import type { DialectDifference } from './dialectDifferences/difference.ts';
import { DIALECT_DIFFERENCES } from './dialectDifferences/index.ts';
import type { KnownDifference, RealEngine, ReplyRows } from './model.ts';

export interface Dispute {
  readonly query: Query;
  readonly schema: Schema;
  readonly inputs: BoundInputs;
  readonly trial: Trial;
  readonly theirs: ReplyRows;
}

function imitated(query: Query, { imitate, imitateOrder }: DialectDifference): Query {
  return mapSyntax(query, (part) => {
    if ('descending' in part) return imitateOrder?.(part as OrderItem) ?? part;
    return 'kind' in part ? (imitate?.(part as SyntaxNode) ?? part) : part;
  }) as Query;
}

/** Our answer if we had these differences. Nothing, if the query has no place for them. */
function answerWith(
  differences: readonly DialectDifference[],
  { query, schema, inputs, trial }: Dispute,
): Answer | undefined {
  let isChanged = false;
  const rewrite = (original: Query): Query => {
    const rewritten = differences.reduce(imitated, original);
    isChanged ||= rewritten !== original;
    return rewritten;
  };
  const resolve: Schema['resolve'] = (parts) => {
    const found = schema.resolve(parts);
    return found.kind === 'view' ? { ...found, query: rewrite(found.query) } : found;
  };
  // The imitation may not fit the query's types.
  const answer = unlessFailing(() => {
    const plan = bindQuery(rewrite(query), { ...schema, resolve }, { notes: [], ...inputs });
    return isChanged ? compileAnswer(plan)(trial.data, trial.budget) : undefined;
  });
  return answer?.status === 'ok' ? answer : undefined;
}

function changesResult(difference: DialectDifference, dispute: Dispute): boolean {
  if (!difference.imitate && !difference.imitateOrder) return false;
  const answer = answerWith([difference], dispute);
  return answer !== undefined && !isSame(diffQueries(dispute.trial.original, answer));
}

function differencesInQuery(
  differences: readonly DialectDifference[],
  dispute: Dispute,
): DialectDifference[] {
  const views = relationsReadBy(dispute.query, dispute.schema).filter(
    (each) => each.kind === 'view',
  );
  const syntax = [dispute, ...views].flatMap(({ query }) => syntaxParts(query));
  const expressions = expressionsIn(dispute.trial.written.root);
  const strings = syntax.filter(({ kind }) => kind === 'string').map(({ span }) => span);
  const isInQuotes = ({ kind, span }: Expr): boolean =>
    kind === 'literal' &&
    strings.some(({ start, end }) => start === span?.start && end === span.end);
  return differences.filter(
    ({ inSyntax, inPlan }) =>
      (inSyntax && syntax.some(inSyntax)) ||
      (inPlan && expressions.some((expr) => inPlan(expr, isInQuotes(expr)))),
  );
}

function named(differences: readonly DialectDifference[], certain: boolean): KnownDifference[] {
  return differences.map(({ title, explanation }) => ({ title, explanation, certain }));
}

export function knownDifferences(engine: RealEngine, dispute: Dispute): KnownDifference[] {
  const differences = DIALECT_DIFFERENCES[engine];
  const { error } = dispute.trial.original;
  const inQuery = differencesInQuery(differences, dispute);
  if (error) {
    return named(
      differences.filter(
        (each) => each.failure === error.code && (!each.inPlan || inQuery.includes(each)),
      ),
      true,
    );
  }

  const mattering = differences.filter((difference) => changesResult(difference, dispute));
  const answer = mattering.length === 0 ? undefined : answerWith(mattering, dispute);
  if (answer && isSame(diffReply(answer, dispute.theirs))) return named(mattering, true);
  return named([...new Set([...mattering, ...inQuery.filter(({ failure }) => !failure)])], false);
}
