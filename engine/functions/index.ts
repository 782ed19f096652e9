/** The one catalogue of functions, operators and aggregates. */
import { SqlError } from '../base/error.ts';
import { BOOLEAN, OPAQUE, UNKNOWN_TYPE } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import { AGGREGATES, AGGREGATES_OF_ANY_TYPE } from './aggregates.ts';
import { ANY_TYPE } from './anyType.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { DATE_PARTS } from './dateParts.ts';
import { DATES } from './dates.ts';
import { orText } from './define.ts';
import { LIKE } from './like.ts';
import { BORROWED_MATH, MATH } from './math.ts';
import { doubtful, lacking, opaqueAggregate, opaqueFunction, type OpaqueTraits } from './opaque.ts';
import { isOperator } from './overloads.ts';
import { rareShelves } from './rare.ts';
import { REGEX } from './regex.ts';
import { Shelf, type Overload, type Shelves } from './shelf.ts';
import type { AggregateFunction, Opacity, ScalarFunction } from './signature.ts';
import { ALIASES } from './spellings.ts';
import { STRINGS } from './strings.ts';

export { dialectNoteFor } from './spellings.ts';

const COMMON: Shelves = {
  scalars: new Shelf([ARITHMETIC, MATH, STRINGS, LIKE, REGEX, DATES, DATE_PARTS].flat(), [
    ...ANY_TYPE,
  ]),
  aggregates: new Shelf(AGGREGATES, [...AGGREGATES_OF_ANY_TYPE]),
};
const borrowed = new Shelf(BORROWED_MATH);

/** The rare shelves are asked last, since the page has yet to fetch them. */
function shelvesWith(name: string): Shelves {
  return COMMON.scalars.has(name) || COMMON.aggregates.has(name) ? COMMON : rareShelves();
}

/** An operator such as `||` has overloads on both shelves. */
export function chooseScalar(
  name: string,
  argTypes: readonly SqlType[],
): ScalarFunction | undefined {
  const known = catalogueName(name);
  return (
    COMMON.scalars.choose(known, argTypes) ??
    borrowed.choose(known, argTypes) ??
    rareShelves().scalars.choose(known, argTypes)
  );
}

export function chooseAggregate(
  name: string,
  argTypes: readonly SqlType[],
): AggregateFunction | undefined {
  const known = catalogueName(name);
  return shelvesWith(known).aggregates.choose(known, argTypes);
}

/** Operators that we do not run, which give a boolean whatever they compare, and NULL for a NULL. */
const TESTS = new Set('@> <@ && ? ?| ?& @@ @? ^@ <<= >>= -|- ~ ~* !~ !~*'.split(' '));

/** Of these we have only the commonest functions, so a call that none fits is no sign of a slip. */
const PARTLY_KNOWN = new Set(['json', 'array', 'bytes', 'opaque']);

function catalogueName(name: string): string {
  const lowerCase = name.toLowerCase();
  return ALIASES.get(lowerCase) ?? lowerCase;
}

const listOf = (types: readonly SqlType[]): string =>
  `(${types.map(({ name }) => name).join(', ')})`;

function noOverload(
  name: string,
  argTypes: readonly SqlType[],
  overloads: readonly Overload[],
): string {
  if (isOperator(name)) {
    const operands = argTypes.map((type) => type.name);
    const hint = name === '+' && operands.includes('text') ? ' To join texts, write ||.' : '';
    return `The operator ${name} cannot be applied to ${operands.join(' and ')}.${hint}`;
  }
  const accepted = overloads.map(({ params }) => listOf(params)).join(' or ');
  const hint = accepted === '' ? '' : ` It takes ${accepted}.`;
  return `The function ${name} does not take ${listOf(argTypes)}.${hint}`;
}

/** Why a call of a known name cannot run. Throws where its arguments are plainly of the wrong type. */
function opacityOf(
  name: string,
  argTypes: readonly SqlType[],
  overloads: readonly Overload[],
): Opacity {
  if (argTypes.some(({ category }) => PARTLY_KNOWN.has(category))) {
    const kind = isOperator(name) ? 'operator' : 'function';
    const opacity = lacking(`The ${kind} ${name} on ${listOf(argTypes.map(orText))}`);
    return { ...opacity, isConsequence: argTypes.includes(OPAQUE) };
  }
  const message = noOverload(name, argTypes, overloads);
  const isOtherForm = overloads.every(({ params }) => params.length !== argTypes.length);
  if (isOtherForm && overloads.length > 0 && !isOperator(name)) return doubtful(message);
  throw new SqlError('bind', message);
}

/** What holds for the overloads that we know is taken to hold for those that we do not. */
function sharedTraits(name: string, argTypes: readonly SqlType[]): OpaqueTraits {
  if (TESTS.has(name) && argTypes.length === 2) {
    return { returns: BOOLEAN, nulls: 'strict-or-null' };
  }
  const made = chooseScalar(
    name,
    argTypes.map((type) => (type.isOpaque ? UNKNOWN_TYPE : type)),
  );
  const known = made ? [made] : shelvesWith(name).scalars.overloads(name);
  const returns = known.every((each) => each.returns === BOOLEAN) ? BOOLEAN : OPAQUE;
  // An opaque operand of || may be an array, which a NULL leaves as it is.
  if (known.length === 0 || (name === '||' && hasOpaque(argTypes))) return {};
  const isStrict = known.every(({ nulls }) => nulls.startsWith('strict'));
  return { returns, nulls: isStrict ? 'strict-or-null' : made?.nulls };
}

const hasOpaque = (types: readonly SqlType[]): boolean => types.some(({ isOpaque }) => isOpaque);

/** Undefined for an unknown name. Throws when the name is known and the arguments are a slip. */
export function resolveFunction(
  name: string,
  argTypes: readonly SqlType[],
): ScalarFunction | undefined {
  const known = catalogueName(name);
  const params = argTypes.map(orText);
  const { scalars } = shelvesWith(known);
  if (!scalars.has(known)) {
    if (!isOperator(name)) return undefined;
    const traits = sharedTraits(name, argTypes);
    return opaqueFunction(name, params, lacking(`The operator ${name}`), traits);
  }
  const overload = hasOpaque(argTypes) ? undefined : chooseScalar(known, argTypes);
  if (overload) return overload;
  const opacity = opacityOf(name, argTypes, scalars.overloads(known));
  const traits = opacity.stopsEveryRun ? {} : sharedTraits(known, argTypes);
  return opaqueFunction(known, params, opacity, traits);
}

/** As `resolveFunction`. `count(*)` is `count` with no arguments. */
export function resolveAggregate(
  name: string,
  argTypes: readonly SqlType[],
): AggregateFunction | undefined {
  const known = catalogueName(name);
  const { aggregates } = shelvesWith(known);
  if (!aggregates.has(known)) return undefined;
  const overload = aggregates.choose(known, argTypes);
  if (overload && (known === 'count' || !hasOpaque(argTypes))) return overload;
  const opacity = opacityOf(name, argTypes, aggregates.overloads(known));
  const opaque = opaqueAggregate(known, argTypes.map(orText), opacity);
  if (!overload) return opaque;
  // It treats NULL as it always does. Only its type may be another.
  const { fewestValues, keepsNulls, returns } = overload;
  const isSure = aggregates.overloads(known).length === 0 || fewestValues === 0;
  return { ...opaque, fewestValues, keepsNulls, returns: isSure ? returns : OPAQUE };
}

export function isFunctionName(name: string): boolean {
  const known = catalogueName(name);
  return shelvesWith(known).scalars.has(known);
}

export function isAggregateName(name: string): boolean {
  const known = catalogueName(name);
  return shelvesWith(known).aggregates.has(known);
}

/** Every function and aggregate that can be called by name. */
export function functionNames(): string[] {
  const shelves = [COMMON, rareShelves()].flatMap(({ scalars, aggregates }) => [
    scalars,
    aggregates,
  ]);
  const names = new Set([...shelves.flatMap((shelf) => shelf.names()), ...ALIASES.keys()]);
  return [...names].filter((name) => !isOperator(name)).sort();
}
