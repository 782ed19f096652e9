import datafusion from './examples/datafusion.txt?raw';
import duckdb from './examples/duckdb.txt?raw';
import notExists from './examples/notExists.txt?raw';
import notIn from './examples/notIn.txt?raw';

interface Example {
  readonly title: string;
  readonly texts: readonly string[];
}

/** Real output of each engine. */
export const EXAMPLES: readonly Example[] = [
  { title: 'DuckDB answers NOT IN with a mark join', texts: [duckdb] },
  { title: 'PostgreSQL’s NOT IN beside its NOT EXISTS', texts: [notIn, notExists] },
  { title: 'DataFusion drops an IS NOT NULL, step by step', texts: [datafusion] },
];
