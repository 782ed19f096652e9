import { SqlError } from '../base/error.ts';
import { groupBy } from '../base/groups.ts';
import { TEXT } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import { AGGREGATES, AGGREGATES_OF_ANY_TYPE } from './aggregates.ts';
import { ANY_TYPE } from './anyType.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { DATE_PARTS } from './dateParts.ts';
import { DATES } from './dates.ts';
import { LIKE } from './like.ts';
import { BORROWED_MATH, MATH } from './math.ts';
import { chooseOverload, isOperator } from './overloads.ts';
import { REGEX } from './regex.ts';
import type { AggregateFunction, ScalarFunction } from './signature.ts';
import { ALIASES } from './spellings.ts';
import { STATISTICS } from './statistics.ts';
import { STRINGS } from './strings.ts';
import { TO_CHAR } from './toChar.ts';
import { isMissing } from './unsupported.ts';

export { dialectNoteFor } from './spellings.ts';

function byName<T extends { name: string }>(...lists: (readonly T[])[]): Map<string, T[]> {
  return groupBy(lists.flat(), ({ name }) => name);
}

const scalars = byName(ARITHMETIC, MATH, STRINGS, LIKE, REGEX, DATES, DATE_PARTS, TO_CHAR);
const borrowed = byName(BORROWED_MATH);
const aggregates = byName(AGGREGATES, STATISTICS);

function catalogueName(name: string): string {
  const lowerCase = name.toLowerCase();
  return ALIASES.get(lowerCase) ?? lowerCase;
}

function noOverload(
  name: string,
  argTypes: readonly SqlType[],
  overloads: readonly { params: readonly SqlType[] }[] = [],
): never {
  if (isOperator(name)) {
    const operands = argTypes.map((type) => type.name).join(' and ');
    const hint = name === '+' && argTypes.includes(TEXT) ? ' To join texts, write ||.' : '';
    throw new SqlError('bind', `The operator ${name} cannot be applied to ${operands}.${hint}`);
  }
  const list = (types: readonly SqlType[]): string =>
    `(${types.map((type) => type.name).join(', ')})`;
  const accepted = overloads.map(({ params }) => list(params)).join(' or ');
  const hint = accepted === '' ? '' : ` It takes ${accepted}.`;
  throw new SqlError('bind', `The function ${name} does not take ${list(argTypes)}.${hint}`);
}

/** Undefined for an unknown name. Throws when the name is known but no overload fits. */
export function resolveFunction(
  name: string,
  argTypes: readonly SqlType[],
): ScalarFunction | undefined {
  const known = catalogueName(name);
  const make = ANY_TYPE.get(known);
  if (make !== undefined) return make(argTypes) ?? noOverload(name, argTypes);
  const overloads = scalars.get(known);
  if (overloads === undefined) return undefined;
  return (
    chooseOverload(known, overloads, argTypes) ??
    chooseOverload(known, borrowed.get(known) ?? [], argTypes) ??
    noOverload(name, argTypes, overloads)
  );
}

/** As `resolveFunction`. `count(*)` is `count` with no arguments. */
export function resolveAggregate(
  name: string,
  argTypes: readonly SqlType[],
): AggregateFunction | undefined {
  const make = AGGREGATES_OF_ANY_TYPE.get(catalogueName(name));
  if (make !== undefined) return make(argTypes) ?? noOverload(name, argTypes);
  const overloads = aggregates.get(catalogueName(name));
  if (overloads === undefined) return undefined;
  return chooseOverload(name, overloads, argTypes) ?? noOverload(name, argTypes, overloads);
}

export function isAggregateName(name: string): boolean {
  return [aggregates, AGGREGATES_OF_ANY_TYPE].some((table) => table.has(catalogueName(name)));
}

/** Every function and aggregate that can be called by name. */
export function functionNames(): string[] {
  const names = [scalars, ANY_TYPE, aggregates, AGGREGATES_OF_ANY_TYPE, ALIASES].flatMap(
    (table) => [...table.keys()],
  );
  return names.filter((name) => !isOperator(name)).sort();
}

/** Whether this is a real function that we lack, rather than a slip. */
export function isUnsupportedFunction(name: string): boolean {
  const known = catalogueName(name);
  if (scalars.has(known) || ANY_TYPE.has(known) || isAggregateName(known)) return false;
  return isMissing(known);
}
