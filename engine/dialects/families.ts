/** Which types can stand for each other in a result: 1 and 1.0 are one answer, and '1' is another. */
import type { SqlType } from '../types/type.ts';
import type { DialectName } from './names.ts';

/** Its values may be of any type, so only they can tell. */
const ANY = 'any';

export function familyOf({ category, element }: SqlType, dialect: DialectName | undefined): string {
  if (element) return `${familyOf(element, dialect)}[]`;
  if (category === 'mixed' || category === 'opaque') return ANY;
  const hasNoBooleans = dialect === 'mysql' || dialect === 'sqlite';
  return category === 'boolean' && hasNoBooleans ? 'number' : category;
}

export function familiesFit(a: string, b: string): boolean {
  return a === b || a === ANY || b === ANY;
}
