import datafusion from './examples/datafusion.txt?raw';
import duckdb from './examples/duckdb.txt?raw';
import mysql from './examples/mysql.txt?raw';
import notExists from './examples/notExists.txt?raw';
import notIn from './examples/notIn.txt?raw';
import spark from './examples/spark.txt?raw';

interface Example {
  readonly title: string;
  readonly texts: readonly string[];
}

/** Real output of each engine. */
export const EXAMPLES: readonly Example[] = [
  { title: 'DuckDB answers NOT IN with a mark join', texts: [duckdb] },
  { title: 'PostgreSQL’s NOT IN beside its NOT EXISTS', texts: [notIn, notExists] },
  { title: 'DataFusion drops an IS NOT NULL, step by step', texts: [datafusion] },
  { title: 'Spark turns NOT IN into a null-aware anti join', texts: [spark] },
  { title: 'MySQL keeps NOT IN as a subquery', texts: [mysql] },
];
