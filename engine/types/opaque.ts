/** Types that we do not model. Their values are stored as written, and never looked into. */
import { SqlError } from '../base/error.ts';
import { TEXT } from './text.ts';
import { defineType, interned, type SqlType } from './type.ts';

export function unreadableValue(type: string): SqlError {
  return new SqlError(
    'unsupported',
    `The type ${type} is not supported, so its values cannot be read.`,
  );
}

function define(name: string, mayBeRow = false): SqlType {
  const refuse = (): never => {
    throw unreadableValue(name);
  };
  return defineType<string>({
    name,
    category: 'opaque',
    isOpaque: true,
    mayBeRow,
    parse: TEXT.parse,
    format: TEXT.format,
    compare: refuse,
    hashKey: refuse,
    sample: String,
    oddSamples: [],
  });
}

/** The type of a value whose type we do not know, such as an unknown function's result. */
export const OPAQUE = define('opaque');

export function opaqueType(name: string): SqlType {
  return name === OPAQUE.name ? OPAQUE : interned(OPAQUE, name, () => define(name));
}

/** A composite type, or a name that may be one's, as every table's is. */
export function rowType(name: string): SqlType {
  return name === OPAQUE.name
    ? OPAQUE
    : interned(OPAQUE, `${name}, a row`, () => define(name, true));
}
