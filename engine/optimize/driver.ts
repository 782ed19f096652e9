/** Applies the first rule that can fire, again and again, and records all that happens. */
import { SqlError, type Span } from '../base/error.ts';
import { counted, plainText } from '../base/wording.ts';
import type { Nullability } from '../facts/fact.ts';
import { NullabilityAnalysis } from '../facts/nullability.ts';
import type { NullabilityRules } from '../facts/nullabilityRules.ts';
import type { Column, Expr } from '../plan/expression.ts';
import { Ids } from '../plan/ids.ts';
import { checkPlan } from '../plan/invariants.ts';
import { memoized } from '../plan/memo.ts';
import { isReplica, type Plan, type PlanNode } from '../plan/node.ts';
import { say, type Phrase } from '../plan/phrase.ts';
import { childrenOf, expressionsOf, nodesOf, replaceNode, sizeOf } from '../plan/traverse.ts';
import { guardKey, type Account, type Guard, type Rule, type RuleContext } from './rule.ts';
import { sitesByKind } from './rules/sites.ts';

/** With guards switched off, rules may undo each other for ever. Any plan on the way is valid. */
export const MOST_FIRINGS = 1000;
/** Each firing looks at the whole plan, so a huge plan gets fewer: their sizes add up to this. */
const MOST_EFFORT = 2_000_000;
/** Looking at an operator costs about as much as looking at this many parts of an expression. */
const OPERATOR_SIZE = 10;

const effortFor: (node: PlanNode) => number = memoized((node) =>
  [...expressionsOf(node).map(sizeOf), ...childrenOf(node).map(effortFor)].reduce(
    (sum, size) => sum + size,
    OPERATOR_SIZE,
  ),
);

export interface OptimizerSettings {
  /** In order of precedence. */
  readonly rules: readonly Rule[];
  /** By `guardKey`: the guard that stands in for a sound one, or null where it is dropped. */
  readonly guards: ReadonlyMap<string, Guard<unknown> | null>;
  readonly nullability: NullabilityRules;
}

/** That `expr` is never NULL on the rows that reach `node`. */
export interface Claim {
  readonly node: PlanNode;
  readonly expr: Expr;
  readonly fact: Nullability;
}

export interface Step {
  readonly rule: Rule;
  readonly account: Account;
  readonly before: Plan;
  readonly after: Plan;
  /** The node of `before` that was rewritten first. */
  readonly node: PlanNode;
  /** The rule's own guards. One has a violation only if it was dropped or swapped. */
  readonly guards: readonly Readonly<{ guard: Guard<unknown>; violation?: Phrase }>[];
  readonly claims: readonly Claim[];
  /** Planning ended here, with this error. */
  readonly failure?: SqlError;
}

export interface Withheld {
  readonly rule: Rule;
  readonly guard: Guard<unknown>;
  readonly message: Phrase;
  readonly span?: Span;
}

export interface Optimization {
  readonly steps: readonly Step[];
  readonly withheld: readonly Withheld[];
  /** False if it stopped at its limit, where more rules might have fired. */
  readonly isFinished: boolean;
}

/** One look at one plan. */
class Round implements RuleContext {
  readonly plan: Plan;
  readonly ids: Ids;
  claims: Claim[] = [];
  private readonly nodes: readonly PlanNode[];
  private readonly holders = new Map<Expr['kind'], Set<PlanNode>>();
  private readonly analyse: (root: PlanNode) => NullabilityAnalysis;
  private analysis?: NullabilityAnalysis;

  constructor(plan: Plan, analyse: (root: PlanNode) => NullabilityAnalysis) {
    this.plan = plan;
    this.ids = new Ids(plan.nextId);
    this.nodes = nodesOf(plan.root);
    this.analyse = analyse;
    for (const node of this.nodes) {
      for (const kind of sitesByKind(node).keys()) {
        this.holders.set(kind, (this.holders.get(kind) ?? new Set()).add(node));
      }
    }
  }

  /** Most rules are about one kind of expression, which most nodes lack. */
  candidatesFor({ kinds }: Rule): readonly PlanNode[] {
    if (!kinds) return this.nodes;
    const holders = kinds.flatMap((kind) => this.holders.get(kind) ?? []);
    if (holders.length === 0) return [];
    return this.nodes.filter((node) => holders.some((nodes) => nodes.has(node)));
  }

  private analysed(): NullabilityAnalysis {
    return (this.analysis ??= this.analyse(this.plan.root));
  }

  outputNullability(node: PlanNode, column: Column): Nullability {
    return this.analysed().output(node, column);
  }

  nullability(node: PlanNode, expr: Expr): Nullability {
    const fact = this.analysed().at(node, expr);
    if (!fact.nullable) this.claims.push({ node, expr, fact });
    return fact;
  }
}

const placeOf = (rule: Rule, span: Span | undefined): string =>
  `${rule.id} ${span?.start} ${span?.end}`;

const firingOf = (rule: Rule, node: PlanNode, match: unknown): string =>
  `${rule.id} ${node.id} ${rule.oncePer?.(match)}`;

class Driver {
  readonly steps: Step[] = [];
  readonly withheld = new Map<string, Withheld>();
  private readonly settings: OptimizerSettings;
  private readonly fired = new Set<string>();
  /** A match that stays held back is put into words once. */
  private readonly reported = new WeakMap<PlanNode, Set<string>>();
  private readonly loopWatchOf = memoized((rule: Rule) => rule.loopWatch?.());
  private analysis?: NullabilityAnalysis;
  private firstOfStep?: Step;
  private repeats = 0;

  constructor(settings: OptimizerSettings) {
    this.settings = settings;
  }

  /** False if it stopped at its limit. */
  run(start: Plan): boolean {
    let plan = start;
    let effort = 0;
    for (let firings = 0; firings < MOST_FIRINGS && effort < MOST_EFFORT; firings++) {
      effort += effortFor(plan.root);
      const round = new Round(plan, (root) => this.analyse(root));
      const last = this.steps.at(-1);
      const again = last && this.mayRepeat(last) ? this.fire(last.rule, round) : undefined;
      const step = again ?? this.fireFirst(round);
      if (!step) return true;
      if (again && this.mayRepeat(step) && !step.failure) this.extend(step);
      else this.record(step);
      if (step.failure) return true;
      plan = step.after;
    }
    return false;
  }

  private analyse(root: PlanNode): NullabilityAnalysis {
    this.analysis =
      this.analysis?.after(root) ?? new NullabilityAnalysis(root, this.settings.nullability);
    return this.analysis;
  }

  /** A firing that a guard should have stopped stays a step of its own, to be blamed alone. */
  private mayRepeat({ rule, guards }: Step): boolean {
    return (
      Boolean(rule.repeats ?? rule.housekeeping) && guards.every(({ violation }) => !violation)
    );
  }

  private record(step: Step): void {
    this.steps.push(step);
    this.firstOfStep = step;
    this.repeats = 0;
  }

  private extend({ after, claims }: Step): void {
    const first = this.firstOfStep;
    const last = this.steps.pop();
    if (!first || !last) return;
    const explanation = say`${first.account.explanation} Likewise in ${counted(++this.repeats, 'more place')}.`;
    this.steps.push({
      ...last,
      account: { ...first.account, explanation },
      after,
      claims: [...last.claims, ...claims],
    });
  }

  private fireFirst(round: Round): Step | undefined {
    for (const rule of this.settings.rules) {
      const step = this.fire(rule, round);
      if (step) return step;
    }
    return undefined;
  }

  private fire(rule: Rule, round: Round): Step | undefined {
    for (const node of round.candidatesFor(rule)) {
      const matches = rule.matches(node, round);
      if (matches.length === 0) continue;
      for (const [position, match] of matches.entries()) {
        if (rule.oncePer && this.fired.has(firingOf(rule, node, match))) continue;
        // What a faulty operator does is for the run to show.
        if (rule.replaces && isReplica(rule.replaces(match))) continue;
        round.claims = [];
        if (this.passes(rule, node, match, position, round)) {
          return this.apply(rule, node, match, round);
        }
      }
    }
    return undefined;
  }

  private passes(
    rule: Rule,
    node: PlanNode,
    match: unknown,
    position: number,
    round: Round,
  ): boolean {
    for (const sound of rule.guards) {
      const key = guardKey(rule, sound);
      const guard = this.settings.guards.has(key) ? this.settings.guards.get(key) : sound;
      const violation = guard?.violation(match, round);
      if (!guard || !violation) continue;
      const reported = this.reported.get(node) ?? new Set();
      if (!reported.has(`${key} ${position}`)) {
        this.holdBack(rule, guard, violation, node, rule.account(match, round));
      }
      this.reported.set(node, reported.add(`${key} ${position}`));
      return false;
    }
    return true;
  }

  private holdBack(
    rule: Rule,
    guard: Guard<unknown>,
    violation: Phrase,
    node: PlanNode,
    account: Account,
  ): void {
    const span = 'span' in account ? account.span : node.span;
    const place = placeOf(rule, span);
    // What has no place in the text was made by another rule, and would mean nothing to the reader.
    if (!span || this.withheld.has(place) || this.fired.has(place)) return;
    const message = say`${account.withheld ?? `"${rule.title}" did not fire`}: ${violation}.`;
    this.withheld.set(place, { rule, guard, message, span });
  }

  private apply(rule: Rule, node: PlanNode, match: unknown, round: Round): Step {
    const { plan: before, ids } = round;
    const claims = [...round.claims];
    const account = rule.account(match, round);
    const guards = rule.guards.map((guard) => {
      const isAltered = this.settings.guards.has(guardKey(rule, guard));
      return { guard, violation: isAltered ? guard.violation(match, round) : undefined };
    });
    const place = placeOf(rule, account.span ?? node.span);
    this.withheld.delete(place);
    this.fired.add(place);
    if (rule.oncePer) this.fired.add(firingOf(rule, node, match));
    const step = { rule, account, before, node, guards, claims };
    try {
      this.loopWatchOf(rule)?.(node);
      const root = replaceNode(before.root, node, rule.rewrite(match, round));
      const after = { ...before, root, nextId: ids.next };
      checkPlan(after, `The rule ${rule.id}`);
      return { ...step, after };
    } catch (failure) {
      if (!(failure instanceof SqlError)) throw failure;
      return { ...step, after: before, failure };
    }
  }
}

export function optimize(plan: Plan, settings: OptimizerSettings): Optimization {
  const driver = new Driver(settings);
  const isFinished = driver.run(plan);
  const byMessage = new Map(
    [...driver.withheld.values()].map((each) => [plainText(each.message), each]),
  );
  return { steps: driver.steps, withheld: [...byMessage.values()], isFinished };
}
