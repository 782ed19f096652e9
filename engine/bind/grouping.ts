/** Builds a query's Aggregate, and restates later expressions in terms of its groups. */
import { SqlError, type Span } from '../base/error.ts';
import { sameSpan } from '../base/spans.ts';
import type { Dialect } from '../dialects/dialect.ts';
import { valueOfRow } from '../functions/aggregates.ts';
import { opaqueAggregate } from '../functions/opaque.ts';
import type { Opacity } from '../functions/signature.ts';
import { ref } from '../plan/build.ts';
import {
  columnsIn,
  dependsOn,
  emits,
  outerColumnsOf,
  reads,
  substituteOuter,
} from '../plan/columns.ts';
import { sameExpr } from '../plan/equality.ts';
import {
  declaredTypeOf,
  isSubquery,
  type Call,
  type Column,
  type Expr,
  type Logical,
} from '../plan/expression.ts';
import type { Ids } from '../plan/ids.ts';
import type {
  Aggregate,
  Assignment,
  GroupingCall,
  PlanNode,
  Window,
  SortKey,
} from '../plan/node.ts';
import { NAMELESS, printExpression, qualifiedName } from '../plan/printExpression.ts';
import {
  mapChildren,
  mapExpressions,
  mapOperands,
  nodesOf,
  replaceParts,
  subqueriesIn,
} from '../plan/traverse.ts';
import { bindError, type Level, type Named, type Env } from './context.ts';
import type { Grouping } from './groupingSets.ts';

/** Where `run` starts among `operands`, as parts of one thing that was written, or -1. */
function findRun(operands: readonly Expr[], run: readonly Expr[]): number {
  return operands.findIndex(({ span }, start) =>
    run.every((part, i) => {
      const operand = operands.at(start + i);
      return operand && sameExpr(operand, part) && sameSpan(operand.span, span);
    }),
  );
}

export class Groups {
  private readonly input: PlanNode;
  private readonly level: Level;
  private readonly ids: Ids;
  private readonly dialect: Dialect;
  private readonly picked = new Map<Column, Column>();
  private readonly keys: Assignment[] = [];
  private readonly sets: Column[][];
  private readonly itemKeys = new Map<Named, Column>();
  private readonly places = new Map<Column, number>();

  constructor(input: PlanNode, grouping: Grouping, level: Level, env: Env) {
    this.input = input;
    this.level = level;
    this.ids = env.binder.ids;
    this.dialect = env.dialect;
    const isOneSet = grouping.sets.length === 1;
    const columns = grouping.keys.map(({ expr, item, place }) => {
      const twin = isOneSet ? this.keyMatching(expr) : undefined;
      const column = twin ?? this.addKey(expr, isOneSet, item?.name);
      if (item) this.itemKeys.set(item, column);
      if (place !== undefined) this.places.set(column, place);
      return column;
    });
    this.sets = grouping.sets.map((set) => set.map((position) => columns[position]));
  }

  private addKey(expr: Expr, inEverySet: boolean, name = NAMELESS): Column {
    const label = name === NAMELESS ? printExpression(expr) : name;
    const source = expr.kind === 'column' ? expr.column : undefined;
    const passes = source && inEverySet && emits(this.input, source);
    const column = passes
      ? source
      : this.ids.column(source?.name ?? label, declaredTypeOf(expr), source?.table);
    this.keys.push({ column, expr });
    return column;
  }

  private keyMatching(expr: Expr): Column | undefined {
    const twins = this.keys.filter((key) => sameExpr(key.expr, expr));
    // Of equal keys, PostgreSQL takes the one that comes first in the select list.
    const placeOf = ({ column }: Assignment): number => this.places.get(column) ?? Infinity;
    return twins.sort((a, b) => placeOf(a) - placeOf(b)).at(0)?.column;
  }

  /** Grouping by a table's primary key fixes all the table's columns. */
  private isFixedByPrimaryKey(column: Column): boolean {
    const scan = nodesOf(this.input).find((node) => node.kind === 'scan' && emits(node, column));
    if (scan?.kind !== 'scan') return false;
    const primary = scan.table.keys.find((key) => key.primary);
    const inEverySet = (position: number): boolean => {
      const key = this.keyMatching(ref(scan.columns[position]));
      return key !== undefined && this.sets.every((set) => set.includes(key));
    };
    return primary?.columns.every(inEverySet) ?? false;
  }

  /** The order that puts the row of the query's only MIN or MAX first, where the dialect reads it. */
  private extremeFirst(): SortKey[] {
    const extremes = this.level.aggregates.filter(({ fn }) => ['min', 'max'].includes(fn.name));
    if (this.dialect.ungroupedColumns !== 'extreme row' || extremes.length !== 1) return [];
    const [{ fn, args, filter }] = extremes;
    if (filter || subqueriesIn(args[0]).length > 0) return [];
    return [{ expr: args[0], descending: fn.name === 'max', nullsFirst: false }];
  }

  /** It is an aggregate that depends on the order of its rows, so the judge knows it to be open. */
  private fromOneRow(source: Column, span: Span | undefined): Column {
    const known = this.picked.get(source);
    if (known) return known;
    const column = this.ids.column(source.name, source.declared ?? source.type, source.table);
    const fn = valueOfRow('any_row', source.type, 'first');
    const args = [ref(source, span)];
    this.level.aggregates.push({
      column,
      fn,
      args,
      distinct: false,
      orderBy: this.extremeFirst(),
      span,
    });
    this.picked.set(source, column);
    return column;
  }

  private grouped(column: Column, span: Span | undefined): Column {
    const known = this.keyMatching(ref(column));
    if (known) return known;
    if (!this.isFixedByPrimaryKey(column)) {
      if (this.dialect.ungroupedColumns !== 'error') return this.fromOneRow(column, span);
      const name = qualifiedName(column);
      throw bindError(`The column "${name}" must be in GROUP BY, or inside an aggregate.`, span);
    }
    const key = this.addKey(ref(column), true);
    for (const set of this.sets) set.push(key);
    return key;
  }

  /** An unknown function over columns that are not grouped must be an aggregate. */
  private restateUnknown(expr: Call, opacity: Opacity): Expr {
    try {
      return mapOperands(expr, (operand) => this.restate(operand));
    } catch (error) {
      if (!(error instanceof SqlError)) throw error;
      const { args, span } = expr;
      const { name, params } = expr.fn;
      const column = this.ids.column(name, expr.type);
      const fn = opaqueAggregate(name, params, opacity, { returns: expr.type });
      this.level.aggregates.push({ column, fn, args, distinct: false, orderBy: [], span });
      return ref(column, span);
    }
  }

  /** MySQL looks in the outer query for a column that a subquery neither groups nor selects. */
  restateInnerHaving(condition: Expr): Expr {
    const selected = this.picked.size;
    const restated = this.restate(condition);
    if (this.dialect.ungroupedColumns !== 'any row' || this.picked.size === selected) {
      return restated;
    }
    const what = "In a subquery's HAVING, a column that is neither grouped nor selected";
    throw new SqlError('unsupported', `${what} is not supported.`, condition.span);
  }

  /** A constant item that GROUP BY points to is a key like any other: NULL outside its sets. */
  restateItem(item: Named): Expr {
    const key = this.itemKeys.get(item);
    return key ? ref(key, item.expr.span) : this.restate(item.expr);
  }

  /** So is a constant that a window is partitioned or ordered by. */
  restateWindow(window: Window): Window {
    const asKey = (expr: Expr): Expr => {
      const key = this.keyMatching(expr);
      return key ? ref(key, expr.span) : expr;
    };
    const partitionBy = window.partitionBy.map(asKey);
    const orderBy = window.orderBy.map((key) => ({ ...key, expr: asKey(key.expr) }));
    const keyed = { ...window, partitionBy, orderBy };
    return mapExpressions(keyed, (expr) => this.restate(expr)) as Window;
  }

  /** ANDs and ORs are flat, so a key such as `a BETWEEN 1 AND 2` can be a run within one. */
  private withLogicalKeys(expr: Logical): Logical {
    let { operands } = expr;
    for (const { column, expr: key } of this.keys) {
      if (key.kind !== expr.kind || columnsIn(key).length === 0) continue;
      const start = findRun(operands, key.operands);
      if (start >= 0) {
        operands = operands.toSpliced(start, key.operands.length, ref(column, expr.span));
      }
    }
    return { ...expr, operands };
  }

  /** A subquery may repeat a key such as `a + 1`, though `a` itself is not grouped. */
  private withComputedKeys(node: PlanNode): PlanNode {
    if (!dependsOn(node, this.input)) return node;
    const asKey = (part: Expr): Expr | undefined => {
      const key = reads(part, this.input) ? this.keyMatching(part) : undefined;
      return key && ref(key, part.span);
    };
    const inside = mapChildren(node, (child) => this.withComputedKeys(child));
    return mapExpressions(inside, (expr) => replaceParts(expr, asKey));
  }

  restate(expr: Expr): Expr {
    const isInput = (column: Column): boolean => emits(this.input, column);
    const isConstant = columnsIn(expr).length === 0 && subqueriesIn(expr).length === 0;
    const key = isConstant ? undefined : this.keyMatching(expr);
    if (key) return ref(key, expr.span);
    if (expr.kind === 'column') {
      return isInput(expr.column) ? ref(this.grouped(expr.column, expr.span), expr.span) : expr;
    }
    if (expr.kind === 'call' && expr.fn.opaque?.mayAggregate) {
      return this.restateUnknown(expr, expr.fn.opaque);
    }
    const whole = expr.kind === 'and' || expr.kind === 'or' ? this.withLogicalKeys(expr) : expr;
    const restated = mapOperands(whole, (operand) => this.restate(operand));
    if (!isSubquery(restated)) return restated;
    const { query, span } = restated;
    const root = this.withComputedKeys(query.root);
    const outer = outerColumnsOf(root).filter(isInput);
    const keys = new Map(outer.map((column) => [column, ref(this.grouped(column, span))]));
    return { ...restated, query: { ...query, root: substituteOuter(root, keys) } };
  }

  private groupingCalls(): GroupingCall[] {
    return this.level.groupings.map(({ column, args }) => {
      const keys = args.map((arg) => {
        const key = this.keyMatching(arg);
        if (!key) throw bindError('An argument of GROUPING must be in GROUP BY.', arg.span);
        return key;
      });
      return { column, keys };
    });
  }

  /** To be asked last, since restating can add keys. */
  node(span: Span): Aggregate {
    return {
      kind: 'aggregate',
      id: this.ids.node(),
      span,
      input: this.input,
      keys: this.keys,
      sets: this.sets.length > 1 ? this.sets : undefined,
      calls: this.level.aggregates,
      groupings: this.groupingCalls(),
    };
  }
}
