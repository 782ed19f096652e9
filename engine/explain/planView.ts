/** A plan as the page draws it. */
import { reasonsFor, type Nullability } from '../facts/fact.ts';
import type { NullabilityAnalysis } from '../facts/nullability.ts';
import { definitionsOf, outputsOf } from '../plan/columns.ts';
import type { Column } from '../plan/expression.ts';
import type { PlanNode, Recursive } from '../plan/node.ts';
import { labelsAmong, printExpression, shortName } from '../plan/printExpression.ts';
import { detailsOf, titleOf } from '../plan/printNode.ts';
import { childrenOf, nodesOf } from '../plan/traverse.ts';
import { describeOperator, rolesOf } from './operators.ts';
import type { FieldView, NodeView, PlanView, RecursiveColumnView } from './view.ts';
import type { Watched } from './watch.ts';

export interface Annotations {
  readonly nullability: NullabilityAnalysis;
  readonly watched?: ReadonlyMap<number, Watched>;
  marks?(node: PlanNode): Pick<NodeView, 'change' | 'rowsWrong'>;
}

function fieldView(column: Column, fact: Nullability, name = shortName(column)): FieldView {
  return {
    id: column.id,
    name,
    type: (column.declared ?? column.type).name,
    nullable: fact.nullable,
    reasons: reasonsFor(column, fact),
  };
}

function recursiveColumns(
  node: Recursive,
  { nullability, watched }: Annotations,
): RecursiveColumnView[] {
  const { anchor, term } = node;
  const definitions = term.root.kind === 'project' ? definitionsOf(term.root.outputs) : undefined;
  const at = (root: PlanNode, column: Column): FieldView => ({
    ...fieldView(column, nullability.output(root, column)),
    claimBroken: watched?.get(root.id)?.nulls.has(column),
  });
  const workTable = nodesOf(term.root).find(
    (each) => each.kind === 'workTable' && each.iteration === node.iteration,
  );
  return node.columns.map((column, i) => {
    const expr = definitions?.get(term.columns[i]);
    const isInserted = expr?.kind === 'cast' && expr.span === expr.operand.span;
    return {
      anchor: at(anchor.root, anchor.columns[i]),
      workTable: workTable ? at(workTable, outputsOf(workTable)[i]) : at(node, column),
      recursiveTerm: {
        ...at(term.root, term.columns[i]),
        ...(isInserted && { type: expr.operand.type.name }),
      },
      output: at(node, column),
      cast: isInserted ? printExpression(expr) : undefined,
    };
  });
}

function nodeView(
  node: PlanNode,
  role: string | undefined,
  annotations: Annotations,
  loops: ReadonlyMap<Column, number>,
): NodeView {
  const { nullability } = annotations;
  const watched = annotations.watched?.get(node.id);
  const labels = labelsAmong(outputsOf(node));
  const roles = rolesOf(node);
  return {
    id: node.id,
    title: titleOf(node),
    details: detailsOf(node),
    description: describeOperator(node),
    fields: outputsOf(node).map((column) => ({
      ...fieldView(column, nullability.output(node, column), labels.column(column)),
      claimBroken: watched?.nulls.has(column),
    })),
    role,
    children: childrenOf(node).map((child, i) => nodeView(child, roles[i], annotations, loops)),
    span: node.span,
    rows: watched && { count: watched.count, runs: watched.runs, cutShort: watched.cutShort },
    loopsTo: node.kind === 'workTable' ? loops.get(node.iteration) : undefined,
    recursiveColumns: node.kind === 'recursive' ? recursiveColumns(node, annotations) : undefined,
    ...annotations.marks?.(node),
  };
}

function textLines({ role, title, details, fields, children }: NodeView, indent: string): string[] {
  const columns = fields.map(({ name, nullable }) => (nullable ? `${name}?` : name)).join(', ');
  const said = details
    .map((line, i) => (i === 0 || line.startsWith('AND ') ? ` ${line}` : `; ${line}`))
    .join('');
  const line = `${indent}${role ? `${role}: ` : ''}${title}${said} [${columns}]`;
  return [line, ...children.flatMap((child) => textLines(child, `${indent}  `))];
}

export function planView(root: PlanNode, annotations: Annotations): PlanView {
  const loops = new Map(
    nodesOf(root).flatMap((node) => (node.kind === 'recursive' ? [[node.iteration, node.id]] : [])),
  );
  const view = nodeView(root, undefined, annotations, loops);
  return { root: view, text: textLines(view, '').join('\n') };
}
