/** The types that a setup declares. */
import type { TypedName } from '../sql/objectSyntax.ts';
import type { Expression, TypeName } from '../sql/syntax.ts';
import type { SqlType } from '../types/type.ts';
import type { Catalog } from './catalog.ts';
import type { Placed } from './namespace.ts';

export interface Domain {
  readonly over: SqlType;
  readonly notNull: boolean;
  readonly default?: Expression;
  /** Each calls the value `value`. One that we cannot run has no condition. */
  readonly checks: readonly Readonly<{ name: string; condition?: Expression }>[];
}

export interface UserType extends Placed {
  readonly type: SqlType;
  /** As it was declared, without the rules of a domain that it narrows. */
  readonly domain?: Domain;
  /** Of a composite type. */
  readonly fields?: readonly TypedName[];
}

export function findUserType(
  { types, searchPath }: Catalog,
  { name, qualifier = [] }: Pick<TypeName, 'name' | 'qualifier'>,
): UserType | undefined {
  if (qualifier.includes('pg_catalog')) return undefined;
  return searchPath.loosely(types.named(name), [...qualifier, name], () => false).at(0);
}

/** All that holds for a value of this type, if it is a domain. */
export function rulesOf(catalog: Catalog, type: SqlType): Domain | undefined {
  const own = catalog.types.exactly(type.name).find((each) => each.type === type)?.domain;
  const inner = own && rulesOf(catalog, own.over);
  if (!own || !inner) return own;
  return {
    over: own.over,
    notNull: own.notNull || inner.notNull,
    default: own.default ?? inner.default,
    checks: [...inner.checks, ...own.checks],
  };
}
