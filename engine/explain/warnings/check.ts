/** What the kinds of warning have in common. */
import type { Edit } from '../../base/edits.ts';
import type { NullabilityAnalysis } from '../../facts/nullability.ts';
import type { Expr } from '../../plan/expression.ts';
import type { Plan, PlanNode } from '../../plan/node.ts';
import { partsOf } from '../../plan/traverse.ts';
import type { Expression } from '../../sql/syntax.ts';
import type { Span } from '../../base/error.ts';
import { sameSpan } from '../../base/spans.ts';
import type { QueryText } from './queryText.ts';
import type { Site } from './sites.ts';
import type { WarningCode } from './warning.ts';

export interface Context {
  readonly text: QueryText;
  readonly plan: Plan;
  readonly nullability: NullabilityAnalysis;
}

/** Of several with one title, the first that binds is offered. */
export interface Repair {
  readonly title: string;
  readonly edits: readonly Edit[];
  /** Offered in its place if it does not bind. */
  readonly fallback?: Repair;
}

/** A value that may be NULL, and the sentence that says why. */
export interface Cause {
  readonly subject: string;
  readonly sentence: string;
}

export interface Finding {
  readonly code: WarningCode;
  readonly span: Span;
  /** Absent where the trap is there whatever the schema declares. */
  readonly cause?: Cause;
  /** What the trap takes for granted about these tables' keys, which a draft only guesses. */
  readonly premise?: Readonly<{ tables: readonly string[]; clause: string }>;
  readonly effect: string;
  readonly repairs: readonly Repair[];
}

/** `syntax` is how the site's expression is written. */
export type ExpressionCheck = (
  syntax: Expression,
  site: Site,
  context: Context,
) => Finding | undefined;

export type NodeCheck = (node: PlanNode, context: Context) => Finding[];

/** The sides of what was written as one comparison or list. A row value has several of each. */
export function comparedIn(whole: Expr): { left: Expr[]; right: Expr[] } {
  const own = partsOf(whole).filter(({ span }) => sameSpan(span, whole.span));
  const compares = own.filter((part) => part.kind === 'compare');
  const lists = own.filter((part) => part.kind === 'inList');
  const probes = own.flatMap((part) =>
    part.kind === 'call' && ['any-of', 'all-of'].includes(part.fn.nulls) ? [part.args[0]] : [],
  );
  return {
    left: [...probes, ...compares.map(({ left }) => left), ...lists.map(({ operand }) => operand)],
    right: [...compares.map(({ right }) => right), ...lists.flatMap(({ items }) => items)],
  };
}

export function isNullLiteral(syntax: Expression): boolean {
  return syntax.kind === 'null' || (syntax.kind === 'cast' && isNullLiteral(syntax.operand));
}
