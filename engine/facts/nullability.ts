/** Derives, for each column at each node, whether it may be NULL. It never looks at rows. */
import { and, conjunctsOf, passesThrough } from '../plan/build.ts';
import { columnsIn, emits, outputsOf } from '../plan/columns.ts';
import { isLiteral, type Column, type Expr } from '../plan/expression.ts';
import type {
  Aggregate,
  Assignment,
  Filter,
  Join,
  MarkJoin,
  PlanNode,
  Recursive,
  Relation,
  Scan,
  Values,
  WindowCall,
} from '../plan/node.ts';
import { code, say } from '../plan/phrase.ts';
import { subqueriesOf } from '../plan/traverse.ts';
import { nullabilityOf, type Reach } from './expressionNullability.ts';
import { following, mayBeNull, neverNull, type Nullabilities, type Nullability } from './fact.ts';
import type { NullabilityRules } from './nullabilityRules.ts';
import { rejectedNulls } from './outcomes.ts';

type Lookup = (column: Column) => Nullability;
type Entry = readonly [Column, Nullability];

/** One typing of a recursive term: what the work table was taken to be, and what came out. */
export interface RecursionPass {
  readonly workTable: readonly Nullability[];
  readonly term: readonly Nullability[];
}

const OUT_OF_REACH: Lookup = (column) => {
  throw new Error(`No nullability is known for ${column.name}.`);
};

const over =
  (inputs: readonly Nullabilities[], outer: Lookup): Lookup =>
  (column) =>
    inputs.find((input) => input.has(column))?.get(column) ?? outer(column);

function filtered(input: Nullabilities, condition: Expr, what: string): Nullabilities {
  const output = new Map(input);
  for (const conjunct of conjunctsOf(condition)) {
    for (const column of rejectedNulls(conjunct)) {
      if (!output.get(column)?.nullable) continue;
      output.set(
        column,
        neverNull('filtered', () => say`the ${what} ${conjunct} drops its NULLs`),
      );
    }
  }
  return output;
}

/** A row whose mark is TRUE has met the semi join's comparison too. */
function withMatches({ condition, input }: Filter): Expr {
  if (input.kind !== 'markJoin') return condition;
  const needsMatch = conjunctsOf(condition).some(
    (each) => each.kind === 'column' && each.column === input.mark,
  );
  return needsMatch ? and([condition, input.comparison]) : condition;
}

function declared({ table, positions }: Scan, index: number): Nullability {
  const position = positions[index];
  const name = code(table.name);
  if (table.keys.some((key) => key.primary && key.columns.includes(position))) {
    return neverNull('declared', () => say`it is in the primary key of table ${name}`);
  }
  return table.columns[position].notNull
    ? neverNull('declared', () => say`table ${name} declares it NOT NULL`)
    : mayBeNull('declared', () => say`table ${name} does not declare it NOT NULL`);
}

export class NullabilityAnalysis {
  private readonly rules: NullabilityRules;
  private readonly outputs = new Map<PlanNode, Nullabilities>();
  private readonly reaches = new Map<PlanNode, Reach>();
  private readonly passes = new Map<Column, RecursionPass[]>();
  private readonly workTables = new Map<Column, readonly Nullability[]>();

  constructor(root: PlanNode, rules: NullabilityRules) {
    this.rules = rules;
    this.visit(root, OUT_OF_REACH);
  }

  /** Of a column that the node emits. */
  output(node: PlanNode, column: Column): Nullability {
    return this.outputs.get(node)?.get(column) ?? OUT_OF_REACH(column);
  }

  /** Of an expression as the node would evaluate it, on the rows of its inputs. */
  at(node: PlanNode, expr: Expr): Nullability {
    const reach = this.reaches.get(node);
    if (!reach) throw new Error(`Node ${node.id} is not in the analysed plan.`);
    return nullabilityOf(expr, reach);
  }

  passesOf(node: Recursive): readonly RecursionPass[] {
    return this.passes.get(node.iteration) ?? [];
  }

  private visit(node: PlanNode, outer: Lookup): Nullabilities {
    const output = this.derive(node, outer);
    this.outputs.set(node, output);
    return output;
  }

  private visitRelation({ root, columns }: Relation, outer: Lookup): Nullability[] {
    return columns.map(over([this.visit(root, outer)], outer));
  }

  /** Settles what the node's expressions can see, and gives a way to ask about one. */
  private enter(
    node: PlanNode,
    inputs: readonly Nullabilities[],
    outer: Lookup,
  ): (expr: Expr) => Nullability {
    const column = over(inputs, outer);
    for (const { query } of subqueriesOf(node)) this.visit(query.root, column);
    const reach: Reach = {
      rules: this.rules,
      column,
      subquery: ({ query }) => query.columns.map((each) => this.output(query.root, each)),
    };
    this.reaches.set(node, reach);
    return (expr) => nullabilityOf(expr, reach);
  }

  private derive(node: PlanNode, outer: Lookup): Nullabilities {
    if (node.kind === 'join' || node.kind === 'markJoin') {
      const left = this.visit(node.left, outer);
      const right = this.visit(node.right, over([left], outer));
      const of = this.enter(node, [left, right], outer);
      if (node.kind === 'join') return this.ofJoin(node, left, right);
      return new Map([...left, [node.mark, ofMark(node, of)]]);
    }
    const input: Nullabilities = 'input' in node ? this.visit(node.input, outer) : new Map();
    const of = this.enter(node, [input], outer);
    const each = (derive: (position: number) => Nullability): Nullabilities =>
      new Map(outputsOf(node).map((column, i) => [column, derive(i)]));
    switch (node.kind) {
      case 'scan':
        return each((i) => declared(node, i));
      case 'values':
        return each((i) => ofValues(node, i, of));
      case 'series':
        return each(() => neverNull('operator', () => say`a series holds only values`));
      case 'filter':
        return filtered(input, withMatches(node), 'filter');
      case 'project':
        return each((i) => assigned(node.outputs[i], of));
      case 'aggregate':
        return new Map(this.ofAggregate(node, of));
      case 'window':
        return new Map([
          ...input,
          ...node.calls.map((call): Entry => [call.column, this.ofWindowCall(call, of)]),
        ]);
      case 'distinct':
      case 'sort':
      case 'limit':
        return input;
      case 'setOperation': {
        const inputs = node.inputs.map((relation) => this.visitRelation(relation, outer));
        return each((i) =>
          this.rules.setOperation(
            inputs.map((facts) => facts[i]),
            node,
            i,
          ),
        );
      }
      case 'recursive': {
        const outputs = this.ofRecursion(node, outer);
        return each((i) => outputs[i]);
      }
      case 'workTable':
        return each(
          (i) => this.workTables.get(node.iteration)?.[i] ?? OUT_OF_REACH(node.iteration),
        );
    }
  }

  private ofJoin(join: Join, left: Nullabilities, right: Nullabilities): Nullabilities {
    const { type, on } = join;
    const padded = (side: Nullabilities): Entry[] =>
      [...side].map(([column, fact]) => [column, this.rules.padded(fact, join)]);
    switch (type) {
      case 'inner':
        return filtered(new Map([...left, ...right]), on, 'join condition');
      case 'semi':
        return filtered(left, on, 'join condition');
      case 'anti':
        return left;
      case 'left':
      case 'single':
        return new Map([...left, ...padded(right)]);
      case 'right':
        return new Map([...padded(left), ...right]);
      case 'full':
        return new Map([...padded(left), ...padded(right)]);
    }
  }

  private ofAggregate(node: Aggregate, of: (expr: Expr) => Nullability): Entry[] {
    const mayBeEmpty = (node.sets ?? [node.keys]).some((set) => set.length === 0);
    const bits = neverNull('operator', () => say`GROUPING always gives a number`);
    return [
      ...node.keys.map((key): Entry => [
        key.column,
        this.rules.groupingKey(assigned(key, of), key.column, node),
      ]),
      ...node.calls.map((call): Entry => [
        call.column,
        this.rules.aggregate(call.args.map(of), call, mayBeEmpty),
      ]),
      ...node.groupings.map(({ column }): Entry => [column, bits]),
    ];
  }

  private ofWindowCall(call: WindowCall, of: (expr: Expr) => Nullability): Nullability {
    const { fn, args } = call;
    if (typeof fn !== 'string' || fn === 'first_value' || fn === 'last_value') {
      return this.rules.framed(args.map(of), call);
    }
    const hasFallback = args.length === 3;
    if (fn === 'nth_value' || ((fn === 'lag' || fn === 'lead') && !hasFallback)) {
      return mayBeNull('window', () => say`${code(fn)} is NULL where there is no such row`);
    }
    const culprit = args.find((arg) => of(arg).nullable);
    if (culprit) return following('its argument', culprit, of(culprit));
    return neverNull('window', () => say`${code(fn)} gives a value for every row`);
  }

  /** Nullability only grows, so with k columns the passes end within k + 1. */
  private ofRecursion(node: Recursive, outer: Lookup): Nullability[] {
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

function assigned(assignment: Assignment, of: (expr: Expr) => Nullability): Nullability {
  const { expr, column } = assignment;
  const isRenamed =
    expr.kind === 'column' && !passesThrough(assignment) && expr.column.name !== column.name;
  return isRenamed ? following('it is a copy, and', expr, of(expr)) : of(expr);
}

function ofValues(
  { rows }: Values,
  position: number,
  of: (expr: Expr) => Nullability,
): Nullability {
  if (rows.length === 0) return neverNull('operator', () => say`there are no rows`);
  const row = rows.findIndex((cells) => of(cells[position]).nullable);
  if (row < 0) return neverNull('literal', () => say`no row of VALUES can give NULL`);
  const cell = rows[row][position];
  if (cell.kind === 'literal') {
    return mayBeNull('literal', () => say`row ${row + 1} of VALUES holds NULL`);
  }
  return following(`in row ${row + 1} of VALUES,`, cell, of(cell));
}

function ofMark({ comparison, right }: MarkJoin, of: (expr: Expr) => Nullability): Nullability {
  if (isLiteral(comparison, true)) {
    return neverNull('subquery', () => say`EXISTS is always TRUE or FALSE`);
  }
  const fact = of(comparison);
  if (!fact.nullable) {
    return neverNull('subquery', () => say`neither the probe key nor the build key can be NULL`);
  }
  const keys = conjunctsOf(comparison).flatMap((part) =>
    part.kind === 'compare' ? [part.right, part.left] : [],
  );
  const key = keys.find((each) => of(each).nullable);
  if (!key) return fact;
  const isBuild = columnsIn(key).some((column) => emits(right, column));
  return following(isBuild ? 'the build key' : 'the probe key', key, of(key));
}
