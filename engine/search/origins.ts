/** Follows a plan's columns back to the table columns and constants that they are made of. */
import { ref } from '../plan/build.ts';
import { columnsIn } from '../plan/columns.ts';
import { isSubquery, type Column, type Expr } from '../plan/expression.ts';
import type { Plan, PlanNode, Relation } from '../plan/node.ts';
import { nodesOf, operandsOf, subqueriesIn } from '../plan/traverse.ts';
import type { SqlType, Value } from '../values/types.ts';
import { evaluateConstant, type Field, type Table } from './tables.ts';

export interface Constant {
  readonly value: Value;
  readonly type: SqlType;
}

export interface Origin {
  readonly fields: Field[];
  readonly constants: Constant[];
  /** Whether it depends on how many rows there are, as a count, a rank or a recursion's depth. */
  countsRows: boolean;
}

export class Origins {
  private readonly fields = new Map<Column, Field>();
  private readonly definitions = new Map<Column, Expr[]>();
  private readonly counters = new Set<Column>();

  constructor(tables: readonly Table[], plans: readonly Plan[]) {
    for (const node of plans.flatMap((plan) => nodesOf(plan.root))) {
      if (node.kind !== 'scan') {
        this.learn(node);
        continue;
      }
      const [{ fields }] = tables.filter(({ name }) => name === node.table.name);
      node.columns.forEach((column, i) => this.fields.set(column, fields[node.positions[i]]));
    }
  }

  of(exprs: readonly Expr[]): Origin {
    const origin: Origin = { fields: [], constants: [], countsRows: false };
    const seen = new Set<Column>();
    const follow = (column: Column): void => {
      if (seen.has(column)) return;
      seen.add(column);
      const field = this.fields.get(column);
      if (field && !origin.fields.includes(field)) origin.fields.push(field);
      origin.countsRows ||= this.counters.has(column);
      this.definitions.get(column)?.forEach(visit);
    };
    const visit = (expr: Expr): void => {
      if (expr.kind === 'column') return follow(expr.column);
      if (isSubquery(expr) && expr.kind !== 'exists') expr.query.columns.forEach(follow);
      if (columnsIn(expr).length === 0 && subqueriesIn(expr).length === 0) {
        const value = evaluateConstant(expr) ?? null;
        if (value !== null) origin.constants.push({ value, type: expr.type });
      }
      // A CASE's conditions choose its value, but are no part of it.
      const parts =
        expr.kind === 'case'
          ? [...expr.branches.map(({ result }) => result), expr.otherwise]
          : operandsOf(expr);
      parts.forEach(visit);
    };
    exprs.forEach(visit);
    return origin;
  }

  private define(column: Column, exprs: readonly Expr[]): void {
    this.definitions.set(column, [...(this.definitions.get(column) ?? []), ...exprs]);
  }

  private merge(columns: readonly Column[], inputs: readonly Pick<Relation, 'columns'>[]): void {
    columns.forEach((column, i) => {
      this.define(
        column,
        inputs.map((input) => ref(input.columns[i])),
      );
    });
  }

  private learn(node: PlanNode): void {
    if (node.kind === 'project' || node.kind === 'aggregate') {
      const assignments = node.kind === 'project' ? node.outputs : node.keys;
      for (const { column, expr } of assignments) this.define(column, [expr]);
    }
    if (node.kind === 'aggregate' || node.kind === 'window') {
      for (const { column, fn, args } of node.calls) {
        const isCount = typeof fn !== 'string' && fn.name === 'count';
        const parts = isCount ? [] : args;
        this.define(column, parts);
        if (parts.every((part) => columnsIn(part).length === 0)) this.counters.add(column);
      }
    } else if (node.kind === 'values') {
      node.columns.forEach((column, i) =>
        this.define(
          column,
          node.rows.map((row) => row[i]),
        ),
      );
    } else if (node.kind === 'series') {
      this.define(node.column, [node.start, node.stop]);
    } else if (node.kind === 'setOperation') {
      this.merge(node.columns, node.inputs);
    } else if (node.kind === 'recursive') {
      this.merge(node.columns, [node.anchor, node.term]);
      for (const inner of nodesOf(node.term.root)) {
        if (inner.kind === 'workTable' && inner.iteration === node.iteration) {
          this.merge(inner.columns, [node]);
        }
      }
    }
  }
}
