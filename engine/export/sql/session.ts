/** What an engine must be told before a script means there what it means here. */
import type { Setup } from '../../statements/setup.ts';
import type { Dialect, Translation } from './dialect.ts';
import { MYSQL_COLLATION } from './mysqlLimits.ts';

export function sessionSettings({ relations }: Setup, dialect: Dialect): Translation[] {
  if (dialect === 'mysql') {
    const note = "By default, MySQL would take 'a' and 'A' for one value.";
    return [{ sql: `SET NAMES utf8mb4 COLLATE ${MYSQL_COLLATION}`, notes: [note] }];
  }
  const hasBuckets = relations.some((each) => each.kind === 'table' && each.bucketedBy.length > 0);
  if (dialect === 'presto' && hasBuckets) {
    const notes = [
      'Use a catalog that has buckets, such as Hive.',
      'Presto rewrites a semi join on bucketed tables only when it is asked to.',
    ];
    return [{ sql: 'SET SESSION rewrite_bucketed_semi_join_to_join = true', notes }];
  }
  return [];
}
