/** The primitives that every walk over a plan rests on. What is unchanged is returned as it is. */
import { isSubquery, type Expr, type Subquery } from './expression.ts';
import { memoized } from './memo.ts';
import type { Assignment, FrameBound, PlanNode, Relation, SortKey } from './node.ts';

type Mapper<T> = (item: T) => T;

function mapAll<T>(items: readonly T[], map: Mapper<T>): readonly T[] {
  const mapped = items.map((item) => map(item));
  return mapped.every((item, i) => item === items[i]) ? items : mapped;
}

function patched<T extends object>(item: T, changes: Partial<T>): T {
  for (const key in changes) {
    if (changes[key] !== item[key]) return { ...item, ...changes };
  }
  return item;
}

/** A subquery's plan is not an operand: see `mapSubqueries`. */
export function mapOperands(expr: Expr, map: Mapper<Expr>): Expr {
  switch (expr.kind) {
    case 'literal':
    case 'parameter':
    case 'column':
    case 'scalar':
    case 'exists':
      return expr;
    case 'call':
      return patched(expr, { args: mapAll(expr.args, map) });
    case 'cast':
    case 'not':
    case 'is':
      return patched(expr, { operand: map(expr.operand) });
    case 'compare':
      return patched(expr, { left: map(expr.left), right: map(expr.right) });
    case 'and':
    case 'or':
    case 'coalesce':
    case 'quantified':
      return patched(expr, { operands: mapAll(expr.operands, map) });
    case 'case': {
      const branches = mapAll(expr.branches, (branch) =>
        patched(branch, { when: map(branch.when), result: map(branch.result) }),
      );
      return patched(expr, { branches, otherwise: map(expr.otherwise) });
    }
    case 'inList':
      return patched(expr, { operand: map(expr.operand), items: mapAll(expr.items, map) });
  }
}

export const operandsOf = memoized((expr: Expr) => collect<Expr>((map) => mapOperands(expr, map)));

/** The expression and all its operands at any depth, outermost first. */
export function partsOf(expr: Expr, found: Expr[] = []): Expr[] {
  found.push(expr);
  for (const operand of operandsOf(expr)) partsOf(operand, found);
  return found;
}

/** Every part of the nodes' own expressions. */
export function partsIn(nodes: readonly PlanNode[]): Expr[] {
  return nodes.flatMap(expressionsOf).flatMap((expr) => partsOf(expr));
}

/** How many parts it has. */
export const sizeOf: (expr: Expr) => number = memoized((expr) =>
  operandsOf(expr).reduce((sum, operand) => sum + sizeOf(operand), 1),
);

/** Replaces the outermost parts for which `replace` gives something. */
export function replaceParts(expr: Expr, replace: (part: Expr) => Expr | undefined): Expr {
  return replace(expr) ?? mapOperands(expr, (operand) => replaceParts(operand, replace));
}

export function mapInputs(node: PlanNode, map: Mapper<PlanNode>): PlanNode {
  const mapRelation: Mapper<Relation> = (relation) =>
    patched(relation, { root: map(relation.root) });
  switch (node.kind) {
    case 'scan':
    case 'values':
    case 'series':
    case 'tableFunction':
    case 'workTable':
      return node;
    case 'join':
    case 'markJoin':
      return patched(node, { left: map(node.left), right: map(node.right) });
    case 'setOperation':
      return patched(node, { inputs: mapAll(node.inputs, mapRelation) });
    case 'recursive':
      return patched(node, { anchor: mapRelation(node.anchor), term: mapRelation(node.term) });
    case 'filter':
    case 'project':
    case 'aggregate':
    case 'window':
    case 'distinct':
    case 'sort':
    case 'limit':
      return patched(node, { input: map(node.input) });
  }
}

export function mapExpressions(node: PlanNode, map: Mapper<Expr>): PlanNode {
  const optional: Mapper<Expr | undefined> = (expr) => expr && map(expr);
  const assignment: Mapper<Assignment> = (item) => patched(item, { expr: map(item.expr) });
  const sortKey: Mapper<SortKey> = (key) => patched(key, { expr: map(key.expr) });
  const bound: Mapper<FrameBound> = (item) => patched(item, { offset: optional(item.offset) });
  switch (node.kind) {
    case 'scan':
    case 'workTable':
    case 'distinct':
    case 'setOperation':
    case 'recursive':
      return node;
    case 'values':
      return patched(node, { rows: mapAll(node.rows, (row) => mapAll(row, map)) });
    case 'series':
      return patched(node, { start: map(node.start), stop: map(node.stop), step: map(node.step) });
    case 'tableFunction':
      return patched(node, { args: mapAll(node.args, map) });
    case 'filter':
      return patched(node, { condition: map(node.condition) });
    case 'project':
      return patched(node, { outputs: mapAll(node.outputs, assignment) });
    case 'join':
      return patched(node, { on: map(node.on) });
    case 'markJoin':
      return patched(node, { on: map(node.on), comparison: map(node.comparison) });
    case 'sort':
      return patched(node, { keys: mapAll(node.keys, sortKey) });
    case 'limit':
      return patched(node, { count: optional(node.count), offset: optional(node.offset) });
    case 'aggregate':
      return patched(node, {
        keys: mapAll(node.keys, assignment),
        calls: mapAll(node.calls, (call) =>
          patched(call, {
            args: mapAll(call.args, map),
            orderBy: mapAll(call.orderBy, sortKey),
            filter: optional(call.filter),
          }),
        ),
      });
    case 'window':
      return patched(node, {
        partitionBy: mapAll(node.partitionBy, map),
        orderBy: mapAll(node.orderBy, sortKey),
        calls: mapAll(node.calls, (call) =>
          patched(call, {
            args: mapAll(call.args, map),
            filter: optional(call.filter),
            frame: patched(call.frame, {
              start: bound(call.frame.start),
              end: bound(call.frame.end),
            }),
          }),
        ),
      });
  }
}

function collect<T>(visit: (map: Mapper<T>) => unknown): readonly T[] {
  const found: T[] = [];
  visit((item) => {
    found.push(item);
    return item;
  });
  return found;
}

export const inputsOf = memoized((node: PlanNode) =>
  collect<PlanNode>((map) => mapInputs(node, map)),
);

export const expressionsOf = memoized((node: PlanNode) =>
  collect<Expr>((map) => mapExpressions(node, map)),
);

export const subqueriesIn = memoized((expr: Expr): readonly Subquery[] =>
  partsOf(expr).filter(isSubquery),
);

export const subqueriesOf = memoized((node: PlanNode): readonly Subquery[] =>
  expressionsOf(node).flatMap(subqueriesIn),
);

export function mapSubqueries(expr: Expr, map: Mapper<PlanNode>): Expr {
  if (subqueriesIn(expr).length === 0) return expr;
  const mapped = mapOperands(expr, (operand) => mapSubqueries(operand, map));
  if (!isSubquery(mapped)) return mapped;
  return patched(mapped, { query: patched(mapped.query, { root: map(mapped.query.root) }) });
}

/** Inputs, then the plans of subqueries. */
export const childrenOf = memoized((node: PlanNode): readonly PlanNode[] => [
  ...inputsOf(node),
  ...subqueriesOf(node).map((subquery) => subquery.query.root),
]);

export function mapChildren(node: PlanNode, map: Mapper<PlanNode>): PlanNode {
  const mapped = mapInputs(node, map);
  if (subqueriesOf(node).length === 0) return mapped;
  return mapExpressions(mapped, (expr) => mapSubqueries(expr, map));
}

/** Every node of a plan, subqueries included, parents first. */
export function nodesOf(node: PlanNode, found: PlanNode[] = []): PlanNode[] {
  found.push(node);
  for (const child of childrenOf(node)) nodesOf(child, found);
  return found;
}

export function replaceNode(root: PlanNode, old: PlanNode, replacement: PlanNode): PlanNode {
  if (root === old) return replacement;
  return mapChildren(root, (child) => replaceNode(child, old, replacement));
}
