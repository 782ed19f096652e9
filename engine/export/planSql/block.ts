/** One SELECT in the making. Operators add clauses to it for as long as SQL's order allows. */
import type { Column } from '../../plan/expression.ts';
import { quoteName } from '../../sql/names.ts';

/** The SQL for each column in reach. */
export type Reach = ReadonlyMap<Column, string>;

/** The last clause that a block has, in the order of evaluation. */
export const STAGES = {
  from: 0,
  where: 1,
  grouped: 2,
  selected: 3,
  distinct: 4,
  ordered: 5,
  limited: 6,
};

export interface Block {
  readonly stage: number;
  readonly columns: Reach;
  /** The first FROM item, then its joins. */
  readonly from: readonly string[];
  readonly where?: readonly string[];
  readonly groupBy?: string;
  readonly having?: readonly string[];
  readonly distinct?: string;
  readonly orderBy?: string;
  readonly limit?: string;
}

/** A line break within quotes belongs to a value or a name, so it is left alone. */
function indented(sql: string): string {
  return sql.replace(/'[^']*'|"[^"]*"|\n/g, (part) => (part === '\n' ? '\n  ' : part));
}

export function parenthesised(query: string): string {
  return `(${indented(`\n${query}`)}\n)`;
}

const clause = (keyword: string, conjuncts: readonly string[] = []): string[] =>
  conjuncts.length > 0 ? [`${keyword} ${conjuncts.join('\n  AND ')}`] : [];

/** `names` label the columns, where they matter. */
export function select(
  block: Block,
  columns: readonly Column[],
  names?: readonly string[],
): string {
  const items = columns.map((column, i) => {
    const sql = block.columns.get(column) ?? 'NULL';
    const name = names && quoteName(names[i]);
    return name === undefined || sql.replace(/^\w+\./, '') === name ? sql : `${sql} AS ${name}`;
  });
  const list = items.join(', ') || '1';
  const isLong = list.length > 70 || list.includes('\n');
  return [
    `SELECT${block.distinct ?? ''}${isLong ? indented(`\n${items.join(',\n')}`) : ` ${list}`}`,
    ...block.from.map((item, i) => (i === 0 ? `FROM ${item}` : item)),
    ...clause('WHERE', block.where),
    ...(block.groupBy ? [`GROUP BY ${block.groupBy}`] : []),
    ...clause('HAVING', block.having),
    ...(block.orderBy ? [`ORDER BY ${block.orderBy}`] : []),
    ...(block.limit ? [block.limit] : []),
  ].join('\n');
}

/** Names that differ from each other, whatever their case. */
export class Names {
  private readonly taken = new Set<string>();

  constructor(reserved: readonly string[] = []) {
    for (const name of reserved) this.taken.add(name.toLowerCase());
  }

  fresh(wish: string): string {
    let name = wish;
    for (let n = 2; this.taken.has(name.toLowerCase()); n++) name = `${wish}_${n}`;
    this.taken.add(name.toLowerCase());
    return name;
  }
}
