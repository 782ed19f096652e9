/** Reads another engine's EXPLAIN output, as people copy it. */
import { SqlError } from '../../base/error.ts';
import { checkLimit } from '../../base/limits.ts';
import { isBlank, spanOf, type Line } from '../paste/lines.ts';
import { checkSize } from './completeness.ts';
import { readOperatorBox, readOperatorJson } from './datafusion/operator.ts';
import { datafusionPlan, readBareDatafusion, readDatafusionRows } from './datafusion/read.ts';
import { withoutTestPrefixes } from './datafusion/rows.ts';
import { readDuckdbBoxes, readDuckdbJson } from './duckdb/read.ts';
import { readDuckdbRoundBoxes } from './duckdb/roundBoxes.ts';
import { unreadable, withLineNumber } from './errors.ts';
import { numberedStages, type ImportedPlan } from './model.ts';
import { readMysql } from './mysql/read.ts';
import { readPostgresNode, readPostgresSummary } from './postgres/json.ts';
import { readPostgresText } from './postgres/text.ts';
import { prestoDialectOf, readPrestoJson } from './presto/json.ts';
import { readPrestoText } from './presto/text.ts';
import { readSpark } from './spark/read.ts';
import { readSqlite } from './sqlite.ts';
import { readDrawings } from './text/boxes.ts';
import { splitHeading } from './text/boxText.ts';
import { hasOpenCell } from './text/cell.ts';
import { withoutFrames } from './text/frames.ts';
import { objectsIn, readJsonDocuments, type JsonObject } from './text/json.ts';
import { plainLines } from './text/markup.ts';

/** Gives undefined for another format, and throws for its own format when it is broken. */
type Reader = (lines: readonly Line[]) => ImportedPlan | undefined;

/** The formats with the plainest marks come first. */
const READERS: readonly Reader[] = [
  readDatafusionRows,
  readJson,
  readPrestoText,
  readSpark,
  readMysql,
  readSqlite,
  readDuckdbRoundBoxes,
  readBoxes,
  readPostgresText,
  readBareDatafusion,
];

/** Formats that we know and do not read, with what to ask for instead. */
const OTHER_FORMATS: readonly (readonly [mark: RegExp, message: string])[] = [
  [
    /^\s*(?:<explain |- Plan:|digraph \w* ?\{)/,
    'XML, YAML and Graphviz plans are not read. Ask EXPLAIN for text or JSON.',
  ],
  [
    /^[\s|]*id[\s|]+select_type\b|^\s*select_type: |^[\s{]*"query_(?:block|plan)": /,
    'MySQL’s table and JSON are not read. Ask for EXPLAIN FORMAT=TREE or EXPLAIN ANALYZE.',
  ],
  [
    /^[\s|]*Found \d+ WholeStageCodegen subtrees/,
    'Spark’s generated code is not read. Ask for EXPLAIN, EXPLAIN EXTENDED or EXPLAIN FORMATTED.',
  ],
];

const NO_FOOTER = 'The table round this plan has no footer, so its last lines may be missing.';

/** Detects the engine and the format. Throws an SqlError that names the line. */
export function importPlan(pasted: string): ImportedPlan {
  checkLimit('textCharacters', pasted.length);
  try {
    const { lines, isOpen } = withoutFrames(plainLines(pasted));
    const plan = readPlan(lines);
    for (const root of new Set(plan.stages.map((stage) => stage.root))) checkSize(root);
    const hasLastLine = plan.summary.some(({ key }) => /^Execution time/i.test(key));
    const mayBeCut = (isOpen || hasOpenCell(lines)) && !hasLastLine;
    return mayBeCut ? { ...plan, warnings: [...plan.warnings, NO_FOOTER] } : plan;
  } catch (error) {
    throw error instanceof SqlError ? withLineNumber(error, pasted) : error;
  }
}

function readPlan(lines: readonly Line[]): ImportedPlan {
  for (const [mark, message] of OTHER_FORMATS) {
    const other = lines.find(({ text }) => mark.test(text));
    if (other) throw new SqlError('unsupported', message, spanOf(other));
  }
  for (const read of READERS) {
    const plan = read(lines);
    if (plan) return plan;
  }
  const first = lines.find((line) => !isBlank(line));
  if (!first) throw unreadable('There is no plan to read.', { start: 0, end: 0 });
  const message = /^\s*(?:explain|select|with)\b/i.test(first.text)
    ? 'This is a query, not a plan. Run it with EXPLAIN and paste what the database prints.'
    : 'This is not EXPLAIN output of PostgreSQL, MySQL, DuckDB, DataFusion, Spark, Presto, Trino or SQLite.';
  throw unreadable(message, spanOf(first));
}

function readJson(lines: readonly Line[]): ImportedPlan | undefined {
  const documents = readJsonDocuments(lines);
  const objects = documents.flatMap(({ value }) => objectsIn(value));
  const first = objects.at(0);
  if (!first) return undefined;
  if (first.fields.has('Plan') || first.fields.has('Node Type')) return readPostgresShaped(objects);
  const engine = prestoDialectOf(first);
  if (engine) {
    const stages = numberedStages(objects.map(readPrestoJson));
    return { engine, stages, summary: [], warnings: [] };
  }
  return first.fields.has('children') ? readDuckdbJson(documents) : undefined;
}

function readPostgresShaped(queries: readonly JsonObject[]): ImportedPlan {
  const plans = queries.map((query) => query.object('Plan') ?? query);
  if (isDatafusionJson(plans[0])) {
    return datafusionPlan(numberedStages(plans.map(readOperatorJson)));
  }
  const stages = numberedStages(plans.map(readPostgresNode));
  return {
    engine: 'postgres',
    stages,
    summary: readPostgresSummary(queries.at(-1)!),
    warnings: [],
  };
}

/** No leaf of DataFusion's is spelled like one of PostgreSQL's. */
function isDatafusionJson(plan: JsonObject): boolean {
  let leaf = plan;
  while (leaf.object('Plans')) leaf = leaf.object('Plans')!;
  return /^(?:TableScan|EmptyRelation|Values|\w+Exec)$/.test(leaf.text('Node Type') ?? '');
}

function readBoxes(lines: readonly Line[]): ImportedPlan | undefined {
  if (!lines.some(({ text }) => text.includes('┌'))) return undefined;
  const drawings = readDrawings(withoutTestPrefixes(lines));
  if (drawings.length === 0) return undefined;
  const { name } = splitHeading(drawings[0].root);
  if (/^(?:[A-Z][A-Z_\d. ]+|Query)$/.test(name)) return readDuckdbBoxes(drawings);
  if (!/^[A-Z]\w*Exec/.test(name)) return undefined;
  return datafusionPlan(numberedStages(drawings.map(({ root }) => readOperatorBox(root))));
}
