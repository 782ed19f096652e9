/** A plan as the page draws it. */
import { reasonsFor, type Nullability } from '../facts/fact.ts';
import type { NullabilityAnalysis } from '../facts/nullability.ts';
import { definitionsOf, outputsOf } from '../plan/columns.ts';
import type { Column } from '../plan/expression.ts';
import type { NamedQuery, Plan, PlanNode, Recursive } from '../plan/node.ts';
import { labelsAmong, printExpression, shortName } from '../plan/printExpression.ts';
import { detailsOf, titleOf, type Spelling } from '../plan/printNode.ts';
import { childrenOf, nodesOf } from '../plan/traverse.ts';
import { byPosition, lineageOf, testedBy } from './lineage.ts';
import { namedQueriesIn, owns } from './namedQueries.ts';
import { describeOperator, rolesOf } from './operators.ts';
import { conditionsOf, quoting } from './quotes.ts';
import type { FieldView, NodeView, PlanView, RecursiveColumnView } from './view.ts';
import type { Watched } from './watch.ts';

/** Where a plan's names and wording come from. */
export interface Wording {
  readonly query: string;
  readonly written: Plan;
}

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

/** Draws a plan from the leaves up, so that a column takes a named query's alias on leaving it. */
class Drawing {
  private readonly annotations: Annotations;
  private readonly namedQueries: ReadonlyMap<PlanNode, readonly NamedQuery[]>;
  private readonly recursions: ReadonlyMap<Column, Recursive>;
  private readonly renamed = new Map<Column, Column>();
  private readonly spelling: Spelling;

  constructor(root: PlanNode, { query, written }: Wording, annotations: Annotations) {
    this.annotations = annotations;
    this.namedQueries = namedQueriesIn(root, written);
    this.recursions = new Map(
      nodesOf(root).flatMap((node) => (node.kind === 'recursive' ? [[node.iteration, node]] : [])),
    );
    this.spelling = {
      column: (column) => this.renamed.get(column) ?? column,
      quote: quoting(query, written),
    };
  }

  node(node: PlanNode, role?: string): NodeView {
    const { annotations } = this;
    const roles = rolesOf(node);
    const children = childrenOf(node).map((child, i) => this.node(child, roles[i]));
    const watched = annotations.watched?.get(node.id);
    const tops = this.namedQueries.get(node) ?? [];
    const parts = [...conditionsOf(node), ...('calls' in node ? node.calls : []), ...tops];
    const view: NodeView = {
      id: node.id,
      title: titleOf(node),
      table: node.kind === 'scan' ? node.table.name : undefined,
      details: detailsOf(node, this.spelling),
      description: describeOperator(node),
      fields: this.fields(node),
      role,
      children,
      span: node.span,
      partSpans: parts.flatMap(({ span }) => span ?? []),
      tops: tops.toReversed().map(({ kind, name, alias }) => ({ kind, name, alias })),
      rows: watched && { count: watched.count, runs: watched.runs, cutShort: watched.cutShort },
      loopsTo: this.recursionOf(node)?.id,
      recursiveColumns: node.kind === 'recursive' ? recursiveColumns(node, annotations) : undefined,
      ...annotations.marks?.(node),
    };
    for (const query of tops) this.leave(query, node);
    return view;
  }

  private leave(query: NamedQuery, top: PlanNode): void {
    for (const column of outputsOf(top)) {
      if (owns(query, column.id)) this.renamed.set(column, { ...column, table: query.alias });
    }
  }

  private recursionOf(node: PlanNode): Recursive | undefined {
    return node.kind === 'workTable' ? this.recursions.get(node.iteration) : undefined;
  }

  private fields(node: PlanNode): FieldView[] {
    const { nullability, watched } = this.annotations;
    const columns = outputsOf(node);
    const labels = labelsAmong(columns.map(this.spelling.column));
    const fedBy = this.recursionOf(node);
    const sources = new Map(
      fedBy ? byPosition(columns, [fedBy.anchor, fedBy.term]) : lineageOf(node),
    );
    const tested = new Set(testedBy(node));
    return columns.map((column) => {
      const named = this.spelling.column(column);
      return {
        ...fieldView(named, nullability.output(node, column), labels.column(named)),
        claimBroken: watched?.get(node.id)?.nulls.has(column),
        sources: sources.get(column)?.map(({ id }) => id),
        tested: tested.has(column),
      };
    });
  }
}

function textLines({ role, title, details, fields, children }: NodeView, indent: string): string[] {
  const columns = fields.map(({ name, nullable }) => (nullable ? `${name}?` : name)).join(', ');
  const said = details
    .map((line, i) => (i === 0 || line.startsWith('AND ') ? ` ${line}` : `; ${line}`))
    .join('');
  const line = `${indent}${role ? `${role}: ` : ''}${title}${said} [${columns}]`;
  return [line, ...children.flatMap((child) => textLines(child, `${indent}  `))];
}

export function planView(plan: Plan, wording: Wording, annotations: Annotations): PlanView {
  const root = new Drawing(plan.root, wording, annotations).node(plan.root);
  const fields = new Map(root.fields.map((field) => [field.id, field]));
  const result = plan.columns.map(({ id }) => fields.get(id)!);
  return { root, result, text: textLines(root, '').join('\n') };
}
