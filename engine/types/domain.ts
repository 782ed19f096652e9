import { chained, IDENTITY, riskyCast, type SqlType, type Value } from './type.ts';

interface DomainRules {
  readonly notNull: boolean;
  /** Throws for a value that a CHECK turns down. It is never given a NULL. */
  readonly check?: (value: Value) => void;
}

/** Each call makes a type of its own. Its values compute as those of `over` do. */
export function domainType(name: string, over: SqlType, { notNull, check }: DomainRules): SqlType {
  const checked =
    check &&
    riskyCast((value: Value) => {
      check(value);
      return value;
    });
  return {
    ...over,
    name,
    domain: { over, notNull: notNull || over.domain?.notNull === true },
    fit: (context) => chained(over.fit?.(context) ?? IDENTITY, checked),
  };
}
