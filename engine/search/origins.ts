/** Follows a plan's columns back to the table columns and constants that they are made of. */
import { addTo } from '../base/groups.ts';
import { givenValue } from '../execute/constant.ts';
import { ref } from '../plan/build.ts';
import { columnsIn } from '../plan/columns.ts';
import { isSubquery, type Column, type Expr } from '../plan/expression.ts';
import type { AggregateCall, Plan, PlanNode, Relation, WindowCall } from '../plan/node.ts';
import { nodesOf, operandsOf } from '../plan/traverse.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { Field, Table } from './tables.ts';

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
      const [{ fields, generations }] = tables.filter(({ name }) => name === node.table.name);
      node.columns.forEach((column, i) => {
        const field = fields[node.positions[i]];
        const generation = generations.find((each) => each.field === field);
        if (generation) this.define(column, generation.expr);
        else this.fields.set(column, field);
      });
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
      const value = givenValue(expr) ?? null;
      if (value !== null) origin.constants.push({ value, type: expr.type });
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

  private define(column: Column, expr: Expr): void {
    addTo(this.definitions, column, expr);
  }

  private merge(columns: readonly Column[], inputs: readonly Pick<Relation, 'columns'>[]): void {
    for (const input of inputs) {
      columns.forEach((column, i) => this.define(column, ref(input.columns[i])));
    }
  }

  private learnCalls(calls: readonly (AggregateCall | WindowCall)[]): void {
    for (const { column, fn, args } of calls) {
      const parts = fn.name === 'count' ? [] : args;
      for (const part of parts) this.define(column, part);
      if (parts.every((part) => columnsIn(part).length === 0)) this.counters.add(column);
    }
  }

  private learnRecursion(node: PlanNode & { kind: 'recursive' }): void {
    this.merge(node.columns, [node.anchor, node.term]);
    for (const inner of nodesOf(node.term.root)) {
      if (inner.kind === 'workTable' && inner.iteration === node.iteration) {
        this.merge(inner.columns, [node]);
      }
    }
  }

  private learn(node: PlanNode): void {
    switch (node.kind) {
      case 'project':
        return node.outputs.forEach(({ column, expr }) => this.define(column, expr));
      case 'aggregate':
        for (const { column, expr } of node.keys) this.define(column, expr);
        return this.learnCalls(node.calls);
      case 'window':
        return this.learnCalls(node.calls);
      case 'values':
        return node.rows.forEach((row) => node.columns.forEach((it, i) => this.define(it, row[i])));
      case 'series':
        return [node.start, node.stop].forEach((end) => this.define(node.column, end));
      case 'tableFunction':
        return node.columns.forEach((column) =>
          node.args.forEach((arg) => this.define(column, arg)),
        );
      case 'setOperation':
        return this.merge(node.columns, node.inputs);
      case 'recursive':
        return this.learnRecursion(node);
      default:
        // The others only pass columns on.
        return;
    }
  }
}
