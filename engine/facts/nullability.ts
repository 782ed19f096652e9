/**
 * Derives, for each column at each node, whether it may be NULL. It never looks at rows.
 *
 * One symbolic row stands for all that a node emits. Each of its values has a formula for "is
 * NULL", and the filters, joins and constraints beneath give premises that hold of it. A column is
 * never NULL where the premises rule its formula out.
 */
import { columnsIn, dependsOn, emits, reads } from '../plan/columns.ts';
import { fingerprint } from '../plan/equality.ts';
import type { Column, Expr } from '../plan/expression.ts';
import { isJoin, type AnyJoin } from '../plan/joins.ts';
import { lazily, memoized } from '../plan/memo.ts';
import type { PlanNode, Recursive, Relation, TableCall } from '../plan/node.ts';
import { code, say } from '../plan/phrase.ts';
import { childrenOf, inputsOf, nodesOf, subqueriesOf } from '../plan/traverse.ts';
import { following, mayBeNull, neverNull, type Nullability } from './fact.ts';
import { any, not, variable, type Formula } from './logic/formula.ts';
import type { NullabilityRules } from './nullabilityRules.ts';
import { aggregateRows } from './symbolic/aggregates.ts';
import { Expressions } from './symbolic/expressions.ts';
import { Given, NO_PREMISES } from './symbolic/given.ts';
import { joinRows } from './symbolic/joins.ts';
import {
  assignedValue,
  passing,
  valueIn,
  type Rows,
  type Scope,
  type Values,
} from './symbolic/rows.ts';
import { scanRows } from './symbolic/scans.ts';
import { setOperationRows, valuesRows } from './symbolic/sets.ts';
import { markValue } from './symbolic/subqueries.ts';
import { unknownValue } from './symbolic/value.ts';
import { windowRows } from './symbolic/windows.ts';

/** One typing of a recursive term: what the work table was taken to be, and what came out. */
export interface RecursionPass {
  readonly workTable: readonly Nullability[];
  readonly term: readonly Nullability[];
}

type Outer = Pick<Scope, 'given' | 'column'>;

interface Visited {
  readonly rows: Rows;
  /** Of the rows that it emits. */
  readonly given: Given;
  /** Of its expressions. */
  readonly scope: Scope;
  readonly outer: Outer;
}

const SERIES = neverNull('operator', () => say`a series holds only values`);

function itemFact({ fn }: TableCall): Nullability {
  return fn.opaque
    ? mayBeNull('opaque', () => say`we cannot see into ${code(fn.name)}`)
    : mayBeNull('operator', () => say`an item of an array may be NULL`);
}

/** Rows of which only a fact about each column is known. */
function rowsWith(columns: readonly Column[], facts: readonly Nullability[]): Rows {
  const values = new Map(columns.map((each, i) => [each, unknownValue(each.type, facts[i])]));
  return { values, premises: NO_PREMISES };
}

/** What the analyses of a plan and of its rewrites have in common. */
class Lineage {
  /** No enclosing query: what holds of a node under this depends on the node alone. */
  readonly top: Outer = {
    given: new Given(NO_PREMISES),
    column: (each) => valueIn(new Map(), each),
  };
  readonly expressions = new Expressions();
  readonly filledTables = new Map<string, Formula>();
  /** The analysis that first met each node under `top`. */
  readonly firstToVisit = new Map<PlanNode, NullabilityAnalysis>();
}

/** The inputs that see no more of other rows than the node itself does. */
function plainInputsOf(node: PlanNode): readonly PlanNode[] {
  if (node.kind === 'recursive') return [];
  return isJoin(node) && dependsOn(node.right, node.left) ? [node.left] : inputsOf(node);
}

/** The smallest branch of the plan that holds the node, and all that bears on its rows. */
function branchWith(node: PlanNode, root: PlanNode): PlanNode | undefined {
  if (root === node) return root;
  for (const child of childrenOf(root)) {
    const branch = branchWith(node, child);
    if (branch) return plainInputsOf(root).includes(child) ? branch : root;
  }
  return undefined;
}

/** A branch is analysed when it is first asked about. */
export class NullabilityAnalysis {
  private readonly root: PlanNode;
  private readonly rules: NullabilityRules;
  private readonly lineage: Lineage;
  private readonly visited = new Map<PlanNode, Visited>();
  private readonly passes = new Map<Column, readonly RecursionPass[]>();
  private readonly workTables = new Map<Column, readonly Nullability[]>();

  constructor(root: PlanNode, rules: NullabilityRules, lineage = new Lineage()) {
    this.rules = rules;
    this.root = root;
    this.lineage = lineage;
  }

  /** Of a rewritten plan. The branches that it has kept are not analysed again. */
  after(root: PlanNode): NullabilityAnalysis {
    return new NullabilityAnalysis(root, this.rules, this.lineage);
  }

  /** Of a column that the node emits. */
  output(node: PlanNode, column: Column): Nullability {
    const { rows, given } = this.found(node);
    return given.factOf(valueIn(rows.values, column));
  }

  /** Of an expression as the node would evaluate it, on the rows of its inputs. */
  at(node: PlanNode, expr: Expr): Nullability {
    return this.givenFor(node, expr).factOf(this.scopeAt(node).valueOf(expr));
  }

  /** As `at`, on those rows in which none of the `tested` expressions is NULL. */
  whereTested(node: PlanNode, expr: Expr, tested: readonly Expr[]): Nullability {
    const scope = this.scopeAt(node);
    const isInReach = (column: Column): boolean =>
      columnsIn(expr).includes(column) || inputsOf(node).some((input) => emits(input, column));
    const known = tested.filter((each) => columnsIn(each).every(isInReach));
    const values = new Map(known.map((each) => [fingerprint(each), scope.valueOf(each)]));
    const narrowed: Scope = {
      ...scope,
      valueOf: (part) =>
        values.get(fingerprint(part)) ?? this.lineage.expressions.valueOf(part, narrowed),
    };
    const hasNull = any([...values.values()].map(({ isNull }) => isNull));
    return scope.given.assuming(not(hasNull)).factOf(narrowed.valueOf(expr));
  }

  passesOf(node: Recursive): readonly RecursionPass[] {
    this.found(node);
    return this.passes.get(node.iteration) ?? [];
  }

  private found(node: PlanNode): Visited {
    const branch = !this.visited.has(node) && branchWith(node, this.root);
    if (branch) this.visit(branch, this.lineage.top);
    const visited = this.visited.get(node);
    if (!visited) throw new Error(`Node ${node.id} is not in the analysed plan.`);
    return visited;
  }

  /** A kept branch has the scope of an earlier plan, which may lack the subquery in question. */
  private scopeAt(node: PlanNode): Scope {
    const scope: Scope = {
      ...this.found(node).scope,
      valueOf: (expr) => this.lineage.expressions.valueOf(expr, scope),
      rowsOf: (root) =>
        branchWith(root, this.root) ? this.found(root).rows : this.rowsOfCopy(root, scope),
    };
    return scope;
  }

  /** Of a subquery that a rule has made to ask about. It shares nodes with the plan, so it goes apart. */
  private rowsOfCopy(root: PlanNode, outer: Outer): Rows {
    const apart = new NullabilityAnalysis(root, this.rules, this.lineage);
    for (const [iteration, facts] of this.workTables) apart.workTables.set(iteration, facts);
    return apart.visit(root, outer).rows;
  }

  /** Rules ask about a join's key on one side also for the rows that meet none of the other. */
  private givenFor(node: PlanNode, expr: Expr): Given {
    const { scope, outer } = this.found(node);
    if (!isJoin(node)) return scope.given;
    const sides = [node.left, node.right].filter((side) => reads(expr, side));
    if (sides.length === 2) return scope.given;
    return sides.length === 1 ? this.found(sides[0]).given : outer.given;
  }

  private hasRows(table: string): Formula {
    const { filledTables } = this.lineage;
    const formula = filledTables.get(table) ?? variable();
    filledTables.set(table, formula);
    return formula;
  }

  private scopeOver(inputs: readonly Values[], given: Given, outer: Outer): Scope {
    const scope: Scope = {
      rules: this.rules,
      given,
      column: (column) =>
        inputs.find((input) => input.has(column))?.get(column) ?? outer.column(column),
      valueOf: (expr) => this.lineage.expressions.valueOf(expr, scope),
      hasRows: (table) => this.hasRows(table),
      rowsOf: (root) => this.found(root).rows,
    };
    return scope;
  }

  private scopeOfJoin({ left, right }: AnyJoin, outer: Outer): Scope {
    const first = this.visit(left, outer);
    const isLateral = dependsOn(right, left);
    const beside = isLateral ? this.scopeOver([first.rows.values], first.given, outer) : outer;
    const { values, premises } = this.visit(right, beside).rows;
    return this.scopeOver([first.rows.values, values], first.given.with(premises), outer);
  }

  private scopeOf(node: PlanNode, outer: Outer): Scope {
    if (isJoin(node)) return this.scopeOfJoin(node, outer);
    if (!('input' in node)) return this.scopeOver([], outer.given, outer);
    const { rows, given } = this.visit(node.input, outer);
    return this.scopeOver([rows.values], given, outer);
  }

  private takeOver(branch: PlanNode, earlier: NullabilityAnalysis): Visited {
    for (const node of nodesOf(branch)) {
      this.visited.set(node, earlier.found(node));
      if (node.kind === 'recursive') this.passes.set(node.iteration, earlier.passesOf(node));
    }
    return this.found(branch);
  }

  private visit(node: PlanNode, outer: Outer): Visited {
    const { top, firstToVisit } = this.lineage;
    const earlier = outer === top && firstToVisit.get(node);
    if (earlier) return this.takeOver(node, earlier);
    const scope = this.scopeOf(node, outer);
    for (const { query } of subqueriesOf(node)) this.visit(query.root, scope);
    const rows = this.derive(node, scope, outer);
    const addsNone = 'input' in node && rows.premises === scope.rowsOf(node.input).premises;
    const given = addsNone ? scope.given : outer.given.with(rows.premises);
    const visited = { rows, given, scope, outer };
    this.visited.set(node, visited);
    if (outer === top) firstToVisit.set(node, this);
    return visited;
  }

  private derive(node: PlanNode, scope: Scope, outer: Outer): Rows {
    switch (node.kind) {
      case 'scan':
        return scanRows(node, scope, (row) => this.scopeOver([row], scope.given, scope));
      case 'values':
        return valuesRows(node, scope);
      case 'tableFunction':
        return rowsWith(
          node.columns,
          node.columns.map(() => itemFact(node)),
        );
      case 'series':
        return rowsWith([node.column], [SERIES]);
      case 'filter': {
        const { values, premises } = scope.rowsOf(node.input);
        const passed = lazily(() => [...premises(), ...passing(node.condition, 'filter', scope)]);
        return { values, premises: passed };
      }
      case 'project':
        return {
          values: new Map(node.outputs.map((each) => [each.column, assignedValue(each, scope)])),
          premises: scope.rowsOf(node.input).premises,
        };
      case 'join':
        return joinRows(node, scope);
      case 'markJoin': {
        const { rows, given } = this.found(node.left);
        const mark = markValue(node, scope, given);
        return { ...rows, values: new Map(rows.values).set(node.mark, mark) };
      }
      case 'aggregate':
        return aggregateRows(node, scope);
      case 'window':
        return windowRows(node, scope);
      case 'distinct':
      case 'sort':
      case 'limit':
        return scope.rowsOf(node.input);
      case 'setOperation':
        for (const { root } of node.inputs) this.visit(root, outer);
        return setOperationRows(node, scope);
      case 'recursive':
        return rowsWith(node.columns, this.ofRecursion(node, scope));
      case 'workTable':
        return rowsWith(node.columns, this.workTables.get(node.iteration) ?? []);
    }
  }

  private visitRelation({ root, columns }: Relation, outer: Outer): Nullability[] {
    this.visit(root, outer);
    return columns.map((column) => this.output(root, column));
  }

  /** Nullability only grows, so with k columns the passes end within k + 1. */
  private ofRecursion(node: Recursive, outer: Outer): Nullability[] {
    const anchor = this.visitRelation(node.anchor, outer);
    const passes: RecursionPass[] = [];
    this.passes.set(node.iteration, passes);
    let workTable = anchor.map((fact, i) => this.rules.workTable(fact, node.anchor.columns[i]));
    for (;;) {
      this.workTables.set(node.iteration, workTable);
      const term = this.visitRelation(node.term, outer);
      passes.push({ workTable, term });
      const widens = (i: number): boolean => term[i].nullable && !workTable[i].nullable;
      if (!this.rules.iterates || !term.some((_, i) => widens(i))) {
        const { anchor: first, term: later } = node;
        return term.map((fact, i) =>
          this.rules.recursiveOutput(anchor[i], fact, [first.columns[i], later.columns[i]]),
        );
      }
      const role = `in pass ${passes.length} the recursive term's`;
      workTable = workTable.map((fact, i) =>
        widens(i) ? following(role, node.term.columns[i], term[i]) : fact,
      );
    }
  }
}

const analysesUnder = memoized((rules: NullabilityRules) =>
  memoized((root: PlanNode) => new NullabilityAnalysis(root, rules)),
);

/** One analysis for all who ask about a plan: its report, its drawing and its suspects. */
export function nullabilityOf(root: PlanNode, rules: NullabilityRules): NullabilityAnalysis {
  return analysesUnder(rules)(root);
}
