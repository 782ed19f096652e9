/** A small SAT solver: DPLL with backjumping, on the Tseitin encoding of its formulas. */
import type { Compound } from './formula.ts';

/** Counted rather than timed, so that a query has the same facts everywhere. */
const MOST_CONFLICTS = 200;
const MOST_OPEN_DECISIONS = 1000;

/** A variable's number, or its negative. */
type Literal = number;
type Clause = readonly Literal[];
/** The literals, assumed or decided, that cannot hold together. */
type Conflict = Set<Literal>;

export type Solution =
  /** `core` has the positions of the formulas that contradict each other. */
  | Readonly<{ kind: 'contradiction'; core: readonly number[] }>
  /** `holding` has the variables that are true in one way to satisfy them all. */
  | Readonly<{ kind: 'model'; holding: readonly Compound[] }>
  | Readonly<{ kind: 'undecided' }>;

class Solver {
  private readonly numbers = new Map<Compound, number>();
  /** These three are by variable. */
  private readonly clausesWith: Clause[][] = [[]];
  private readonly values: Literal[] = [0];
  private readonly forcedBy: (Clause | undefined)[] = [undefined];
  private readonly trail: Literal[] = [];
  private conflicts = 0;
  private gaveUp = false;

  solve(formulas: readonly Compound[]): Solution {
    const assumed = formulas.map((formula) => this.literalOf(formula));
    this.encode();
    const conflict = this.assumeAll(assumed) ?? this.search(1, 0);
    if (conflict) {
      const core = [...conflict].map((literal) => assumed.indexOf(literal));
      return { kind: 'contradiction', core: core.sort((a, b) => a - b) };
    }
    if (this.gaveUp) return { kind: 'undecided' };
    const holding = [...this.numbers.keys()].filter(
      ({ kind }, i) => kind === 'variable' && this.holds(i + 1),
    );
    return { kind: 'model', holding };
  }

  private literalOf(formula: Compound): Literal {
    if (formula.kind === 'not') return -this.literalOf(formula.operand);
    const known = this.numbers.get(formula);
    if (known) return known;
    this.numbers.set(formula, this.values.length);
    this.clausesWith.push([]);
    this.forcedBy.push(undefined);
    return this.values.push(0) - 1;
  }

  /** The loop also meets the formulas that it numbers on its way. */
  private encode(): void {
    for (const [formula, whole] of this.numbers) {
      if (formula.kind !== 'all') continue;
      const parts = formula.operands.map((operand) => this.literalOf(operand));
      for (const part of parts) this.add([-whole, part]);
      this.add([whole, ...parts.map((part) => -part)]);
    }
  }

  private add(clause: Clause): void {
    for (const literal of clause) this.clausesWith[Math.abs(literal)].push(clause);
  }

  private holds(literal: Literal): boolean {
    return this.values[Math.abs(literal)] === literal;
  }

  private set(literal: Literal, clause?: Clause): void {
    this.values[Math.abs(literal)] = literal;
    this.forcedBy[Math.abs(literal)] = clause;
    this.trail.push(literal);
  }

  private assumeAll(literals: readonly Literal[]): Conflict | undefined {
    for (const literal of literals) {
      if (this.holds(-literal)) return this.blame([literal]).add(literal);
      const conflict = this.holds(literal) ? undefined : this.assume(literal);
      if (conflict) return conflict;
    }
    return undefined;
  }

  /** Sets the literal, and all that the clauses then force. */
  private assume(literal: Literal): Conflict | undefined {
    let next = this.trail.length;
    this.set(literal);
    while (next < this.trail.length) {
      const refuted = -this.trail[next++];
      for (const clause of this.clausesWith[Math.abs(refuted)]) {
        if (clause.some((each) => this.holds(each))) continue;
        const open = clause.filter((each) => !this.holds(-each));
        if (open.length === 0) return this.blame(clause);
        if (open.length === 1) this.set(open[0], clause);
      }
    }
    return undefined;
  }

  private blame(falsified: Clause): Conflict {
    const conflict: Conflict = new Set();
    const involved = new Set(falsified.map((literal) => Math.abs(literal)));
    for (const number of involved) {
      const clause = this.forcedBy[number];
      if (!clause) conflict.add(this.values[number]);
      for (const literal of clause ?? []) involved.add(Math.abs(literal));
    }
    return conflict;
  }

  private search(from: number, depth: number): Conflict | undefined {
    const number = this.values.indexOf(0, from);
    if (number < 0) return undefined;
    const blamed: Conflict = new Set();
    for (const literal of [number, -number]) {
      this.gaveUp ||= this.conflicts > MOST_CONFLICTS || depth > MOST_OPEN_DECISIONS;
      if (this.gaveUp) return undefined;
      const start = this.trail.length;
      const conflict = this.assume(literal) ?? this.search(number + 1, depth + 1);
      if (!conflict) return undefined;
      for (const undone of this.trail.splice(start)) this.values[Math.abs(undone)] = 0;
      // A conflict that this decision had no part in would only come again.
      if (!conflict.delete(literal)) return conflict;
      this.conflicts++;
      for (const each of conflict) blamed.add(each);
    }
    return blamed;
  }
}

/** Whether the formulas can all hold. Earlier ones are preferred for a core. */
export function solve(formulas: readonly Compound[]): Solution {
  return new Solver().solve(formulas);
}
