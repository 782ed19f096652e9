/** Rewrites conditions so that they report their outcomes, and how near they came to others. */
import { distance as editDistance } from 'fastest-levenshtein';
import { placedInJoins } from '../execute/placement.ts';
import { and, conjunctsOf } from '../plan/build.ts';
import { isEquality, type Compare, type Expr, type Logical } from '../plan/expression.ts';
import type { Filter, PlanNode } from '../plan/node.ts';
import { mapExpressions, mapInputs, mapOperands, mapSubqueries } from '../plan/traverse.ts';
import { BOOLEAN } from '../types/index.ts';
import type { Value } from '../types/type.ts';
import type { Feedback } from './feedback.ts';
import { isOnLine, placeOf } from './numberLine.ts';
import type { Origins } from './origins.ts';
import { tap } from '../plan/tap.ts';

/** For the latest evaluation of a condition: its distance from each of these outcomes. */
type Distances = Float64Array;
const TRUE = 0;
const FALSE = 1;
const UNKNOWN = 2;
/** The two sides of a comparison are equal. */
const EDGE = 3;
const OUTCOMES = 4;

/** The goals of an AND or OR as a whole. */
const ALL_NEUTRAL = -1;
const ALL_EQUATIONS = -2;

/** The distance where there is no telling how far. Measured ones are below it. */
const FAR = 2;

interface Probe {
  readonly expr: Expr;
  readonly distances: Distances;
  /** For an equation between numbers: by how much its latest evaluation missed. */
  readonly miss?: { amount: number };
}

function settle(distances: Distances, truth: Value, away: number): void {
  distances[TRUE] = truth === true ? 0 : away;
  distances[FALSE] = truth === false ? 0 : away;
  distances[UNKNOWN] = truth === null ? 0 : FAR;
}

/** Grows ever more slowly, so that one wide gap does not drown the progress on others. */
function scaled(gap: number): number {
  const size = Math.log1p(Math.abs(gap));
  return Number.isFinite(size) ? size / (size + 4) : 1;
}

/** A probed condition is tested whole, so `FROM a, b, c WHERE ...` would try every combination. */
function withJoinConditionsSunk(filter: Filter): Filter {
  const { input, placed } = placedInJoins(
    filter,
    (conjunct, route) => isEquality(conjunct) && route.every(({ type }) => type === 'inner'),
  );
  const rest = conjunctsOf(filter.condition).filter((conjunct) => !placed.includes(conjunct));
  return { ...filter, input, condition: and(rest) };
}

export class ConditionProbes {
  private readonly feedback: Feedback;
  private readonly origins: Origins;

  constructor(feedback: Feedback, origins: Origins) {
    this.feedback = feedback;
    this.origins = origins;
  }

  /** Gives the same rows, unless it fails: it evaluates what AND and OR would have skipped. */
  inPlan(written: PlanNode): PlanNode {
    const node = written.kind === 'filter' ? withJoinConditionsSunk(written) : written;
    const probed = mapInputs(node, (input) => this.inPlan(input));
    // The executor looks into a semi join's comparison, so that must keep its shape.
    const kept = node.kind === 'markJoin' ? node.comparison : undefined;
    return mapExpressions(probed, (expr) => {
      const inner = mapSubqueries(expr, (root) => this.inPlan(root));
      return expr === kept ? inner : this.inExpression(inner);
    });
  }

  /** For one condition by itself. The distance is that of its latest evaluation. */
  measuring(condition: Expr): { expr: Expr; distanceFromTrue: () => number } {
    const { expr, distances } = this.probe(condition);
    return { expr, distanceFromTrue: () => distances[TRUE] };
  }

  private inExpression(expr: Expr): Expr {
    if (expr.type === BOOLEAN && expr.kind !== 'literal') return this.probe(expr).expr;
    return this.inOperands(expr);
  }

  private inOperands(expr: Expr): Expr {
    return mapOperands(expr, (operand) => this.inExpression(operand));
  }

  private probe(expr: Expr): Probe {
    if (expr.kind === 'and' || expr.kind === 'or') return this.logical(expr);
    if (expr.kind === 'not') return this.negation(this.probe(expr.operand));
    if (expr.kind === 'compare' && expr.left.type !== BOOLEAN) return this.comparison(expr);
    return this.reporting([this.inOperands(expr)], (distances, [truth]) => {
      settle(distances, truth, FAR);
      return truth;
    });
  }

  private reporting(
    args: readonly Expr[],
    measure: (distances: Distances, values: Value[]) => Value,
  ): Probe {
    const { feedback } = this;
    const site = feedback.newSite();
    const distances = new Float64Array(OUTCOMES).fill(Infinity);
    const expr = tap(BOOLEAN, args, (...values) => {
      const truth = measure(distances, values);
      for (let outcome = 0; outcome < OUTCOMES; outcome++) {
        if (distances[outcome] < FAR) feedback.note(site, outcome, distances[outcome]);
      }
      return truth;
    });
    return { expr, distances };
  }

  private negation(operand: Probe): Probe {
    const distances = new Float64Array(OUTCOMES);
    const expr = tap(BOOLEAN, [operand.expr], (truth) => {
      distances.set(operand.distances);
      distances[TRUE] = operand.distances[FALSE];
      distances[FALSE] = operand.distances[TRUE];
      return truth === null ? null : !truth;
    });
    return { expr, distances };
  }

  private comparison(expr: Compare): Probe {
    const { type } = expr.left;
    const { fields } = this.origins.of([expr]);
    const sides: Value[] = [null, null];
    const [left, right] = [expr.left, expr.right].map((side, i) =>
      tap(type, [this.inExpression(side)], (value) => (sides[i] = value)),
    );
    const hasEdge = /[<>]/.test(expr.operator) && expr.operator !== '<>';
    const measureGap = ([a, b]: Value[]): number => {
      if (isOnLine(type)) {
        const gap = placeOf(b, type) - placeOf(a, type);
        if (gap !== 0 && fields.length > 0) this.feedback.noteGap(fields, gap);
        return gap;
      }
      if (a === b) return 0;
      if (typeof a !== 'string' || typeof b !== 'string') return type.compare(a, b) === 0 ? 0 : 1;
      this.feedback.noteGap(fields, b);
      return editDistance(a, b);
    };
    const miss = { amount: 0 };
    const probe = this.reporting([{ ...expr, left, right }], (distances, [truth]) => {
      miss.amount = sides.includes(null) ? Infinity : measureGap(sides);
      const gap = sides.includes(null) ? undefined : scaled(miss.amount);
      settle(distances, truth, gap === undefined ? FAR : 0.5 + gap);
      if (hasEdge) distances[EDGE] = gap ?? FAR;
      return truth;
    });
    return expr.operator === '=' && isOnLine(type) ? { ...probe, miss } : probe;
  }

  /** Also aims for each outcome of each operand while the others leave the decision to it. */
  private logical({ kind, operands }: Logical): Probe {
    const { feedback } = this;
    const site = feedback.newSite();
    const parts = operands.map((operand) => this.probe(operand));
    const decisive = kind === 'or';
    const [deciding, neutral] = decisive ? [TRUE, FALSE] : [FALSE, TRUE];
    const args = parts.map(({ expr }) => expr);
    const misses = decisive ? [] : parts.flatMap(({ miss }) => miss ?? []);
    return this.reporting(args, (distances, values) => {
      let allNeutral = 0;
      let anyDeciding = Infinity;
      for (const part of parts) {
        allNeutral += part.distances[neutral];
        anyDeciding = Math.min(anyDeciding, part.distances[deciding]);
      }
      feedback.note(site, ALL_NEUTRAL, allNeutral);
      // Solving one equation exactly can bar the way to the others. Least squares has no such trap.
      if (misses.length > 1) {
        feedback.note(site, ALL_EQUATIONS, Math.hypot(...misses.map(({ amount }) => amount)));
      }
      parts.forEach((part, i) => {
        const others = allNeutral - part.distances[neutral];
        for (let outcome = 0; outcome < OUTCOMES; outcome++) {
          const own = part.distances[outcome];
          if (outcome !== neutral && own < FAR) {
            feedback.note(site, i * OUTCOMES + outcome, others + own);
          }
        }
      });
      const undecided = values.includes(null) ? null : !decisive;
      const truth = values.includes(decisive) ? decisive : undecided;
      distances[neutral] = allNeutral;
      distances[deciding] = anyDeciding;
      distances[UNKNOWN] = truth === null ? 0 : FAR;
      return truth;
    });
  }
}
