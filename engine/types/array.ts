/** Arrays of one dimension, numbered from 1. */
import { invalidInput, refuse } from '../base/failures.ts';
import { opaqueType } from './opaque.ts';
import { checkTextLength, trimInput } from './text.ts';
import { comparisonKey, rowKey } from './keys.ts';
import { defineType, interned, type Cast, type SqlType, type Value } from './type.ts';

/** A class, so that no `flatMap` over values ever takes one apart. */
export class ArrayValue {
  readonly items: readonly Value[];

  constructor(items: readonly Value[]) {
    this.items = items;
  }
}

const ITEM = /[ \t-\r]*(?:"((?:[^"\\]|\\.)*)"[ \t-\r]*|((?:[^",{}\\]|\\.)+))([,}])/sy;

const unescaped = (text: string): string => text.replace(/\\(.)/gs, '$1');

/** The text of each item of `{a,"b c",NULL}`. */
function itemTexts(text: string, type: string): (string | null)[] {
  const input = trimInput(text);
  if (/^\[-?\d+(:-?\d+)?\].*=|^\{\s*\{/s.test(input)) {
    refuse('An array with several dimensions, or bounds of its own, is not supported.');
  }
  if (/^\{\s*\}$/.test(input)) return [];
  if (!input.startsWith('{')) invalidInput(type, text);
  const items: (string | null)[] = [];
  ITEM.lastIndex = 1;
  for (;;) {
    const [, quoted, bare, closer] = ITEM.exec(input) ?? invalidInput(type, text);
    if (quoted === undefined) {
      // White space around an item is dropped, unless it is escaped.
      const word = bare.replace(/(\\.)|[ \t-\r]+$/gs, '$1');
      if (word === '') invalidInput(type, text);
      items.push(/^null$/i.test(word) ? null : unescaped(word));
    } else {
      items.push(unescaped(quoted));
    }
    if (closer === '}') return ITEM.lastIndex === input.length ? items : invalidInput(type, text);
  }
}

function formatArray({ items }: ArrayValue, element: SqlType): string {
  let length = 0;
  const texts = items.map((item) => {
    if (item === null) return 'NULL';
    const text = element.format(item);
    checkTextLength((length += text.length));
    const needsQuotes = /^(null)?$|[{},"\\ \t-\r]/i.test(text);
    return needsQuotes ? `"${text.replace(/["\\]/g, '\\$&')}"` : text;
  });
  return `{${texts.join(',')}}`;
}

/** Within arrays, NULL equals NULL and sorts last. */
function compareArrays(a: ArrayValue, b: ArrayValue, element: SqlType): number {
  for (let i = 0; i < a.items.length && i < b.items.length; i++) {
    const [x, y] = [a.items[i], b.items[i]];
    const hasNull = x === null || y === null;
    const order = hasNull ? Number(x === null) - Number(y === null) : element.compare(x, y);
    if (order !== 0) return order;
  }
  return a.items.length - b.items.length;
}

export function eachItem({ canFail, run }: Cast): Cast {
  const convert = (item: Value): Value => (item === null ? null : run(item));
  return { canFail, run: (array) => new ArrayValue((array as ArrayValue).items.map(convert)) };
}

function plainArray(element: SqlType, name: string): SqlType {
  const listing = (...texts: (string | null)[]): string =>
    formatArray(new ArrayValue(texts.map((text) => text && element.parse(text))), element);
  return defineType<ArrayValue>({
    name,
    category: 'array',
    element,
    equalMeansIdentical: false,
    parse: (text) =>
      new ArrayValue(
        itemTexts(text, name).map((item) => (item === null ? null : element.parse(item))),
      ),
    format: (array) => formatArray(array, element),
    compare: (a, b) => compareArrays(a, b, element),
    hashKey: ({ items }) =>
      rowKey(
        items,
        items.map(() => element),
        comparisonKey,
      ),
    sample: (rank) => (rank === 0 ? '{}' : listing(element.sample(rank))),
    oddSamples: ['{}', '{NULL}', listing(element.sample(1), null)],
  });
}

/** An array of arrays, or of an opaque type, is opaque. */
export function arrayOf(element: SqlType): SqlType {
  const name = `${element.name}[]`;
  return interned(element, name, () => {
    if (element.isOpaque || element.element) return opaqueType(name);
    if (element === element.base) return plainArray(element, name);
    const { fit } = element;
    return {
      ...arrayOf(element.base),
      name,
      element,
      fit: fit && ((context) => eachItem(fit(context))),
    };
  });
}
