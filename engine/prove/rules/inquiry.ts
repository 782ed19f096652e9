/** Decides one rule under one set of conditions after another, and reuses what it has found. */
import { counted } from '../../base/wording.ts';
import { hasAtMostOneRow } from '../../facts/keys.ts';
import type { Contest } from '../../judge/judge.ts';
import { lazily } from '../../plan/memo.ts';
import type { Setup } from '../../statements/setup.ts';
import { ofKind, type Condition } from '../../userRules/conditions.ts';
import { fromClause } from '../../userRules/fragment.ts';
import { readRule, type ReadRule } from '../../userRules/read.ts';
import type { Claim, Proof } from '../proof.ts';
import { callablesIn, candidatesFor } from './candidates.ts';
import { followUp, GLANCE, hunt, THOROUGH, type Hunt } from './hunt.ts';
import type { Open, RuleExample, Soundness } from './model.ts';
import { truthTableOf, witnessIn } from './truthTable.ts';
import { exampleOf, meets, staged, type Witness } from './witness.ts';

export type Prover = (setup: Setup, contest: Contest) => Proof;

export type Refutation = Readonly<{ verdict: 'unsound'; witness: Witness; example: RuleExample }>;

export type Decision = Soundness | Open | Refutation | Readonly<{ verdict: 'contradictory' }>;

export function isSound(decision: Decision): decision is Soundness {
  return decision.verdict === 'proved' || decision.verdict === 'bounded';
}

/** Its two sides differ wherever the conditions hold, on rows if they speak of a relation's rows. */
function alwaysWrong(rule: ReadRule): ReadRule {
  const over = new Set(ofKind(rule.when, 'sql').flatMap((condition) => condition.over));
  const query = `SELECT 1${fromClause([...over], rule)}`;
  const sides = rule.isOfQueries
    ? { from: query, to: 'SELECT 1 WHERE FALSE' }
    : { from: over.size > 0 ? `EXISTS (${query})` : 'TRUE', to: 'FALSE' };
  const { from, to } = readRule({ ...rule.source, ...sides, when: [] }, rule);
  // As its own conditions, the candidates keep their placeholders in play.
  return { ...rule, from, to, when: [...rule.when, ...candidatesFor(rule)] };
}

function provisosOf(rule: ReadRule, proof: Claim, { newFailure }: Hunt): string[] {
  const failing =
    newFailure === undefined ? [] : [`"to" can fail where "from" does not: ${newFailure}`];
  // That a placeholder is an ordinary function goes without saying.
  const provisos = proof.provisos.filter(
    ({ kind }) => kind !== 'functions' || callablesIn(rule).length === 0,
  );
  return [...provisos.map(({ message }) => message), ...failing];
}

const LOST_ORDER =
  'The rows agree, but only "from" has an ORDER BY, so the order may be lost. To compare the rows alone, put "from" in a subquery.';

/** The prover compares order only where both sides have one. */
function mayLoseOrder({ from: { plan: before }, to: { plan: after } }: ReadRule): boolean {
  const isDropped = before.orderedBy.length > 0 && after.orderedBy.length === 0;
  return isDropped && ![before, after].some(({ root }) => hasAtMostOneRow(root));
}

function claimOf(rule: ReadRule, proof: Claim, searched: Hunt): Decision {
  if (mayLoseOrder(rule)) return { verdict: 'unknown', reason: LOST_ORDER };
  const provisos = provisosOf(rule, proof, searched);
  return proof.verdict === 'proved'
    ? { verdict: 'proved', provisos }
    : { verdict: 'bounded', rows: proof.rows, provisos };
}

function whyOpen(rule: ReadRule, proof: Exclude<Proof, Claim>): string {
  if (proof.verdict === 'different') {
    return 'The solver found a difference that no run could confirm.';
  }
  const params = callablesIn(rule).flatMap((callable) => callable.params);
  if (!proof.suspicion || params.length === 0) return proof.reason;
  const loose = params.find((type) => !type.equalMeansIdentical);
  const hint = loose
    ? ` A function can tell apart two equal ${loose.name} values that are written differently.`
    : '';
  return `The sides may differ for some function, but for none that was tried.${hint}`;
}

export class Inquiry {
  /** Whether some question was left open for want of the solver. */
  wantsSolver = false;
  private readonly rule: ReadRule;
  private readonly prover: Prover | undefined;
  private readonly witnesses: Witness[] = [];
  private readonly decisions = new Map<string, Decision>();
  private readonly ofConditions = lazily(() => new Inquiry(alwaysWrong(this.rule), this.prover));

  constructor(rule: ReadRule, prover: Prover | undefined) {
    this.rule = rule;
    this.prover = prover;
  }

  decide(conditions: readonly Condition[]): Decision {
    const key = JSON.stringify(conditions.map(({ text }) => text).sort());
    const decision =
      this.decisions.get(key) ?? this.unlessVacuous(this.attempt(conditions), conditions);
    this.decisions.set(key, decision);
    return decision;
  }

  /** Whether values are known that meet all of the conditions. */
  isMet(conditions: readonly Condition[]): boolean {
    if (ofKind(conditions, 'sql').length === 0) return true;
    return this.ofConditions().attempt(conditions).verdict === 'unsound';
  }

  /** Conditions that nothing meets would make any rule sound. Only SQL ones can be so. */
  private unlessVacuous(decision: Decision, conditions: readonly Condition[]): Decision {
    if (!isSound(decision) || ofKind(conditions, 'sql').length === 0) return decision;
    const probe = this.ofConditions().attempt(conditions);
    if (probe.verdict === 'unsound') return decision;
    if (probe.verdict !== 'unknown') return { verdict: 'contradictory' };
    return { verdict: 'unknown', reason: 'No values were found that meet all of the conditions.' };
  }

  private refutedBy(
    witness: Witness | undefined,
    conditions: readonly Condition[],
  ): Refutation | undefined {
    const example = witness && exampleOf(this.rule, conditions, witness);
    if (!example) return undefined;
    if (!this.witnesses.includes(witness)) this.witnesses.push(witness);
    return { verdict: 'unsound', witness, example };
  }

  private attempt(conditions: readonly Condition[]): Decision {
    const { rule, prover } = this;
    for (const witness of this.witnesses) {
      const fits = conditions.every((condition) => meets(rule, witness, condition));
      const refutation = fits && this.refutedBy(witness, conditions);
      if (refutation) return refutation;
    }
    const table = truthTableOf(rule, conditions);
    if (table?.rows.every(({ agrees }) => agrees)) return { verdict: 'proved', provisos: [] };
    const byTable = table && this.refutedBy(witnessIn(table, rule, conditions), conditions);
    if (byTable) return byTable;

    const first = hunt(rule, conditions, prover ? GLANCE : THOROUGH);
    const refutation = this.refutedBy(first.witness, conditions);
    if (refutation) return refutation;
    if (prover) return this.solve(conditions, prover, first);
    this.wantsSolver = true;
    const reason = `No counterexample in ${counted(first.databases, 'database')}. That is not a proof.`;
    return { verdict: 'unknown', reason };
  }

  private solve(conditions: readonly Condition[], prover: Prover, glance: Hunt): Decision {
    const { rule } = this;
    const { loaded, contest } = staged(rule, conditions);
    const proof = prover(loaded, contest);
    if (proof.verdict === 'proved') return claimOf(rule, proof, glance);
    // The search reaches larger tables than a bound does, and finds plainer functions than the solver.
    const thorough = hunt(rule, conditions, THOROUGH);
    const refutation =
      this.refutedBy(thorough.witness, conditions) ??
      this.refutedBy(this.witnessFrom(proof, conditions), conditions);
    if (refutation) return refutation;
    if (proof.verdict === 'bounded') return claimOf(rule, proof, thorough);
    return { verdict: 'unknown', reason: whyOpen(rule, proof) };
  }

  private witnessFrom(proof: Proof, conditions: readonly Condition[]): Witness | undefined {
    const suspicion =
      proof.verdict === 'different'
        ? { inserts: proof.finding.inserts, calls: [] }
        : proof.verdict === 'unknown' && proof.suspicion;
    return suspicion ? followUp(this.rule, conditions, suspicion) : undefined;
  }
}
