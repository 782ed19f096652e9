import type { Phrase } from '../base/wording.ts';
import type { Column, Expr } from './expression.ts';
import { printExpression, qualifiedName } from './printExpression.ts';

export type { Phrase };

type Insert = string | number | Expr | Column | Phrase;

function phraseOf(insert: Insert): Phrase {
  if (typeof insert !== 'object') return [String(insert)];
  if ('length' in insert) return insert;
  if (!('kind' in insert)) return code(qualifiedName(insert));
  return insert.kind === 'column' ? phraseOf(insert.column) : code(printExpression(insert));
}

/** A template whose expressions and columns are set as code. */
export function say(texts: TemplateStringsArray, ...inserts: readonly Insert[]): Phrase {
  const parts = texts.flatMap((text, i) =>
    i < inserts.length ? [text, ...phraseOf(inserts[i])] : [text],
  );
  return parts.filter((part) => part !== '');
}

export function code(text: string): Phrase {
  return [{ code: text }];
}

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly Insert[]): Phrase {
  return items.flatMap((item, i) => {
    if (i === 0) return phraseOf(item);
    return [i === items.length - 1 ? ' and ' : ', ', ...phraseOf(item)];
  });
}
