/** The user's own types and functions, as far as PostgreSQL needs them for some SQL. */
import type { Span } from '../../base/error.ts';
import type { UserType } from '../../catalog/userTypes.ts';
import type { CreateRoutine } from '../../sql/objectSyntax.ts';
import type { Setup } from '../../statements/setup.ts';
import type { SqlType } from '../../types/type.ts';
import { nameIn, stringIn } from './quoting.ts';
import { postgresTypeName } from './rarerTypes.ts';

export interface Declarations {
  /** The types that `beforeTables` declares. */
  readonly types: ReadonlySet<SqlType>;
  readonly beforeTables: readonly string[];
  /** A function may take or give a table's rows. */
  readonly afterTables: readonly string[];
}

export const NO_DECLARATIONS: Declarations = {
  types: new Set(),
  beforeTables: [],
  afterTables: [],
};

/** Everything that we write is in one schema. */
const QUALIFIER = /(?:\w+|"[^"]+")\./;

const written = ({ text }: Setup, { start, end }: Span): string => text.slice(start, end);

/** A function's body is not parsed, so any word of it may be a name that it needs. */
export function mentions(sql: string, name: string): boolean {
  const escaped = name.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`(?<!\\w)${escaped}(?!\\w)`, 'i').test(sql);
}

function typeSql(setup: Setup, own: UserType, types: ReadonlySet<SqlType>): string {
  const { type, domain, fields = [] } = own;
  const name = nameIn(own.ownName, 'postgres');
  if (domain) {
    const checks = domain.checks.flatMap(({ condition }) =>
      condition ? ` CHECK (${written(setup, condition.span)})` : [],
    );
    const over = postgresTypeName(domain.over, types) ?? 'text';
    return `CREATE DOMAIN ${name} AS ${over}${domain.notNull ? ' NOT NULL' : ''}${checks.join('')}`;
  }
  if (type.labels) {
    const labels = type.labels.map((label) => stringIn(label, 'postgres'));
    return `CREATE TYPE ${name} AS ENUM (${labels.join(', ')})`;
  }
  const parts = fields.map((field) => {
    const typeName = field.type ? written(setup, field.type.span).replace(QUALIFIER, '') : 'text';
    return `${nameIn(field.name.text, 'postgres')} ${typeName}`;
  });
  return `CREATE TYPE ${name} AS (${parts.join(', ')})`;
}

function routineSql({ text }: Setup, { name, span }: CreateRoutine): string {
  const head = text.slice(span.start, name.span.start).replace(QUALIFIER, '');
  return head + text.slice(name.span.start, span.end);
}

/** Of two types with one name, only the first can be declared. */
function declarableTypes({ types }: Setup): UserType[] {
  return types.filter(
    (own) =>
      (own.domain ?? own.fields ?? own.type.labels) !== undefined &&
      types.find(({ ownName }) => ownName === own.ownName) === own,
  );
}

/** Those that `sql` mentions, and those that they mention in turn. */
export function declarationsFor(setup: Setup, sql: string): Declarations {
  const ownTypes = declarableTypes(setup);
  const types = new Set(ownTypes.map(({ type }) => type));
  const ofTypes = ownTypes.map((own) => ({ name: own.ownName, text: typeSql(setup, own, types) }));
  const ofRoutines = setup.routines
    .toSorted((a, b) => a.span.start - b.span.start)
    .map((routine) => ({ name: routine.name.text, text: routineSql(setup, routine) }));

  const needed = new Set([sql]);
  for (const user of needed) {
    for (const { name, text } of [...ofTypes, ...ofRoutines]) {
      if (mentions(user, name)) needed.add(text);
    }
  }
  const [beforeTables, routines] = [ofTypes, ofRoutines].map((all) =>
    all.map(({ text }) => text).filter((text) => needed.has(text)),
  );
  const afterTables = routines.length > 0 ? ['SET check_function_bodies = off', ...routines] : [];
  return { types, beforeTables, afterTables };
}
