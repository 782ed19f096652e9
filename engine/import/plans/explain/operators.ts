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
  [
    'scan seqscan tablescan datasource memory streamingtable get relation logicalrelation relationv2 unresolvedrelation hivetablerelation hivetablescan batchscan',
    0,
    'Reads the rows of a table.',
  ],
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
  [
    'indexscan indexsource indexlookup singlerowindexlookup indexrangescan indexskipscan multirangeindexlookup fulltextindexsearch',
    0,
    'Finds rows through an index and fetches them from the table.',
  ],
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
    'functionscan tablefunctionscan tablefunction tablefunctionprocessor inoutfunction lazymemory range generateseries materializetablefunction unresolvedtablevaluedfunction',
    0,
    'Reads the rows that a function returns.',
  ],
  [
    'values valuesscan expressionscan expressionget localrelation localtablescan unresolvedinlinetable',
    0,
    'Produces rows that are written out in the query.',
  ],
  [
    'columndatascan chunkget chunkscan namedtuplestorescan inmemoryrelation inmemorytablescan logicalrdd',
    0,
    'Reads rows that are already held in memory.',
  ],
  [
    'onerow dummyscan placeholderrow onerowrelation',
    0,
    'Produces one row with no columns, for a SELECT without FROM.',
  ],
  ['empty emptyresult zerorows', 0, 'Produces no rows.'],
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
  ['ctescan cteref cteconsumer cterelationref', 0, 'Reads the stored rows of a WITH query.'],
  [
    'worktable worktablescan recctescan recursivectescan scannewrecords unionloopref',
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
  [
    'alias subqueryalias view unresolvedsubquerycolumnaliases',
    1,
    'Gives its input a name and leaves the rows as they are.',
  ],
  ['subqueryscan', 1, 'Reads the rows of a subquery in FROM.'],
  [
    'subquery select subquerybroadcast subqueryadaptivebroadcast',
    1,
    'Holds a subquery that the operator above it uses.',
  ],
  [
    'unnest projectset crossjoinunnest innerjoinunnest leftjoinunnest generate',
    1,
    'Turns each row into one row for each element of a list or set.',
  ],
  [
    'limit globallimit streaminglimit limitpercent limit/offset collectlimit',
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
    'write insert update delete merge mergeinto modifytable dml datasink tablewriter batchinsert createtableas batchcreatetableas creatememorytable copyto copytofile writefiles insertintostatement insertintohadoopfsrelationcommand appenddata',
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
    'aggregate hashaggregate hashgroupby perfecthashgroupby partitionedaggregate aggregateandgroupby objecthashaggregate',
    1,
    'Computes aggregates for each group of rows with equal keys, counting NULL keys as equal.',
  ],
  [
    'groupaggregate group sortaggregate',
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
    'distinct unique distincton deduplicate removeduplicates',
    1,
    'Keeps one of each set of equal rows, counting NULLs as equal.',
  ],
  ['distinctlimit distinctlimitpartial', 1, 'Passes on distinct rows until it has a given number.'],
  ['markdistinct', 1, 'Marks the first row with each value, for an aggregate with DISTINCT.'],
  ['sort orderby partialsort sortrowids', 1, 'Puts rows in the order of its keys.'],
  ['incrementalsort', 1, 'Finishes sorting rows that are already in the order of the first keys.'],
  [
    'topn topnpartial topk partialtopn takeorderedandproject',
    1,
    'Keeps the first rows in an order without sorting them all.',
  ],
  [
    'window windowagg windowaggr boundedwindowagg streamingwindow windowaggregate windowmultipassaggregate',
    1,
    'Adds to each row values computed over the related rows of its window.',
  ],
  ['rownumber', 1, 'Numbers the rows of each partition.'],
  [
    'topnrownumber topnranking windowgrouplimit',
    1,
    'Ranks the rows of each partition and keeps the first ones.',
  ],
  ['patternrecognition', 1, 'Finds runs of rows that match a pattern.'],
  ['pivot', 1, 'Turns values into columns.'],
  ['union interleave append', 1, 'Gives the rows of all its inputs.'],
  ['mergeappend', 1, 'Gives the rows of all its sorted inputs and keeps them in order.'],
  [
    'except setopexcept setopexceptall exceptall exceptmaterialize exceptallmaterialize',
    1,
    'Keeps the rows of one side that the other lacks, counting NULLs as equal.',
  ],
  [
    'intersect setopintersect setopintersectall intersectall intersectmaterialize intersectallmaterialize',
    1,
    'Keeps the rows that both sides have, counting NULLs as equal.',
  ],
  [
    'recursive recursiveunion recursivequery reccte recursivecte materializerecursivecte',
    2,
    'Runs the anchor, then the recursive term on each round’s rows until a round gives none.',
  ],
  [
    'cte materializedcte cteproducer sequence materializecte materializeunioncte cterelationdef withcte',
    1,
    'Computes a WITH query once and stores its rows for the rest of the plan.',
  ],
  ['apply', 2, 'Runs a subquery for each row of its first input.'],
];

const PLUMBING: readonly Entry[] = [
  ['hash', 1, 'Loads its input into a hash table for the join above.'],
  [
    'materialize buffer temporarytable',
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
    'remoteexchange remotestreamingexchange remotematerializedexchange exchange repartitionbyexpression',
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

const MYSQL: readonly Entry[] = [
  [
    'coveringindexscan coveringindexlookup singlerowcoveringindexlookup coveringindexrangescan coveringindexskipscan',
    0,
    'Reads rows from an index alone.',
  ],
  [
    'rowsfetchedbeforeexecution constantrow',
    0,
    'Produces a row that was already known when the query was planned.',
  ],
  ['countrows', 0, 'Asks the storage engine how many rows a table has.'],
  ['zeroinputrows', 0, 'Gives the one row of aggregates over an input that is known to be empty.'],
  ['streamresults', 1, 'Passes rows on in the form of a temporary table, without storing them.'],
  ['unionmaterialize unionallmaterialize', 1, 'Stores the rows of all its inputs in one table.'],
  ['repeatuntilconvergence', 1, 'Runs its input again and again, until it gives no new rows.'],
  [
    'invalidatematerializedtables',
    1,
    'Passes each row on, and has a lateral subquery run again for it.',
  ],
  ['alternativeplans', 2, 'Runs its first input, or its second if the value sought is NULL.'],
  [
    'removeduplicate',
    1,
    'Drops the repeats of a row that running a semi join as an inner join made.',
  ],
  ['deduplicaterows', 1, 'Keeps the rows that any of its index scans found, each once.'],
  ['intersectrows', 1, 'Keeps the rows that all of its index scans found.'],
];

const SPARK: readonly Entry[] = [
  ['adaptivesparkplan', 1, 'Holds a plan that Spark may revise as each of its stages finishes.'],
  [
    'shufflequerystage broadcastquerystage resultquerystage tablecachequerystage',
    1,
    'Marks a part of an adaptive plan that runs as a whole.',
  ],
  ['logicalquerystage', 0, 'Stands for a stage of an adaptive plan that has already run.'],
  [
    'aqeshuffleread customshufflereader',
    1,
    'Reads shuffled rows, merging or splitting their partitions.',
  ],
  ['broadcastexchange', 1, 'Sends all the rows of its input to every machine.'],
  ['reusedexchange reusedsubquery', 0, 'Uses the rows that another part of the plan has computed.'],
  ['columnartorow rowtocolumnar', 1, 'Converts between batches of columns and rows.'],
  ['expand', 1, 'Makes several rows of each row, as grouping sets and distinct aggregates need.'],
  ['coalesce', 1, 'Merges partitions without a shuffle.'],
  ['lateraljoin', 1, 'Runs a lateral subquery for each row of its input, and joins the two.'],
  [
    'unionloop',
    0,
    'Runs the anchor, then the recursive term on each round’s rows until a round gives none.',
  ],
  [
    'resolvedhint unresolvedhint',
    1,
    'Holds a hint for the planner, and leaves the rows as they are.',
  ],
];

const OPERATORS = new Map(
  [...SOURCES, ...ROW_BY_ROW, ...ACROSS_ROWS, ...PLUMBING, ...MYSQL, ...SPARK].flatMap(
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
    .replace(
      /^(?:Parallel |Async |Partial |Finalize |Execute )+|^Hash(?=SetOp)| Backward$| ?\(.*/g,
      '',
    )
    .replace(/Exec$|[ _-]/g, '');
  return OPERATORS.get(name.toLowerCase());
}
