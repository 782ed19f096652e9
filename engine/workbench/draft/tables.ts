/** The tables that a query names: those of the setup, and the drafts. */
import { unlessFailing } from '../../base/error.ts';
import { bindQuery } from '../../bind/query.ts';
import type { Schema, TableSchema, ViewSchema } from '../../catalog/schema.ts';
import { isSystemTable } from '../../catalog/systemTables.ts';
import { NO_DIALECT } from '../../dialects/postgres.ts';
import type { Name } from '../../sql/syntax.ts';
import { Domain, typeOf, type DraftTable } from './model.ts';
import { primaryKeyOf } from './names.ts';
import { folded, known, type Slot } from './source.ts';

function schemaOf(table: DraftTable): TableSchema {
  const drafted = [...table.columns.values()];
  const key = primaryKeyOf(table);
  const columns = drafted.map((column) => ({
    name: column.name,
    declared: typeOf(column),
    notNull: column === key,
  }));
  if (table.stored) return { ...table.stored, columns: [...table.stored.columns, ...columns] };
  return {
    kind: 'table',
    name: table.name,
    columns,
    keys: key ? [{ columns: [drafted.indexOf(key)], primary: true, nullsDistinct: true }] : [],
    foreignKeys: [],
    checks: [],
    dialect: NO_DIALECT,
    bucketedBy: [],
  };
}

export class Tables {
  private readonly drafts = new Map<string, DraftTable>();
  private readonly stored: Schema;
  private readonly growing: readonly string[];

  /** `growing` are the setup's tables that were drafted before, and may take more columns. */
  constructor(stored: Schema, growing: readonly string[]) {
    this.stored = stored;
    this.growing = growing;
  }

  /** The new tables, and the old ones that have new columns. */
  get drafted(): DraftTable[] {
    return [...this.drafts.values()].filter(({ stored, columns }) => !stored || columns.size > 0);
  }

  /** The setup's schema, as it will be with the drafts. */
  get schema(): Schema {
    return {
      ...this.stored,
      resolve: (parts) => {
        const stored = this.find(parts);
        const draft = this.drafts.get(folded(parts[parts.length - 1]));
        return draft && draft.stored === stored ? schemaOf(draft) : this.stored.resolve(parts);
      },
    };
  }

  slotsOf(parts: readonly Name[]): Slot[] {
    const name = parts[parts.length - 1];
    const stored = this.find(parts);
    if (!stored && isSystemTable(parts)) return [{ kind: 'fields' }];
    if (stored?.kind === 'view') return this.slotsOfView(stored);
    const slots =
      stored?.columns.map((column) => known(column.name, new Domain(column.declared.base))) ?? [];
    if (stored ? !this.growing.includes(stored.name) : name.text === 'dual') return slots;
    const table = this.drafts.get(folded(name)) ?? {
      name: stored?.name ?? name.text,
      stored,
      columns: new Map(),
    };
    this.drafts.set(folded(name), table);
    return [...slots, { kind: 'open', table, hidden: [] }];
  }

  private find(parts: readonly Name[]): TableSchema | ViewSchema | undefined {
    return unlessFailing(() => this.stored.resolve(parts));
  }

  private slotsOfView(view: ViewSchema): Slot[] {
    const { columns } = bindQuery(view.query, this.stored, { notes: [] });
    return columns.map(({ name, type }, i) =>
      known(view.columns.at(i)?.text ?? name, new Domain(type)),
    );
  }
}
