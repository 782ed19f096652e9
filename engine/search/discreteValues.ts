/** Values of the types that are neither text nor on the line: enums, uuids, JSON, arrays. */
import { ArrayValue } from '../types/array.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { Domain } from './clues.ts';
import { parsed } from './conversions.ts';
import { documentAlong, mergedDocuments, plainerDocuments } from './documents.ts';
import { isOnLine, placeOf, valueAt } from './numberLine.ts';
import type { Random } from './random.ts';
import { plainValue } from './samples.ts';

const PLAIN_RANKS = 4;

export function isDiscrete(type: SqlType): boolean {
  return !isOnLine(type) && type.category !== 'text' && type.category !== 'boolean';
}

function namedTexts({ trails }: Domain): string[] {
  return trails.flat().map(({ value, type }) => type.format(value));
}

function anyItem(element: SqlType, domain: Domain, random: Random): Value {
  if (random.chance(0.2)) return null;
  const named = random.chance(0.6) ? discreteConstant(element, domain, random) : undefined;
  if (named !== undefined && isOnLine(element) && random.chance(0.3)) {
    return valueAt(placeOf(named, element) + random.sign(), element) ?? named;
  }
  return named ?? plainValue(element, random.below(PLAIN_RANKS)) ?? null;
}

/** A constant of the queries, or a value that is built around some. */
export function discreteConstant(type: SqlType, domain: Domain, random: Random): Value | undefined {
  const { element } = type;
  if (type.isOpaque) return undefined;
  if (type.category === 'json') {
    return parsed(documentAlong(random.pickIfAny(domain.trails) ?? [], random), type);
  }
  const named = parsed(random.pickIfAny(namedTexts(domain)), type);
  if (named !== undefined || !element) return named;
  const length = 1 + random.below(random.pick([1, 3, 6]));
  return new ArrayValue(Array.from({ length }, () => anyItem(element.base, domain, random)));
}

export function discreteNeighbour(
  value: Value,
  type: SqlType,
  domain: Domain,
  random: Random,
): Value | undefined {
  if (value instanceof ArrayValue && type.element) {
    const { items } = value;
    const added = random.chance(0.75) ? [anyItem(type.element.base, domain, random)] : [];
    return new ArrayValue(
      items.toSpliced(random.below(items.length + 1), random.below(2), ...added),
    );
  }
  if (type.category === 'json') {
    const added = documentAlong(random.pickIfAny(domain.trails) ?? [], random);
    return parsed(mergedDocuments(type.format(value), added), type);
  }
  return plainValue(type, random.below(type.labels?.length ?? PLAIN_RANKS));
}

/** What to try in a value's place when the plainest values will not do. */
export function plainerDiscrete(value: Value, type: SqlType): (Value | undefined)[] {
  const { element } = type;
  if (value instanceof ArrayValue && element) {
    const { items } = value;
    const plain = plainValue(element.base, 0) ?? null;
    const shorter = items.map((_, at) => items.toSpliced(at, 1));
    const plainer = items.flatMap((item, at) => (item === plain ? [] : [items.with(at, plain)]));
    return [...shorter, ...plainer].map((each) => new ArrayValue(each));
  }
  const isDocument = type.category === 'json' && value !== null;
  const texts = isDocument ? plainerDocuments(type.format(value)) : (type.labels ?? []);
  return texts.map((text) => parsed(text, type));
}
