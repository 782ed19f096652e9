/** Forms that our parser takes in every dialect, and that an engine itself refuses. */
import type { DialectName } from '../../dialects/names.ts';
import { Features } from '../../export/sql/features.ts';
import { MYSQL_LACKS, mysqlLacks } from '../../export/sql/shortfalls.ts';
import { tokenize } from '../../sql/lexer.ts';
import type { DialectRun } from './run.ts';

const FORMS: Readonly<Record<string, (query: Features) => boolean>> = {
  ...MYSQL_LACKS,
  ':: for casts': ({ words }) => words.has('::'),
  '<=>': ({ words }) => words.has('<=>'),
  'IS DISTINCT FROM': (query) => query.has('distinctFrom') && !query.words.has('<=>'),
  'comparison with ANY or ALL': (query) => query.has('quantified'),
  LATERAL: (query) => query.has('derived', ({ lateral }) => lateral),
};

const LACKED: Readonly<Record<DialectName, readonly string[]>> = {
  postgres: ['<=>', 'QUALIFY', 'SEMI or ANTI JOIN', 'DISTINCT in a window function'],
  mysql: [':: for casts', 'IS DISTINCT FROM'],
  sqlite: [
    ':: for casts',
    '<=>',
    'comparison with ANY or ALL',
    'LATERAL',
    'SEMI or ANTI JOIN',
    'DISTINCT ON',
    'QUALIFY',
    'GROUP BY ALL',
    'CUBE or GROUPING SETS',
    'DISTINCT in a window function',
    'IGNORE NULLS',
    'ILIKE',
    'BETWEEN SYMMETRIC',
    'arrays',
    'FETCH FIRST',
    'OFFSET without LIMIT',
  ],
  duckdb: [],
};

/** Each completes "SQLite has no ...". The list is not whole. */
export function foreignForms(
  dialect: DialectName,
  { sql, written, setup: { schema } }: DialectRun,
): string[] {
  const query = new Features(sql, written, schema);
  const lacksBackticks = dialect === 'postgres' || dialect === 'duckdb';
  const hasBackticks = [...tokenize(sql, schema.dialect.grammar)].some(
    ({ start }) => sql[start] === '`',
  );
  return [
    ...new Set(dialect === 'mysql' ? mysqlLacks(query) : []),
    ...LACKED[dialect].filter((form) => FORMS[form](query)),
    ...(lacksBackticks && hasBackticks ? ['names in backticks'] : []),
  ];
}
