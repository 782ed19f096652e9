/** The parts of a query that a remark on another engine may be about. */
import type { Schema } from '../../catalog/schema.ts';
import { NullabilityAnalysis } from '../../facts/nullability.ts';
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import type { Expr } from '../../plan/expression.ts';
import type { Plan, PlanNode, SortKey } from '../../plan/node.ts';
import { nodesOf, partsIn } from '../../plan/traverse.ts';
import { tokenize } from '../../sql/lexer.ts';
import { parseQueryOrChange } from '../../sql/parse.ts';
import type { OrderItem } from '../../sql/syntax.ts';
import { syntaxParts, type SyntaxNode, type SyntaxOf } from '../../sql/walk.ts';
import { BIGINT, INTEGER } from '../../types/index.ts';
import { relationsReadBy } from './views.ts';

function orderItemsOf(node: SyntaxNode): readonly OrderItem[] {
  if (node.kind === 'query') return node.orderBy;
  if (node.kind === 'select') return node.windows.flatMap(({ spec }) => spec.orderBy);
  return node.kind === 'call' ? [...(node.orderBy ?? []), ...(node.over?.orderBy ?? [])] : [];
}

export function sortKeysOf(node: PlanNode): readonly SortKey[] {
  if (node.kind === 'sort') return node.keys;
  if (node.kind === 'window') return node.orderBy;
  return node.kind === 'aggregate' ? node.calls.flatMap(({ orderBy }) => orderBy) : [];
}

export class Features {
  readonly words: ReadonlySet<string>;
  readonly nodes: readonly PlanNode[];
  readonly expressions: readonly Expr[];
  readonly orderItems: readonly OrderItem[];
  private readonly parts: readonly SyntaxNode[];
  private readonly plan: Plan;

  /** The views that it reads count as a part of it. */
  constructor(sql: string, plan: Plan, schema: Schema) {
    const { grammar } = schema.dialect;
    const query = parseQueryOrChange(sql, [], grammar);
    const views = relationsReadBy(query, schema).filter((each) => each.kind === 'view');
    const texts = [sql, ...views.map(({ source }) => source.text)];
    this.plan = plan;
    this.words = new Set(
      texts.flatMap((text) => [...tokenize(text, grammar)]).map(({ key }) => key),
    );
    this.parts = [query, ...views.map((view) => view.query)].flatMap((each) => syntaxParts(each));
    this.nodes = nodesOf(plan.root);
    this.expressions = partsIn(this.nodes);
    this.orderItems = this.parts.flatMap(orderItemsOf);
  }

  all<Kind extends SyntaxNode['kind']>(kind: Kind): SyntaxOf<Kind>[] {
    return this.parts.filter((part): part is SyntaxOf<Kind> => part.kind === kind);
  }

  has<Kind extends SyntaxNode['kind']>(
    kind: Kind,
    test: (part: SyntaxOf<Kind>) => unknown = () => true,
  ): boolean {
    return this.all(kind).some(test);
  }

  calls(...names: string[]): boolean {
    return this.has('call', ({ name }) => names.includes(name.text));
  }

  uses(...operators: string[]): boolean {
    return this.has('operator', ({ operator }) => operators.includes(operator));
  }

  /** A dialect that keeps the fraction has converted the integers by now. */
  private isWhole(expr: Expr): boolean {
    if (expr.type === INTEGER || expr.type === BIGINT) return true;
    if (expr.kind === 'cast') return expr.implicit && this.isWhole(expr.operand);
    const { start, end } = expr.span ?? {};
    return this.has(
      'number',
      ({ span, text }) => span.start === start && span.end === end && /^-?\d+$/.test(text),
    );
  }

  dividesIntegers(): boolean {
    return this.expressions.some(
      (expr) =>
        expr.kind === 'call' && expr.fn.name === '/' && expr.args.every((arg) => this.isWhole(arg)),
    );
  }

  /** Whether it may sort a NULL in this direction, and leave its place to the engine. */
  leavesNullOrder(direction: 'ascending' | 'descending'): boolean {
    const goesThatWay = ({ descending }: OrderItem | SortKey): boolean =>
      descending === (direction === 'descending');
    if (!this.orderItems.some((item) => goesThatWay(item) && !item.nulls)) return false;
    const nullability = new NullabilityAnalysis(this.plan.root, SOUND_RULES.conservative);
    return this.nodes.some((node) =>
      sortKeysOf(node).some((key) => goesThatWay(key) && nullability.at(node, key.expr).nullable),
    );
  }
}
