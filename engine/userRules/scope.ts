/** What a rule's placeholders become in SQL. */
import type { DialectOption } from '../dialects/names.ts';
import type { Grammar } from '../sql/grammar.ts';
import { quoteName } from '../sql/names.ts';
import { isBuiltIn, type GivenFunction, type GivenRelation, type Givens } from './givens.ts';

export interface Scope extends Givens, DialectOption {
  readonly grammar: Grammar | undefined;
  /** The sides are two queries, and not two expressions. */
  readonly isOfQueries: boolean;
}

/** A function, or in two queries a value: it is the same in every row, as a call without arguments is. */
export interface Callable extends GivenFunction {
  readonly isValue: boolean;
  /** What SQL calls it. */
  readonly routine: string;
}

function unusedName(wanted: string, isTaken: (name: string) => boolean): string {
  return isTaken(wanted) ? unusedName(`${wanted}_`, isTaken) : wanted;
}

/** The values of two expressions are the columns of one table. */
export function valuesTableOf({
  values,
  relations,
  isOfQueries,
}: Scope): GivenRelation | undefined {
  if (isOfQueries || values.length === 0) return undefined;
  const name = unusedName('given', (each) => relations.some((other) => other.name === each));
  return { name, columns: values };
}

export function tablesOf(scope: Scope): readonly GivenRelation[] {
  const own = valuesTableOf(scope);
  return own ? [own, ...scope.relations] : scope.relations;
}

export function callablesOf({ functions, values, isOfQueries }: Scope): Callable[] {
  const constants = (isOfQueries ? values : []).map(({ name, type }) => ({
    name,
    params: [],
    returns: type.base,
    isValue: true,
    routine: unusedName(name, isBuiltIn),
  }));
  return [...functions.map((fn) => ({ ...fn, isValue: false, routine: fn.name })), ...constants];
}

export function sqlNames(names: readonly string[], { grammar }: Scope): string {
  return names.map((name) => quoteName(name, grammar)).join(', ');
}
