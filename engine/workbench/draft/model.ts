/** What a query gives away about tables that nobody has described. */
import type { TableSchema } from '../../catalog/schema.ts';
import type { ComparisonOperator } from '../../sql/syntax.ts';
import { TEXT } from '../../types/index.ts';
import { opaqueType } from '../../types/opaque.ts';
import type { SqlType } from '../../types/type.ts';

/** For a struct, and for a column whose uses no one type fits. */
export const ANY_TYPE = opaqueType('variant');

/** A condition that the query puts on a value, against a constant. */
export type Test = Readonly<
  { operator: ComparisonOperator; constant: string } | { operator: 'is null' }
>;

/** Values that are compared or mixed with each other, and so share a type and a stock of values. */
export class Domain {
  private merged?: Domain;
  /** Where a real table settles it. */
  type?: SqlType;
  /** What constants suggest, which a column's name may refine. */
  readonly hints = new Set<SqlType>();
  /** What a use suggests that several types allow, as `+` does. A name counts for more. */
  leaning?: SqlType;
  /** Its items, if it is used as an array. */
  element?: Domain;
  readonly tests: Test[] = [];
  /** The drafted columns that it holds. */
  readonly columns: DraftColumn[] = [];
  /** Whether two of its values are matched with each other, as by a join. */
  isKey = false;
  /** Its columns that list what a NOT IN leaves out. */
  readonly exclusions: DraftColumn[] = [];

  constructor(type?: SqlType) {
    this.type = type;
  }

  /** The domain that has taken this one in, and knows all about it. */
  get root(): Domain {
    return this.merged?.root ?? this;
  }

  /** The query reaches into it, as into a struct. */
  markNested(): void {
    this.root.hints.add(ANY_TYPE);
  }

  items(): Domain {
    this.root.element ??= new Domain();
    return this.root.element;
  }

  merge(other: Domain): Domain {
    const [kept, gone] = [this.root, other.root];
    if (kept === gone) return kept;
    gone.merged = kept;
    kept.type ??= gone.type;
    kept.leaning ??= gone.leaning;
    kept.element ??= gone.element;
    kept.isKey ||= gone.isKey;
    for (const hint of gone.hints) kept.hints.add(hint);
    kept.tests.push(...gone.tests);
    kept.columns.push(...gone.columns);
    kept.exclusions.push(...gone.exclusions);
    return kept;
  }
}

export interface DraftColumn {
  readonly name: string;
  readonly table: DraftTable;
  domain: Domain;
}

export interface DraftTable {
  readonly name: string;
  /** As the setup has it, if it was drafted before. */
  readonly stored?: TableSchema;
  /** The new ones, by name in lower case. */
  readonly columns: Map<string, DraftColumn>;
}

export function resetDomain(column: DraftColumn): void {
  column.domain = new Domain();
  column.domain.columns.push(column);
}

export function columnOf(table: DraftTable, name: string): DraftColumn {
  const known = table.columns.get(name.toLowerCase());
  if (known) return known;
  const column = { name, table, domain: new Domain() };
  resetDomain(column);
  table.columns.set(name.toLowerCase(), column);
  return column;
}

export function typeOf({ domain }: DraftColumn): SqlType {
  return domain.root.type ?? TEXT;
}
