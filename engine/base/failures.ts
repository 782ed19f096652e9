import { SqlError, type SqlErrorCode } from './error.ts';
import { shortened } from './wording.ts';

const LONGEST_EXCERPT = 60;

/** The user's text in quotes, cut short enough for a message. */
export function quoted(text: string): string {
  return `"${shortened(text, LONGEST_EXCERPT)}"`;
}

export function fail(message: string, code?: SqlErrorCode): never {
  throw new SqlError('runtime', message, undefined, code);
}

/** For what PostgreSQL can do and we cannot. */
export function refuse(message: string): never {
  throw new SqlError('unsupported', message);
}

export function divisionByZero(): never {
  return fail('Division by zero.', 'division-by-zero');
}

export function outOfRange(type: string): never {
  return fail(`The value is out of range for type ${type}.`, 'out-of-range');
}

export function invalidInput(type: string, text: string): never {
  return fail(`Invalid input for type ${type}: ${quoted(text)}.`, 'invalid-input');
}
