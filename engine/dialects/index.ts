import { SqlError } from '../base/error.ts';
import type { Dialect } from './dialect.ts';
import { DIALECT_NAMES, type DialectName } from './names.ts';
import { otherDialect } from './others.ts';
import { NO_DIALECT, POSTGRES } from './postgres.ts';

export function dialectNamed(name: DialectName | undefined): Dialect {
  if (name === undefined) return NO_DIALECT;
  if (!DIALECT_NAMES.includes(name)) {
    const message = `There is no dialect "${name}". Choose one of ${DIALECT_NAMES.join(', ')}.`;
    throw new SqlError('unsupported', message);
  }
  return name === 'postgres' ? POSTGRES : otherDialect(name);
}
