/** Whether a query's columns can stand for the reference's. Their names are free. */
import { counted } from '../../base/wording.ts';
import { familiesFit, familyOf } from '../../dialects/families.ts';
import type { DialectName } from '../../dialects/names.ts';
import type { Plan } from '../../plan/node.ts';
import type { Category } from '../../types/type.ts';

const FAMILY_NAMES: Partial<Record<string, string>> = {
  boolean: 'a boolean',
  number: 'a number',
  text: 'text',
  moment: 'a date or a timestamp',
  time: 'a time',
  interval: 'an interval',
  uuid: 'a UUID',
  bytes: 'bytes',
  json: 'JSON',
  enum: 'an enum',
} satisfies Partial<Record<Category, string>>;

export function familiesOf({ columns }: Plan, dialect: DialectName | undefined): string[] {
  return columns.map(({ type }) => familyOf(type, dialect));
}

function nameOf(family: string): string {
  if (family.endsWith('[]')) return `an array in which each item is ${nameOf(family.slice(0, -2))}`;
  return FAMILY_NAMES[family] ?? 'any value';
}

/** How the families that a query gives differ from those that are wanted, as a sentence. */
export function columnMismatch(
  wanted: readonly string[],
  given: readonly string[],
): string | undefined {
  if (wanted.length !== given.length) {
    return `The answer has ${counted(wanted.length, 'column')}, and this query has ${given.length}.`;
  }
  const at = wanted.findIndex((family, i) => !familiesFit(family, given[i]));
  if (at < 0) return undefined;
  return `Column ${at + 1} should be ${nameOf(wanted[at])}, and in this query it is ${nameOf(given[at])}.`;
}
