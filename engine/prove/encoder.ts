/** Turns plans into formulas over one set of symbolic tables. */
import type { Schema } from '../catalog/schema.ts';
import { outerColumnsOf, outputsOf } from '../plan/columns.ts';
import type { Column, Expr, Parameter } from '../plan/expression.ts';
import type { PlanNode } from '../plan/node.ts';
import type { Table } from '../search/tables.ts';
import type { Approximation, Demand, Encoding, Occasion, Scope, StoredRow } from './encoding.ts';
import { encodeRows } from './operators/plan.ts';
import { OutOfReach } from './outOfReach.ts';
import type { Row } from './rows/row.ts';
import { Summaries } from './rows/summaries.ts';
import { Twins } from './rows/twins.ts';
import { all, and, not } from './smt/logic.ts';
import { forAll } from './smt/quantifiers.ts';
import type { Question, Solver } from './smt/solver.ts';
import { NO, YES, type Term, type Uninterpreted } from './smt/term.ts';
import { SymbolicTables } from './tables.ts';
import { Constants } from './values/constants.ts';
import { encodeValue } from './values/expressions.ts';
import type { Symbolic } from './values/symbolic.ts';

/** In the solver's steps. */
const SHORT_EFFORT = 60_000;
const LONG_EFFORT = 300_000;

export interface Subject {
  readonly solver: Solver;
  readonly schema: Schema;
  readonly tables: readonly Table[];
  readonly stopsClock: boolean;
}

export class Encoder implements Encoding {
  readonly bound: number | undefined;
  readonly stopsClock: boolean;
  readonly constants = new Constants();
  readonly summaries: Summaries = new Summaries(this);
  readonly approximations: Approximation[] = [];
  readonly parameters = new Map<Symbolic, Parameter>();
  readonly openOrders: Occasion[] = [];
  readonly overruns: Occasion[] = [];
  readonly workTables = new Map<Column, readonly Row[]>();
  readonly twins: Twins = new Twins(this);
  readonly tables: SymbolicTables;
  private readonly solver: Solver;
  private readonly known = new Set<Term>();
  private readonly wished = new Set<Term>();
  private readonly verdicts = new Map<string, boolean>();
  private readonly uncorrelated = new Map<PlanNode, Map<string, readonly Row[]>>();

  constructor({ solver, schema, tables, stopsClock }: Subject, bound?: number) {
    this.solver = solver;
    this.bound = bound;
    this.stopsClock = stopsClock;
    this.tables = new SymbolicTables(this, tables);
    this.tables.constrain(schema);
  }

  get facts(): Term {
    return all([...this.known]);
  }

  get wishes(): Term {
    return all([...this.wished]);
  }

  assume(fact: Term): void {
    if (fact.free.length === 0) this.known.add(fact);
  }

  prefer(wish: Term): void {
    if (this.bound !== undefined) this.wished.add(wish);
  }

  proves(claim: Term, unshared?: readonly Uninterpreted[]): boolean {
    if (claim === YES || claim === NO) return claim === YES;
    const key = `${forAll(claim.free, claim).id} ${unshared !== undefined}`;
    const verdict = this.verdicts.get(key) ?? this.refutes(not(claim), unshared);
    this.verdicts.set(key, verdict);
    return verdict;
  }

  /** Axioms can lead the solver astray, so it gets more of them only where it fails with fewer. */
  private refutes(denial: Term, unshared: readonly Uninterpreted[] | undefined): boolean {
    const isImpossible = (axioms: Term, question: Question): boolean =>
      this.solver.solve(and(this.facts, axioms, denial), question) === 'impossible';
    if (!unshared) return isImpossible(YES, { effort: SHORT_EFFORT, guesses: false });
    const tried = new Set<Term>();
    return [[], unshared, this.summaries.within([denial])].some((functions) => {
      if (this.solver.isSpent) return false;
      const axioms = this.summaries.axiomsOf(functions);
      if (tried.has(axioms)) return false;
      tried.add(axioms);
      return isImpossible(axioms, { effort: LONG_EFFORT });
    });
  }

  value(expr: Expr, scope: Scope): Symbolic {
    return encodeValue(this, expr, scope);
  }

  /** What reads no outer row is encoded once. */
  rows(node: PlanNode, demand: Demand): readonly Row[] {
    if (outerColumnsOf(node).length > 0) return encodeRows(this, node, demand);
    const known = this.uncorrelated.get(node) ?? new Map<string, readonly Row[]>();
    this.uncorrelated.set(node, known);
    const key = outputsOf(node)
      .map((column) => Number(demand.needed.has(column)))
      .join('');
    const rows = known.get(key) ?? encodeRows(this, node, { ...demand, outer: new Map() });
    known.set(key, rows);
    return rows;
  }

  scan(name: string): readonly StoredRow[] {
    const table = this.tables.tables.find((each) => each.name === name);
    if (!table) throw new OutOfReach(`The rows of ${name} are not the schema's to choose.`);
    return this.tables.scanned(table);
  }
}
