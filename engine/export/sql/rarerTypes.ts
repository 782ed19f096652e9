/** What other engines call the types beyond numbers, text and dates. */
import { wordSet } from '../../sql/keywords.ts';
import { CHAR, TEXT, TIME } from '../../types/index.ts';
import type { SqlType } from '../../types/type.ts';
import type { Dialect } from './dialect.ts';
import { nameIn, stringIn } from './quoting.ts';

/** Opaque to us, and in PostgreSQL without any extension. */
const BUILT_IN = wordSet(`inet cidr macaddr macaddr8 money xml tsvector tsquery timetz varbit oid
  name jsonpath point line lseg box path polygon circle int4range int8range numrange daterange
  tsrange tstzrange int4multirange int8multirange nummultirange datemultirange tsmultirange
  tstzmultirange`);

/** The types that an engine has under PostgreSQL's name, and reads from PostgreSQL's text. */
const ALSO_KNOWN: Partial<Record<Dialect, readonly string[]>> = {
  duckdb: ['real', 'time', 'timestamptz', 'uuid'],
  datafusion: ['real', 'time', 'timestamptz'],
  mysql: ['json'],
};

/** Nothing for a type that is neither built in nor among the user's `ownTypes`. */
export function postgresTypeName(
  declared: SqlType,
  ownTypes: ReadonlySet<SqlType>,
): string | undefined {
  if (ownTypes.has(declared)) return nameIn(declared.name, 'postgres');
  if (declared.domain) return postgresTypeName(declared.domain.over, ownTypes);
  const { element, labels, isOpaque, name, base } = declared;
  if (element) return postgresTypeName(element, ownTypes)?.concat('[]');
  if (labels || (isOpaque && !BUILT_IN.has(name))) return undefined;
  return base === CHAR || base === TEXT || base.category === 'number' ? name : base.name;
}

/** Nothing where that engine has no type that reads our text of the values. */
export function rarerTypeName(
  declared: SqlType,
  dialect: Dialect,
  ownTypes: ReadonlySet<SqlType>,
): string | undefined {
  if (dialect === 'postgres') return postgresTypeName(declared, ownTypes);
  const { labels = [], name } = declared.base;
  if (labels.length > 0 && (dialect === 'duckdb' || dialect === 'mysql')) {
    return `ENUM(${labels.map((label) => stringIn(label, dialect)).join(', ')})`;
  }
  // MySQL's plain TIME rounds to whole seconds.
  if (dialect === 'mysql' && declared.base === TIME) return 'TIME(6)';
  return ALSO_KNOWN[dialect]?.includes(name) ? name : undefined;
}
