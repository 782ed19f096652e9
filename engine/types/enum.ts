import { invalidInput } from '../base/failures.ts';
import { quoteText, TEXT } from './text.ts';
import { defineType, IDENTITY, interned, type SqlType } from './type.ts';

/** Each call makes a type of its own, as CREATE TYPE does. A value is held as its label. */
export function enumType(
  name: string,
  labels: readonly string[],
  conversionTo?: SqlType['conversionTo'],
): SqlType {
  const places = new Map(labels.map((label, place) => [label, place]));
  return defineType<string>({
    name,
    category: 'enum',
    labels,
    conversionTo,
    parse: (text) => (places.has(text) ? text : invalidInput(name, text)),
    format: (label) => label,
    compare: (a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0),
    sample: (rank) => labels.at(rank % labels.length) ?? '',
    oddSamples: labels,
  });
}

/** MySQL's `enum('a', 'b')`, which is also text wherever text is wanted. */
export function inlineEnum(labels: readonly string[]): SqlType {
  const name = `enum(${labels.map(quoteText).join(', ')})`;
  return interned(TEXT, name, () =>
    enumType(name, labels, (target) => (target === TEXT ? ['implicit', IDENTITY] : undefined)),
  );
}
