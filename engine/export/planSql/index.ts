/** A plan as SQL that follows it operator by operator, so that a rewrite can run on a real engine. */
import { sqlNameOf } from '../../catalog/schema.ts';
import { coalesce, literal, passesThrough, ref } from '../../plan/build.ts';
import { outerColumnsOf, outputsOf } from '../../plan/columns.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import type {
  Distinct,
  Filter,
  Limit,
  Plan,
  PlanNode,
  Project,
  Recursive,
  Sort,
  Values,
  WorkTable,
} from '../../plan/node.ts';
import { nodesOf, subqueriesOf } from '../../plan/traverse.ts';
import { quoteName } from '../../sql/names.ts';
import { INTEGER } from '../../types/index.ts';
import { Names, parenthesised, STAGES, type Block, type Reach } from './block.ts';
import { aggregateBlock, orderText, windowBlock } from './grouping.ts';
import { joinBlock, markBlock } from './joins.ts';
import { columnNames, inReach, Writer } from './writer.ts';

class PlanWriter extends Writer {
  /** The recursive CTEs that can stand at the top of the query. */
  readonly commonTables: string[] = [];
  private readonly tableNames: Names;
  private readonly recursions = new Map<Column, { name: string; columns: string[] }>();

  constructor(plan: Plan) {
    super();
    this.tableNames = new Names(
      nodesOf(plan.root).flatMap((node) => (node.kind === 'scan' ? [node.table.name] : [])),
    );
  }

  block(node: PlanNode, outer: Reach): Block {
    switch (node.kind) {
      case 'scan': {
        const names = node.positions.map((position) => node.table.columns[position].name);
        return this.source(sqlNameOf(node.table), node.alias, node.columns, names);
      }
      case 'values':
        return this.values(node, outer);
      case 'series': {
        const bounds = [node.start, node.stop, node.step].map((bound) =>
          this.expression(bound, outer),
        );
        return this.source(
          `generate_series(${bounds.join(', ')})`,
          'series',
          [node.column],
          columnNames([node.column]),
          true,
        );
      }
      case 'tableFunction': {
        const { fn, columns } = node;
        const args = node.args.map((arg) => this.expression(arg, outer));
        return this.source(
          `${fn.name}(${args.join(', ')})`,
          'items',
          columns,
          columnNames(columns),
          true,
        );
      }
      case 'filter':
        return this.filter(node, outer);
      case 'project':
        return this.project(node, outer);
      case 'join':
        return joinBlock(this, node, outer);
      case 'markJoin':
        return markBlock(this, node, outer);
      case 'aggregate':
        return aggregateBlock(this, node, outer);
      case 'window':
        return windowBlock(this, node, outer);
      case 'distinct':
        return this.distinct(node, outer);
      case 'sort':
        return this.sort(node, outer);
      case 'limit':
        return this.limit(node, outer);
      case 'setOperation': {
        const names = columnNames(node.columns);
        const inputs = node.inputs.map((input) => this.query(input, outer, names, STAGES.distinct));
        const operator = `\n${node.operator.toUpperCase()}${node.all ? ' ALL' : ''}\n`;
        const sql = inputs.length === 1 && !node.all ? [inputs[0], inputs[0]] : inputs;
        return this.source(parenthesised(sql.join(operator)), 'q', node.columns, names);
      }
      case 'recursive':
        return this.recursive(node, outer);
      case 'workTable':
        return this.workTable(node);
    }
  }

  private values({ columns, rows }: Values, outer: Reach): Block {
    const cells = (row: readonly Expr[]): string[] =>
      row.map((cell) => this.expression(cell, outer));
    if (rows.length > 1) {
      const sql = `VALUES ${rows.map((row) => `(${cells(row).join(', ')})`).join(',\n  ')}`;
      return this.source(parenthesised(sql), 'v', columns, columnNames(columns), true);
    }
    const row = cells(rows.at(0) ?? columns.map(({ type }) => literal(null, type)));
    const stage = columns.length > 0 ? STAGES.selected : STAGES.where;
    return {
      stage,
      from: [],
      where: rows.length === 0 ? ['FALSE'] : [],
      columns: new Map(columns.map((column, i) => [column, row[i]])),
    };
  }

  /** In a subquery, the text of an outer aggregate would be read as an aggregate of its own. */
  private inputOf(node: Filter | Project, outer: Reach): Block {
    return this.upTo(
      subqueriesOf(node).length > 0 ? STAGES.where : STAGES.grouped,
      node.input,
      outer,
    );
  }

  private filter(node: Filter, outer: Reach): Block {
    const input = this.inputOf(node, outer);
    const conjuncts = this.conjuncts(node.condition, inReach(outer, input));
    const tests = conjuncts.length > 0 ? conjuncts : ['TRUE'];
    if (input.stage === STAGES.grouped) {
      return { ...input, having: [...(input.having ?? []), ...tests] };
    }
    return { ...input, stage: STAGES.where, where: [...(input.where ?? []), ...tests] };
  }

  private project(node: Project, outer: Reach): Block {
    const onlyPicks = node.outputs.every(passesThrough);
    const written = onlyPicks ? this.block(node.input, outer) : this.inputOf(node, outer);
    const input = written.distinct ? this.sealed(written) : written;
    const reach = inReach(outer, input);
    const columns = new Map(
      node.outputs.map(({ column, expr }) => [column, this.expression(expr, reach)]),
    );
    const onlyRenames = node.outputs.every(
      ({ expr }) => expr.kind === 'column' && input.columns.has(expr.column),
    );
    return {
      ...input,
      columns,
      stage: onlyRenames ? input.stage : Math.max(input.stage, STAGES.selected),
    };
  }

  private distinct(node: Distinct, outer: Reach): Block {
    const isWhole = outputsOf(node).every((column) => node.keys.includes(column));
    const written = this.block(node.input, outer);
    const fits =
      written.stage <= STAGES.selected ||
      (!isWhole && written.stage === STAGES.ordered && !written.distinct);
    const input = fits ? written : this.sealed(written);
    const keys = node.keys.map((key) => input.columns.get(key)).join(', ');
    return {
      ...input,
      stage: Math.max(input.stage, STAGES.distinct),
      distinct: isWhole ? ' DISTINCT' : ` DISTINCT ON (${keys})`,
    };
  }

  private sort(node: Sort, outer: Reach): Block {
    const written = this.upTo(STAGES.distinct, node.input, outer);
    const isPlain = (expr: Expr): boolean =>
      /^[\w"]+\.[\w"]+$/.test(this.expression(expr, inReach(outer, written)));
    // A constant there would be a position, and DISTINCT ON ties the order down.
    const fits = node.keys.every(({ expr }) => isPlain(expr)) && !written.distinct?.includes('ON');
    const input = fits ? written : this.sealed(written);
    return {
      ...input,
      stage: STAGES.ordered,
      orderBy: orderText(node.keys, (expr) => this.expression(expr, inReach(outer, input))),
    };
  }

  private limit(node: Limit, outer: Reach): Block {
    const [count, offset] = [node.count, node.offset].map((expr) => {
      const plain =
        expr?.kind === 'literal' && expr.value !== null ? { ...expr, type: INTEGER } : expr;
      return plain && this.expression(plain, outer);
    });
    const skip = offset && `OFFSET ${offset}`;
    const parts = node.ties
      ? [skip, `FETCH FIRST (${count}) ROWS WITH TIES`]
      : [count && `LIMIT ${count}`, skip];
    return {
      ...this.upTo(STAGES.ordered, node.input, outer),
      stage: STAGES.limited,
      limit: parts.filter(Boolean).join(' '),
    };
  }

  private recursive(node: Recursive, outer: Reach): Block {
    const name = quoteName(this.tableNames.fresh(node.name));
    const columns = columnNames(node.columns);
    const uses = nodesOf(node.term.root).filter(
      (each) => each.kind === 'workTable' && each.iteration === node.iteration,
    );
    // SQL lets a CTE use itself only once, so several uses share one through a CTE of their own.
    const shared = uses.length > 1 ? this.tableNames.fresh('work_table') : undefined;
    this.recursions.set(node.iteration, { name: shared ?? name, columns });
    if (nodesOf(node.term.root).some(({ kind }) => kind === 'aggregate')) {
      this.remarks.add(
        'PostgreSQL and SQLite may refuse an aggregate in a recursive term. DuckDB runs it.',
      );
    }
    const terms = [node.anchor, node.term].map((part) =>
      this.query(part, outer, undefined, STAGES.distinct),
    );
    if (shared) terms[1] = parenthesised(`WITH ${shared} AS (SELECT * FROM ${name})\n${terms[1]}`);
    const body = parenthesised(terms.join(node.all ? '\nUNION ALL\n' : '\nUNION\n'));
    const definition = `${name} (${columns.map((part) => quoteName(part)).join(', ')}) AS ${body}`;
    const isCorrelated = outerColumnsOf(node).length > 0;
    if (!isCorrelated) this.commonTables.push(definition);
    const sql = isCorrelated
      ? parenthesised(`WITH RECURSIVE ${definition}\nSELECT * FROM ${name}`)
      : name;
    return this.source(sql, node.name, node.columns, columns);
  }

  private workTable({ iteration, columns, replica }: WorkTable): Block {
    const recursion = this.recursions.get(iteration);
    if (!recursion) throw new Error('A work table is outside its CTE.');
    const block = this.source(recursion.name, 'previous', columns, recursion.columns);
    if (!replica) return block;
    const misread = replica.columns.map((column) => {
      const expr = coalesce([ref(column), literal(replica.readNull(column.type), column.type)]);
      return [column, this.expression(expr, block.columns)] as const;
    });
    return { ...block, stage: STAGES.selected, columns: new Map([...block.columns, ...misread]) };
  }
}

export function planToSql(plan: Plan): { sql: string; remarks: string[] } {
  const writer = new PlanWriter(plan);
  const query = writer.query(
    plan,
    new Map(),
    plan.columns.map(({ name }) => name),
  );
  const { commonTables, remarks } = writer;
  const prefix = commonTables.length > 0 ? `WITH RECURSIVE ${commonTables.join(',\n')}\n` : '';
  return { sql: prefix + query, remarks: [...remarks] };
}
