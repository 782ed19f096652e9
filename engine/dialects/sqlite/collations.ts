/** Text under a collation. One that is written in an expression outranks a column's. */
import { TEXT } from '../../types/index.ts';
import { defineType, type SqlType } from '../../types/type.ts';

/** SQLite knows the case of ASCII letters only. */
export const lower = (text: string): string => text.replace(/[A-Z]+/g, (run) => run.toLowerCase());
export const upper = (text: string): string => text.replace(/[a-z]+/g, (run) => run.toUpperCase());

function collated(name: string, fold?: (text: string) => string): SqlType {
  const { category, parse, format, sample, oddSamples } = TEXT;
  const compare = fold ? (a: string, b: string) => TEXT.compare(fold(a), fold(b)) : TEXT.compare;
  return defineType<string>({
    name,
    category,
    parse,
    format,
    sample,
    oddSamples,
    compare,
    hashKey: fold,
  });
}

export const NOCASE_COLUMN = collated('nocase text', lower);

export const WRITTEN_COLLATIONS = {
  nocase: collated('text collate nocase', lower),
  binary: collated('text collate binary'),
};

/** The first that is written decides. */
export function writtenCollation(types: readonly SqlType[]): SqlType | undefined {
  return types.find((type) => Object.values(WRITTEN_COLLATIONS).includes(type));
}
