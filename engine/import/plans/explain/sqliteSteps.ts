/** SQLite prints steps in the order of running, and so has a vocabulary of its own. */
import { printProperty, titleOf, type ImportedNode } from '../model.ts';

const STEPS: readonly (readonly [RegExp, string])[] = [
  [
    /^QUERY PLAN/,
    'Runs the steps under it in order. Each SCAN or SEARCH loops inside the one before it.',
  ],
  [/^SCAN .*CONSTANT ROWS?|VALUES CLAUSE/, 'Produces rows that are written out in the query.'],
  [/^SCAN .*LEFT-JOIN$/, 'Reads every row, for each outer row, and gives NULLs if none matches.'],
  [/^SCAN/, 'Reads every row of a table, an index or a subquery.'],
  [/^SEARCH .*LEFT-JOIN$/, 'Looks rows up through an index, and gives NULLs if none matches.'],
  [/^SEARCH .*AUTOMATIC/, 'Looks rows up through an index that is built for this query.'],
  [/^SEARCH/, 'Looks rows up through an index or the row id.'],
  [/^CORRELATED LIST SUBQUERY/, 'Collects the values for an IN test, again for each outer row.'],
  [/^LIST SUBQUERY/, 'Collects the values for an IN test, once.'],
  [/^REUSE /, 'Uses the result of a subquery that has already run.'],
  [
    /^CORRELATED SCALAR SUBQUERY/,
    'Computes one value or an EXISTS test, again for each outer row.',
  ],
  [/^SCALAR SUBQUERY/, 'Computes one value or an EXISTS test, once.'],
  [/FOR IN-OPERATOR/, 'Answers an IN test from an existing index.'],
  [/^CO-ROUTINE/, 'Produces a subquery’s rows one at a time, as they are asked for.'],
  [/^MATERIALIZE/, 'Runs a subquery and stores its rows in a temporary table.'],
  [/^SETUP/, 'Produces the first rows of a recursive query.'],
  [/^RECURSIVE STEP/, 'Runs for each row that the recursion has produced, until none is left.'],
  [/^USE TEMP B-TREE/, 'Sorts or groups rows in a temporary index.'],
  [/^COMPOUND QUERY/, 'Combines the rows of several SELECTs.'],
  [/^MERGE/, 'Combines two sorted SELECTs and keeps the order.'],
  [/^(?:LEFT-MOST SUBQUERY|LEFT$)/, 'Produces the rows of the first SELECT.'],
  [/^RIGHT$/, 'Produces the rows of the second SELECT.'],
  [/^UNION ALL/, 'Adds the rows of another SELECT.'],
  [/^UNION/, 'Adds the rows of another SELECT and drops duplicates, counting NULLs as equal.'],
  [/^EXCEPT/, 'Takes away the rows of another SELECT, counting NULLs as equal.'],
  [/^INTERSECT/, 'Keeps the rows that another SELECT also has, counting NULLs as equal.'],
  [/^MULTI-INDEX OR/, 'Uses an index for each side of an OR, and combines the rows.'],
  [/^INDEX \d/, 'Finds the rows for one side of an OR.'],
  [/BLOOM FILTER/, 'Builds a filter that quickly rules out keys with no match.'],
  [/^RIGHT-JOIN/, 'Adds the right table’s unmatched rows, padded with NULLs.'],
];

export function describeSqliteStep(node: ImportedNode): string | undefined {
  const text = [titleOf(node), ...node.details.map(printProperty)].join(' ');
  return STEPS.find(([pattern]) => pattern.test(text))?.[1];
}
