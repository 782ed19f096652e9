/** What other engines' operators do, and how many inputs they cannot do without. */
import type { ImportedNode } from '../model.ts';
import { describeJoin, joinOf } from './joins.ts';

export interface Operator {
  /** The same for operators that do the same job, in any engine. */
  readonly kind: string;
  readonly inputs: number;
  readonly description: string;
}

/** The first name is the kind. Names are in lower case, without spaces, underscores or `Exec`. */
type Entry = readonly [names: string, inputs: number, description: string];

const SOURCES: readonly Entry[] = [
  ['scan seqscan tablescan datasource memory streamingtable get', 0, 'Reads the rows of a table.'],
  [
    'filescan parquet csv json avro arrow parquetscan readparquet readcsv readcsvauto readjson readjsonauto',
    0,
    'Reads rows from files.',
  ],
  ['scanfilter', 0, 'Reads a table and keeps the rows whose condition is TRUE.'],
  ['scanproject', 0, 'Reads a table and computes columns from each row.'],
  [
    'scanfilterproject',
    0,
    'Reads a table, keeps the rows whose condition is TRUE and computes columns from them.',
  ],
  ['indexscan indexsource', 0, 'Finds rows through an index and fetches them from the table.'],
  [
    'indexonlyscan',
    0,
    'Reads rows from an index alone, visiting the table only to check visibility.',
  ],
  ['bitmapindexscan', 0, 'Collects from an index the places of the rows that may match.'],
  ['bitmapheapscan', 1, 'Fetches from the table the rows whose places its input collected.'],
  ['bitmapand', 2, 'Keeps the row places that all of its inputs found.'],
  ['bitmapor', 2, 'Keeps the row places that any of its inputs found.'],
  ['tidscan tidrangescan', 0, 'Fetches rows by their physical address.'],
  ['samplescan', 0, 'Reads a random sample of a table.'],
  ['foreignscan', 0, 'Gets rows from another server or data source.'],
  ['customscan extension', 0, 'Produces rows in a way that an extension defines.'],
  [
    'functionscan tablefunctionscan tablefunction tablefunctionprocessor inoutfunction lazymemory range generateseries',
    0,
    'Reads the rows that a function returns.',
  ],
  [
    'values valuesscan expressionscan expressionget',
    0,
    'Produces rows that are written out in the query.',
  ],
  [
    'columndatascan chunkget chunkscan namedtuplestorescan',
    0,
    'Reads rows that are already held in memory.',
  ],
  [
    'onerow dummyscan placeholderrow',
    0,
    'Produces one row with no columns, for a SELECT without FROM.',
  ],
  ['empty emptyresult', 0, 'Produces no rows.'],
  [
    'emptyrelation',
    0,
    'Reads no table: it produces no rows, or the one row of a SELECT without FROM.',
  ],
  [
    'result',
    0,
    'Computes a row without a table, or passes its input on if a one-time condition is TRUE.',
  ],
  ['ctescan cteref cteconsumer', 0, 'Reads the stored rows of a WITH query.'],
  [
    'worktable worktablescan recctescan recursivectescan',
    0,
    'Reads the rows that the last round of the recursion produced.',
  ],
  ['delimscan delimget', 0, 'Reads the distinct outer values that a correlated subquery needs.'],
  ['remotesource', 0, 'Receives the rows of another fragment of the plan.'],
  ['remotemerge', 0, 'Receives sorted rows from another fragment and keeps them in order.'],
];

const ROW_BY_ROW: readonly Entry[] = [
  ['filter', 1, 'Keeps a row only when its condition is TRUE, so FALSE and UNKNOWN both drop it.'],
  ['project projection', 1, 'Computes the output columns from each row.'],
  ['filterproject', 1, 'Keeps the rows whose condition is TRUE and computes columns from them.'],
  ['output', 1, 'Names the result’s columns and sends its rows to the client.'],
  ['alias subqueryalias', 1, 'Gives its input a name and leaves the rows as they are.'],
  ['subqueryscan', 1, 'Reads the rows of a subquery in FROM.'],
  ['subquery', 1, 'Holds a subquery that an expression of the operator above it uses.'],
  [
    'unnest projectset crossjoinunnest innerjoinunnest leftjoinunnest',
    1,
    'Turns each row into one row for each element of a list or set.',
  ],
  [
    'limit globallimit streaminglimit limitpercent',
    1,
    'Passes on at most a given number of rows, after skipping any offset.',
  ],
  ['locallimit limitpartial', 1, 'Passes on at most a given number of rows from each partition.'],
  ['offset', 1, 'Skips a given number of rows.'],
  ['sample reservoirsample streamingsample', 1, 'Keeps a random sample of the rows.'],
  [
    'assignuniqueid',
    1,
    'Gives each row a unique number, so that it can be told apart after a join.',
  ],
  [
    'enforcesinglerow scalar',
    1,
    'Fails on more than one row and turns no rows into one row of NULLs, as a scalar subquery must.',
  ],
  ['lockrows', 1, 'Locks each row that passes, for FOR UPDATE or FOR SHARE.'],
  [
    'dynamicfiltersource',
    1,
    'Collects join keys, so that the scans of the other side can skip rows.',
  ],
  [
    'write insert update delete merge mergeinto modifytable dml datasink tablewriter batchinsert createtableas batchcreatetableas creatememorytable copyto copytofile',
    0,
    'Writes the rows of its input, or changes the table by them.',
  ],
  [
    'tablecommit tablefinish tablewritermerge',
    1,
    'Gathers what was written and completes the change.',
  ],
];

const ACROSS_ROWS: readonly Entry[] = [
  [
    'aggregate hashaggregate hashgroupby perfecthashgroupby partitionedaggregate aggregateandgroupby',
    1,
    'Computes aggregates for each group of rows with equal keys, counting NULL keys as equal.',
  ],
  [
    'groupaggregate group',
    1,
    'Reads rows sorted by their keys and makes one row of each group, counting NULL keys as equal.',
  ],
  [
    'mixedaggregate',
    1,
    'Computes several grouping sets at once, some by hashing and some by sorting.',
  ],
  [
    'ungroupedaggregate simpleaggregate',
    1,
    'Computes aggregates over all rows, and gives one row even when there are none.',
  ],
  [
    'groupid',
    1,
    'Copies each row once for each grouping set, with NULL in the keys that the set leaves out.',
  ],
  [
    'distinct unique distincton',
    1,
    'Keeps one of each set of equal rows, counting NULLs as equal.',
  ],
  ['distinctlimit distinctlimitpartial', 1, 'Passes on distinct rows until it has a given number.'],
  ['markdistinct', 1, 'Marks the first row with each value, for an aggregate with DISTINCT.'],
  ['sort orderby partialsort', 1, 'Puts rows in the order of its keys.'],
  ['incrementalsort', 1, 'Finishes sorting rows that are already in the order of the first keys.'],
  [
    'topn topnpartial topk partialtopn',
    1,
    'Keeps the first rows in an order without sorting them all.',
  ],
  [
    'window windowagg windowaggr boundedwindowagg streamingwindow',
    1,
    'Adds to each row values computed over the related rows of its window.',
  ],
  ['rownumber', 1, 'Numbers the rows of each partition.'],
  ['topnrownumber topnranking', 1, 'Ranks the rows of each partition and keeps the first ones.'],
  ['patternrecognition', 1, 'Finds runs of rows that match a pattern.'],
  ['pivot', 1, 'Turns values into columns.'],
  ['union interleave append', 1, 'Gives the rows of all its inputs.'],
  ['mergeappend', 1, 'Gives the rows of all its sorted inputs and keeps them in order.'],
  [
    'except setopexcept setopexceptall',
    1,
    'Keeps the rows of one side that the other lacks, counting NULLs as equal.',
  ],
  [
    'intersect setopintersect setopintersectall',
    1,
    'Keeps the rows that both sides have, counting NULLs as equal.',
  ],
  [
    'recursive recursiveunion recursivequery reccte recursivecte',
    2,
    'Runs the anchor, then the recursive term on each round’s rows until a round gives none.',
  ],
  [
    'cte materializedcte cteproducer sequence',
    1,
    'Computes a WITH query once and stores its rows for the rest of the plan.',
  ],
  ['apply', 2, 'Runs a subquery for each row of its first input.'],
];

const PLUMBING: readonly Entry[] = [
  ['hash', 1, 'Loads its input into a hash table for the join above.'],
  [
    'materialize buffer',
    1,
    'Stores its input’s rows, so that they need not be computed when they are read.',
  ],
  ['memoize', 1, 'Remembers its input’s rows for each key that it is asked for.'],
  [
    'gather coalescepartitions',
    1,
    'Collects the rows of parallel workers into one stream, in no set order.',
  ],
  [
    'gathermerge sortpreservingmerge localmerge remotestreamingmerge',
    1,
    'Merges sorted streams into one and keeps the order.',
  ],
  ['repartition localexchange', 1, 'Redistributes rows among the threads of one machine.'],
  [
    'remoteexchange remotestreamingexchange remotematerializedexchange',
    1,
    'Sends rows between machines: to one, to all, or by their keys.',
  ],
  ['coalescebatches', 1, 'Packs small batches of rows into larger ones.'],
  [
    'cooperative yieldstream',
    1,
    'Lets other tasks run now and then, and leaves the rows as they are.',
  ],
  [
    'outputrequirement',
    1,
    'Holds the order and distribution that the result needs while the optimizer works.',
  ],
  ['explain analyze explainanalyze', 1, 'Reports on the plan under it in place of its rows.'],
];

const OPERATORS = new Map(
  [...SOURCES, ...ROW_BY_ROW, ...ACROSS_ROWS, ...PLUMBING].flatMap(
    ([list, inputs, description]) => {
      const names = list.split(' ');
      return names.map((name): [string, Operator] => [
        name,
        { kind: names[0], inputs, description },
      ]);
    },
  ),
);

export function operatorOf(node: ImportedNode): Operator | undefined {
  const join = joinOf(node);
  if (join) return { kind: 'join', inputs: 2, description: describeJoin(node, join) };
  const name = node.name
    .replace(/^(?:Parallel |Async |Partial |Finalize )+|^Hash(?=SetOp)| Backward$| ?\(.*/g, '')
    .replace(/Exec$|[ _]/g, '');
  return OPERATORS.get(name.toLowerCase());
}
