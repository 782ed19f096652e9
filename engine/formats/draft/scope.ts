/** Finds the column that a name means, and makes it if its table is being drafted. */
import type { Name } from '../../sql/syntax.ts';
import { columnOf, type Domain, type DraftTable } from './model.ts';
import { likeliestOwner } from './names.ts';

/** What a FROM item or a query offers. All names are in lower case. */
export interface Source {
  readonly name?: string;
  readonly columns: readonly (readonly [name: string, domain: Domain])[];
  /** Drafted tables that show through it, and can take any other name. */
  readonly open: readonly DraftTable[];
}

export interface Scope {
  readonly parent?: Scope;
  readonly sources: readonly Source[];
  readonly commonTables: ReadonlyMap<string, Source>;
  /** The select list's aliases, in the clauses that can see them. */
  readonly aliases?: Source['columns'];
}

/** How bold a reading may be in giving a name to a table. Surer readings go first. */
export type Boldness = 'qualified' | 'only table' | 'likeliest table';

export const folded = ({ text }: Name): string => text.toLowerCase();

export function domainsOf({ columns, open }: Source): Domain[] {
  const drafted = open.flatMap((table) => [...table.columns.values()]);
  return [...columns.map(([, domain]) => domain), ...drafted.map(({ domain }) => domain)];
}

export function findIn(
  sources: readonly Source[],
  name: Name,
  boldness: Boldness,
): Domain | undefined {
  const known = sources.flatMap(({ columns }) => columns).find(([each]) => each === folded(name));
  if (known) return known[1];
  const open = sources.flatMap((source) => source.open);
  const owner = open.find(({ columns }) => columns.has(folded(name)));
  if (owner) return columnOf(owner, name.text).domain;
  const mayAdd = open.length === 1 ? boldness !== 'qualified' : boldness === 'likeliest table';
  if (open.length === 0 || !mayAdd) return undefined;
  return columnOf(likeliestOwner(name.text, open), name.text).domain;
}

export function findColumn(
  parts: readonly Name[],
  scope: Scope | undefined,
  boldness: Boldness,
): Domain | undefined {
  if (!scope) return undefined;
  const name = parts[parts.length - 1];
  const qualifier = parts.at(-2);
  if (qualifier) {
    const source = scope.sources.find((each) => each.name === folded(qualifier));
    if (!source) return findColumn(parts, scope.parent, boldness);
    return findIn([source], name, boldness === 'qualified' ? 'only table' : boldness);
  }
  const alias = scope.aliases?.find(([each]) => each === folded(name));
  const found = alias?.[1] ?? findIn(scope.sources, name, boldness);
  const isOpen = scope.sources.some(({ open }) => open.length > 0);
  return found ?? (isOpen ? undefined : findColumn(parts, scope.parent, boldness));
}
