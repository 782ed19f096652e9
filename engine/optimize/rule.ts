/** A rule is a pattern, named guards and a rewrite. The driver owns traversal and recording. */
import type { Nullability } from '../facts/fact.ts';
import type { Column, Expr } from '../plan/expression.ts';
import type { Ids } from '../plan/ids.ts';
import type { MarkJoin, Plan, PlanNode } from '../plan/node.ts';
import type { Phrase } from '../plan/phrase.ts';
import type { Span } from '../base/error.ts';

export interface RuleContext {
  readonly plan: Plan;
  readonly ids: Ids;
  /** Of an expression on the rows of the node's inputs. */
  nullability(node: PlanNode, expr: Expr): Nullability;
  /** Of a column as the node emits it. */
  outputNullability(node: PlanNode, column: Column): Nullability;
}

/** A precondition that can be switched off. */
export interface Guard<Match> {
  /** Unique within its rule, and part of the link format. */
  readonly id: string;
  /** Completes "Safe only if ...". */
  readonly requires: string;
  /** What goes wrong without it: other rows, an error where there was none, or only a slower run. */
  readonly protects: 'rows' | 'errors' | 'speed';
  /** Why it does not hold for this match, in the query's own names. Nothing when it holds. */
  violation(match: Match, context: RuleContext): Phrase | undefined;
}

/** What a step says about itself. */
export interface Account {
  /** In place of the rule's title, where that can be more exact. */
  readonly title?: string;
  readonly explanation: Phrase;
  /** Comes before a guard's objection, as in "NOT IN did not become an anti join". */
  readonly withheld?: Phrase;
  /** The text that the match is about. The node's own, if left out. */
  readonly span?: Span;
  /** The column to point out. */
  readonly focus?: Column;
}

/** A semi join whose marks are worth showing beside those of its rewrite. */
export interface MarkRewrite {
  readonly join: MarkJoin;
  readonly probeKey: Column;
}

export interface Rule<Match = unknown> {
  /** Part of the link format. */
  readonly id: string;
  /** Short enough for a chip. */
  readonly title: string;
  /** What it does, in a sentence or two. */
  readonly summary: string;
  /** Tidies up. Its firings in a row are one step, which the page can hide. */
  readonly housekeeping?: boolean;
  /** Its firings in a row are one step. */
  readonly repeats?: boolean;
  /** A user wrote it, so it may be unsound though its guards hold. */
  readonly isUsers?: boolean;
  /** Where it may never end: a check for one run, which sees each node before it is rewritten. */
  loopWatch?(): (node: PlanNode) => void;
  /** If given, only nodes that hold an expression of one of these kinds can match. */
  readonly kinds?: readonly Expr['kind'][];
  /** Every place at this node where the pattern fits. The guards choose among them. */
  matches(node: PlanNode, context: RuleContext): readonly Match[];
  /** If given, it fires once at a node for each such key, though another rule may undo its work. */
  oncePer?(match: Match): string;
  /** The operator whose work it takes over. Where a bug has swapped that one, there is no match. */
  replaces?(match: Match): PlanNode;
  /** For a rule that computes a semi join's mark in another way: whether it fits this node. */
  marksAt?(node: PlanNode): MarkRewrite | undefined;
  readonly guards: readonly Guard<Match>[];
  /** The node's replacement. It must emit every column of the node that something reads. */
  rewrite(match: Match, context: RuleContext): PlanNode;
  account(match: Match, context: RuleContext): Account;
}

export function guardKey(rule: Pick<Rule, 'id'>, guard: { readonly id: string }): string {
  return `${rule.id}/${guard.id}`;
}
