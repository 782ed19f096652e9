/** Arrays. An array that holds a NULL is not NULL itself, and neither is an empty one. */
import { arrayOf, ArrayValue } from '../types/array.ts';
import { commonType } from '../types/casts.ts';
import { BOOLEAN, INTEGER, TEXT, UNKNOWN_TYPE } from '../types/index.ts';
import type { SqlType, Value } from '../types/type.ts';
import { aggregate } from './aggregates.ts';
import { orText, type OverloadMaker } from './define.ts';
import type { AggregateFunction, NullBehaviour, ScalarFunction } from './signature.ts';
import { joinTexts } from './strings.ts';

/** `array` and `item` stand for an array type and its element, which the arguments decide. */
type Shape = SqlType | 'array' | 'item';

const itemsOf = (array: Value): readonly Value[] => (array as ArrayValue | null)?.items ?? [];

function elementFor(shapes: readonly Shape[], argTypes: readonly SqlType[]): SqlType | undefined {
  const elements: SqlType[] = [];
  for (const [i, type] of argTypes.entries()) {
    const shape = shapes[i];
    if (typeof shape !== 'string') {
      if (commonType([shape, type]) !== shape) return undefined;
    } else if (type !== UNKNOWN_TYPE) {
      if ((shape === 'array') !== (type.element !== undefined)) return undefined;
      elements.push(type.element ?? type);
    }
  }
  return elements.length > 0 ? commonType(elements) : undefined;
}

function overArrays(
  name: string,
  shapes: readonly Shape[],
  returns: Shape,
  nulls: NullBehaviour,
  code: (element: SqlType) => ScalarFunction['run'],
  spell?: ScalarFunction['spell'],
): [string, OverloadMaker] {
  const make: OverloadMaker = (argTypes) => {
    const element = argTypes.length === shapes.length && elementFor(shapes, argTypes);
    if (!element) return undefined;
    const typeOf = (shape: Shape): SqlType => {
      if (typeof shape !== 'string') return shape;
      return shape === 'item' ? element : arrayOf(element);
    };
    const params = shapes.map(typeOf);
    const run = code(element);
    return { name, params, returns: typeOf(returns), nulls, canFail: false, run, spell };
  };
  return [name, make];
}

/** An operator is only about arrays if one of its operands is known to be one. */
function arrayOperator(...definition: Parameters<typeof overArrays>): [string, OverloadMaker] {
  const [name, make] = overArrays(...definition);
  return [name, (types) => (types.some(({ element }) => element) ? make(types) : undefined)];
}

/** An empty array has no dimensions, so each question about one gives NULL. */
function ofDimension(name: string, read: (length: number) => number): [string, OverloadMaker] {
  return overArrays(name, ['array', INTEGER], INTEGER, 'strict-or-null', () => (array, which) => {
    const { length } = itemsOf(array);
    return which === 1 && length > 0 ? read(length) : null;
  });
}

function isSame(element: SqlType, a: Value, b: Value): boolean {
  return a === null || b === null ? a === b : element.compare(a, b) === 0;
}

/** Unlike `array_position`, the operators never find a NULL. */
function holds(element: SqlType, array: Value): (item: Value) => boolean {
  return (item) => item !== null && itemsOf(array).some((each) => isSame(element, each, item));
}

const concatenated = (a: Value, b: Value): Value =>
  a === null || b === null ? (a ?? b) : new ArrayValue([...itemsOf(a), ...itemsOf(b)]);
const appended = (array: Value, item: Value): Value => new ArrayValue([...itemsOf(array), item]);
const prepended = (item: Value, array: Value): Value => new ArrayValue([item, ...itemsOf(array)]);

function joined(element: SqlType): ScalarFunction['run'] {
  return (array, separator, forNull = null) => {
    if (array === null || separator === null) return null;
    const texts = itemsOf(array).map((item) => (item === null ? forNull : element.format(item)));
    return joinTexts(
      texts.filter((text) => typeof text === 'string'),
      separator as string,
    );
  };
}

const stringToArray: OverloadMaker = (types) => {
  if (types.length !== 2 || types.some(({ category }) => category !== 'text')) return undefined;
  const run = (text: Value, separator: Value): Value => {
    if (typeof text !== 'string') return null;
    if (text === '' || typeof separator !== 'string') return new ArrayValue(Array.from(text));
    return new ArrayValue(separator === '' ? [text] : text.split(separator));
  };
  const shape = { params: [TEXT, TEXT], returns: arrayOf(TEXT), nulls: 'first' } as const;
  return { name: 'string_to_array', ...shape, canFail: false, run };
};

export const ARRAYS: readonly (readonly [string, OverloadMaker])[] = [
  overArrays(
    '[]',
    ['array', INTEGER],
    'item',
    'strict-or-null',
    () => (array, index) => itemsOf(array)[(index as number) - 1] ?? null,
    (operand) => `${operand(0, 'postfix')}[${operand(1)}]`,
  ),
  overArrays('cardinality', ['array'], INTEGER, 'strict', () => (array) => itemsOf(array).length),
  ofDimension('array_length', (length) => length),
  ofDimension('array_upper', (length) => length),
  ofDimension('array_lower', () => 1),
  overArrays('array_cat', ['array', 'array'], 'array', 'all', () => concatenated),
  overArrays('array_append', ['array', 'item'], 'array', 'never', () => appended),
  overArrays('array_prepend', ['item', 'array'], 'array', 'never', () => prepended),
  arrayOperator('||', ['array', 'array'], 'array', 'all', () => concatenated),
  arrayOperator('||', ['array', 'item'], 'array', 'never', () => appended),
  arrayOperator('||', ['item', 'array'], 'array', 'never', () => prepended),
  overArrays('array_position', ['array', 'item'], INTEGER, 'first-or-null', (element) => {
    return (array, sought) =>
      itemsOf(array).findIndex((item) => isSame(element, item, sought)) + 1 || null;
  }),
  overArrays('array_remove', ['array', 'item'], 'array', 'first', (element) => {
    return (array, sought) =>
      array && new ArrayValue(itemsOf(array).filter((item) => !isSame(element, item, sought)));
  }),
  overArrays('array_to_string', ['array', TEXT], TEXT, 'strict', joined),
  overArrays('array_to_string', ['array', TEXT, TEXT], TEXT, 'first-or-null', joined),
  arrayOperator('@>', ['array', 'array'], BOOLEAN, 'strict', (element) => {
    return (a, b) => itemsOf(b).every(holds(element, a));
  }),
  arrayOperator('<@', ['array', 'array'], BOOLEAN, 'strict', (element) => {
    return (a, b) => itemsOf(a).every(holds(element, b));
  }),
  arrayOperator('&&', ['array', 'array'], BOOLEAN, 'strict', (element) => {
    return (a, b) => itemsOf(a).some(holds(element, b));
  }),
  ['string_to_array', stringToArray],
];

/** An aggregate that gathers every value, NULLs too, in the order of its rows. */
export function collecting(
  name: string,
  param: SqlType,
  returns: SqlType,
  finish: (items: readonly Value[]) => Value,
): AggregateFunction {
  const start: AggregateFunction['start'] = () => {
    const items: Value[] = [];
    return {
      add: (value) => items.push(value),
      result: () => (items.length === 0 ? null : finish(items)),
    };
  };
  return aggregate(name, [param], returns, start, { dependsOnOrder: true, keepsNulls: true });
}

export const arrayAgg: OverloadMaker<AggregateFunction> = (types) => {
  if (types.length !== 1 || types[0].element) return undefined;
  const type = orText(types[0]);
  return collecting('array_agg', type, arrayOf(type), (items) => new ArrayValue([...items]));
};
