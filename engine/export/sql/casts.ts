/** The dialects that have no `::`, and what they call a type in a CAST. */
import type { TypeName } from '../../sql/syntax.ts';
import type { Dialect } from './dialect.ts';

const CAST_TARGETS: readonly [RegExp, Partial<Record<Dialect, string>>][] = [
  [/^(int|integer|int4)$/, { sqlite: 'INTEGER', mysql: 'SIGNED', presto: 'INTEGER' }],
  [/^(bigint|int8)$/, { sqlite: 'BIGINT', mysql: 'SIGNED', presto: 'BIGINT' }],
  [/^(double|double precision|float8?)$/, { sqlite: 'REAL', mysql: 'DOUBLE', presto: 'DOUBLE' }],
  [/^(text|varchar|string)$/, { sqlite: 'TEXT', mysql: 'CHAR', presto: 'VARCHAR' }],
  [/^date$/, { mysql: 'DATE', presto: 'DATE' }],
  [/^(timestamp|datetime)$/, { mysql: 'DATETIME(6)' }],
  [/^(bool|boolean)$/, { presto: 'BOOLEAN' }],
];

const MYSQL_BOUNDED = new Map([
  ['numeric', 'DECIMAL'],
  ['decimal', 'DECIMAL'],
  ['varchar', 'CHAR'],
]);

/** Nothing where a cast can stay as it is, or where no type there means the same. */
export function castTargetIn(
  { name, args, dimensions }: TypeName,
  dialect: Dialect,
): string | undefined {
  if (dimensions) return undefined;
  if (args.length > 0) {
    const bounded = dialect === 'mysql' ? MYSQL_BOUNDED.get(name) : undefined;
    return bounded && `${bounded}(${args.join(', ')})`;
  }
  return CAST_TARGETS.find(([names]) => names.test(name))?.[1][dialect];
}
