/** The one catalogue of functions, operators and aggregates. */
import { SqlError } from '../base/error.ts';
import { groupBy } from '../base/groups.ts';
import { BOOLEAN, OPAQUE, UNKNOWN_TYPE } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import { AGGREGATES, AGGREGATES_OF_ANY_TYPE } from './aggregates.ts';
import { ANY_TYPE } from './anyType.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { arrayAgg, ARRAYS } from './arrays.ts';
import { BYTES } from './bytes.ts';
import { DATE_DIFFERENCES } from './dateDifference.ts';
import { DATE_PARTS } from './dateParts.ts';
import { DATES } from './dates.ts';
import { orText, type OverloadMaker } from './define.ts';
import { JSON_AGGREGATES, JSON_BUILDERS, JSON_READERS } from './json.ts';
import { LIKE } from './like.ts';
import { BORROWED_MATH, MATH } from './math.ts';
import { doubtful, lacking, opaqueAggregate, opaqueFunction, type OpaqueTraits } from './opaque.ts';
import { chooseOverload, isOperator } from './overloads.ts';
import { PICKING } from './picking.ts';
import { REGEX } from './regex.ts';
import type { AggregateFunction, Opacity, ScalarFunction } from './signature.ts';
import { ALIASES } from './spellings.ts';
import { STATISTICS } from './statistics.ts';
import { STRINGS } from './strings.ts';
import { TO_CHAR } from './toChar.ts';

export { dialectNoteFor } from './spellings.ts';

type Overload = ScalarFunction | AggregateFunction;

/** Overloads by name: those that are listed, and those that are made to fit the arguments. */
class Shelf<T extends Overload> {
  private readonly listed: Map<string, T[]>;
  private readonly makers: Map<string, (readonly [string, OverloadMaker<T>])[]>;

  constructor(listed: readonly T[], makers: readonly (readonly [string, OverloadMaker<T>])[] = []) {
    this.listed = groupBy(listed, ({ name }) => name);
    this.makers = groupBy(makers, ([name]) => name);
  }

  has(name: string): boolean {
    return this.listed.has(name) || this.makers.has(name);
  }

  names(): string[] {
    return [...this.listed.keys(), ...this.makers.keys()];
  }

  overloads(name: string): readonly T[] {
    return this.listed.get(name) ?? [];
  }

  choose(name: string, argTypes: readonly SqlType[]): T | undefined {
    const made = (this.makers.get(name) ?? []).map(([, make]) => make(argTypes));
    return made.find(Boolean) ?? chooseOverload(name, this.overloads(name), argTypes);
  }
}

const scalars = new Shelf<ScalarFunction>(
  [
    ARITHMETIC,
    MATH,
    STRINGS,
    LIKE,
    REGEX,
    DATES,
    DATE_PARTS,
    TO_CHAR,
    DATE_DIFFERENCES,
    JSON_READERS,
    BYTES,
  ].flat(),
  [...ARRAYS, ...JSON_BUILDERS, ...ANY_TYPE],
);
const borrowed = new Shelf(BORROWED_MATH);
const aggregates = new Shelf<AggregateFunction>(
  [...AGGREGATES, ...STATISTICS],
  [...AGGREGATES_OF_ANY_TYPE, ...PICKING, ...JSON_AGGREGATES, ['array_agg', arrayAgg]],
);

/** Operators that we do not run, which give a boolean whatever they compare. */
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
  const made = scalars.choose(
    name,
    argTypes.map((type) => (type.isOpaque ? UNKNOWN_TYPE : type)),
  );
  const known = made ? [made] : scalars.overloads(name);
  const isTest = TESTS.has(name) && argTypes.length === 2;
  const returns = isTest || known.every((each) => each.returns === BOOLEAN) ? BOOLEAN : OPAQUE;
  // An opaque operand of || may be an array, which a NULL leaves as it is.
  if (known.length === 0 || (name === '||' && argTypes.some(({ isOpaque }) => isOpaque))) {
    return { returns: isTest ? BOOLEAN : OPAQUE };
  }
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
  if (!scalars.has(known)) {
    if (!isOperator(name)) return undefined;
    const returns = TESTS.has(name) ? BOOLEAN : OPAQUE;
    return opaqueFunction(name, params, lacking(`The operator ${name}`), { returns });
  }
  const overload = hasOpaque(argTypes)
    ? undefined
    : (scalars.choose(known, argTypes) ?? borrowed.choose(known, argTypes));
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
  return scalars.has(catalogueName(name));
}

export function isAggregateName(name: string): boolean {
  return aggregates.has(catalogueName(name));
}

/** Every function and aggregate that can be called by name. */
export function functionNames(): string[] {
  const names = new Set([...scalars.names(), ...aggregates.names(), ...ALIASES.keys()]);
  return [...names].filter((name) => !isOperator(name)).sort();
}
