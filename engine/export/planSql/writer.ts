import { conjunctsOf } from '../../plan/build.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import type { PlanNode, Relation } from '../../plan/node.ts';
import { shortName } from '../../plan/printExpression.ts';
import { quoteName } from '../../sql/names.ts';
import { Names, parenthesised, select, STAGES, type Block, type Reach } from './block.ts';
import { SqlPrinter } from './expressions.ts';

export function columnNames(columns: readonly Column[]): string[] {
  const names = new Names();
  return columns.map((column) =>
    names.fresh(shortName(column).replace(/\W+/g, '_').slice(0, 40) || 'expr'),
  );
}

/** What writing any operator needs. */
export abstract class Writer {
  /** Where the SQL is not quite the plan, or not every engine takes it. */
  readonly remarks = new Set<string>();
  private readonly aliases = new Names();

  abstract block(node: PlanNode, outer: Reach): Block;

  /** A FROM item, under an alias that nothing else in the query has. */
  source(
    sql: string,
    wish: string,
    columns: readonly Column[],
    names: readonly string[],
    listsNames = false,
  ): Block {
    const alias = quoteName(this.aliases.fresh(wish));
    const quoted = names.map((part) => quoteName(part));
    const item =
      sql === alias ? sql : `${sql} AS ${alias}${listsNames ? ` (${quoted.join(', ')})` : ''}`;
    return {
      stage: STAGES.from,
      from: [item],
      columns: new Map(columns.map((column, i) => [column, `${alias}.${quoted[i]}`])),
    };
  }

  /** The block as a derived table, to which any clause can be added. */
  sealed(block: Block): Block {
    const columns = [...block.columns.keys()];
    const names = columnNames(columns);
    return this.source(parenthesised(select(block, columns, names)), 'q', columns, names);
  }

  /** The node's block, sealed if it has gone past `stage`. */
  upTo(stage: number, node: PlanNode, outer: Reach): Block {
    const block = this.block(node, outer);
    return block.stage <= stage ? block : this.sealed(block);
  }

  query(
    { root, columns }: Relation,
    outer: Reach,
    names?: readonly string[],
    stage = STAGES.limited,
  ): string {
    const block = this.upTo(stage, root, outer);
    const dropsColumns = [...block.columns.keys()].some((column) => !columns.includes(column));
    return select(
      block.distinct === ' DISTINCT' && dropsColumns ? this.sealed(block) : block,
      columns,
      names,
    );
  }

  expression(expr: Expr, reach: Reach, around?: number): string {
    const printer = new SqlPrinter({
      column: (column) => reach.get(column) ?? 'NULL',
      subquery: ({ query }) => parenthesised(this.query(query, reach)),
    });
    return printer.text(expr, around);
  }

  conjuncts(condition: Expr, reach: Reach): string[] {
    const parts = conjunctsOf(condition);
    return parts.map((part) =>
      part.kind === 'or' ? `(${this.expression(part, reach)})` : this.expression(part, reach),
    );
  }
}

export function inReach(outer: Reach, ...blocks: readonly Block[]): Reach {
  return new Map([...outer, ...blocks.flatMap(({ columns }) => [...columns])]);
}
