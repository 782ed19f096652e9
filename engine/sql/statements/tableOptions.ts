/** What follows a table's columns. Most of it is about storage, but some of it changes rows. */
import type { Parser } from '../cursor.ts';
import { isUsualCollation, parseCollation } from '../expressions/collation.ts';
import { atQuery } from '../expressions/parentheses.ts';
import type { ColumnDefinition, ConstraintSyntax, QualifiedName } from '../statementSyntax.ts';
import type { Expression, Name } from '../syntax.ts';
import { COLLATION_RISK, parseColumnDefinition } from './columns.ts';
import { parseKeyPart } from './constraints.ts';
import { parseWholeNumber } from './counters.ts';
import { atBoundary } from './skipping.ts';

export interface TableOptions {
  bucketedBy: Name[];
  /** Hive declares these apart from the others. */
  partitionColumns: ColumnDefinition[];
  constraints: ConstraintSyntax[];
  engine?: string;
  collation?: string;
  sortColumns: Name[];
  mergesOn?: Name[];
  counterStart?: number;
  dropsOnCommit?: boolean;
  keyForbidsNull?: boolean;
  inherits: QualifiedName[];
  partitionBy?: Expression[];
  risks: Set<string>;
}

const PLAIN_ENGINES =
  /^(?:innodb|myisam|memory|heap|aria|olap|csv|archive|rocksdb|tokudb|ndb\w*|\w*log|\w*mergetree)$/;
const MERGING_ENGINES =
  /(?:replacing|summing|aggregating|collapsing|coalescing|graphite)mergetree$/;
export const EXTERNAL_RISK =
  'No file is read, so the table has only the rows that are inserted here.';

function namesIn(expression: Expression): Name[] {
  if (expression.kind === 'row' || expression.kind === 'array') {
    return expression.items.flatMap(namesIn);
  }
  if (expression.kind === 'string') {
    return [{ text: expression.value, doubleQuoted: false, span: expression.span }];
  }
  return expression.kind === 'name' ? expression.parts.slice(-1) : [];
}

/** Presto's `WITH (bucketed_by = ARRAY['k'], bucket_count = 4)`. Gives whether that was all. */
function parseProperties(p: Parser, options: TableOptions): boolean {
  const known = p.parenthesisedList(() => {
    const { key } = p.token;
    if (p.accept('bucketed_by', '=')) options.bucketedBy = namesIn(p.expression());
    if (key === 'external_location') options.risks.add(EXTERNAL_RISK);
    while (!p.atAny(',', ')')) p.skip();
    return key === 'bucketed_by' || key === 'bucket_count';
  });
  return known.every(Boolean);
}

function parseEngine(p: Parser, options: TableOptions): void {
  p.accept('=');
  const token = p.take();
  options.engine = token.text.toLowerCase();
  if (!PLAIN_ENGINES.test(options.engine)) {
    throw p.unsupported(`The table engine ${p.excerpt(token)}`, token);
  }
  if (/(?:mergetree|log)$/.test(options.engine)) {
    options.risks.add('A missing value here is NULL, where ClickHouse may give 0 or empty text.');
  }
  if (/(?:summing|collapsing)mergetree$/.test(options.engine)) {
    options.risks.add('Rows that this engine would cancel out are kept.');
  }
}

/** Keeps only what tells how skipping it could change the rows. */
function skipOption(p: Parser, options: TableOptions): void {
  const { key } = p.token;
  if (p.at('clone')) throw p.unsupported('CLONE');
  if (p.at('on', 'commit', 'delete')) throw p.unsupported('ON COMMIT DELETE ROWS');
  if (p.accept('engine')) parseEngine(p, options);
  else if (p.accept('collate')) {
    p.accept('=');
    const { name, isBinary } = parseCollation(p);
    if (p.grammar?.comparesBytes === false) options.collation = name;
    if (!isBinary && !isUsualCollation(p, name)) options.risks.add(COLLATION_RISK);
  } else if (p.accept('order', 'by')) options.sortColumns = namesIn(p.expression());
  else if (p.atAny('aggregate', 'unique', 'primary') && p.peek().key === 'key') {
    p.expect(key, 'key');
    options.mergesOn = namesIn(p.expression());
  } else {
    if (key === 'location' || (p.at('options', '(') && p.peek(2).text === 'path')) {
      options.risks.add(EXTERNAL_RISK);
    }
    if (key === 'strict' || key === 'rowid') options.keyForbidsNull = true;
    if (key === 'ttl') options.risks.add('Rows here never expire.');
    if (!p.accept('stored', 'as')) p.accept('defined', 'as');
    p.skip();
  }
}

/** Other engines list the partitions, or count them, and keep all rows in the one table. */
function parsePartitionKey(p: Parser): Expression[] {
  p.expect('partition', 'by');
  p.expectAny('range', 'list', 'hash');
  const key = p.parenthesisedList(() => parseKeyPart(p));
  if (!atBoundary(p) && !p.atAny('with', 'using', 'tablespace')) throw p.unexpected('";"');
  return key;
}

/** Gives whether the option was put to use, as opposed to skipped. */
function parseOption(p: Parser, options: TableOptions): boolean {
  if (p.at('with', '(')) {
    p.take();
    return parseProperties(p, options);
  }
  if (p.accept('on', 'commit', 'drop')) {
    options.dropsOnCommit = true;
    return true;
  }
  if (p.accept('inherits')) {
    options.inherits = p.parenthesisedList(() => p.qualifiedName());
    return true;
  }
  if (p.at('partition', 'by') && options.engine === undefined) {
    const key = p.attempt(() => parsePartitionKey(p));
    if (Array.isArray(key)) {
      options.partitionBy = key;
      return true;
    }
  }
  if (p.accept('clustered', 'by')) {
    options.bucketedBy = p.columnNames();
    if (p.accept('into')) parseWholeNumber(p);
    p.accept('buckets');
    return true;
  }
  if (p.at('partitioned', 'by', '(') && p.atName(3) && p.atName(4)) {
    p.expect('partitioned', 'by');
    options.partitionColumns = p.parenthesisedList(() =>
      parseColumnDefinition(p, options.constraints),
    );
    return true;
  }
  if (p.accept('auto_increment')) {
    p.accept('=');
    options.counterStart = parseWholeNumber(p);
    return true;
  }
  skipOption(p, options);
  return false;
}

function atOptionsEnd(p: Parser): boolean {
  return (
    p.atAny('as', 'select', 'like', 'end', ')') || (p.at('(') && atQuery(p, 1)) || atBoundary(p)
  );
}

/** ClickHouse's keys only sort the rows, unless the engine merges on them. */
export function isClickHouse({ engine }: TableOptions): boolean {
  return engine?.endsWith('mergetree') ?? false;
}

export function parseTableOptions(p: Parser): TableOptions {
  const options: TableOptions = {
    bucketedBy: [],
    partitionColumns: [],
    constraints: [],
    sortColumns: [],
    inherits: [],
    risks: new Set(),
  };
  let skippedFrom: number | undefined;
  while (!atOptionsEnd(p)) {
    const { start } = p.token;
    if (!parseOption(p, options)) skippedFrom ??= start;
  }
  const { engine = '' } = options;
  if (isClickHouse(options)) {
    options.mergesOn = MERGING_ENGINES.test(engine) ? options.sortColumns : undefined;
  }
  if (
    p.grammar?.comparesBytes !== false &&
    /^(?:innodb|myisam|aria)$/.test(engine) &&
    !/collate/i.test(p.text.slice(skippedFrom, p.end))
  ) {
    options.risks.add(
      'MySQL compares text without regard to case by default, and here case counts.',
    );
  }
  if (skippedFrom !== undefined) p.noteSkipped(skippedFrom, [...options.risks].join(' '));
  return options;
}
