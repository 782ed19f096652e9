/** Notes on how a text was read. Logic goes by a note's code and data, and only people by its message. */
import type { Span } from './error.ts';

/** Text that dialects read in different ways. */
const READINGS = {
  'curly-quotes': 'Curly quotes were read as straight ones.',
  'hash-as-xor': '# was read as bitwise XOR, as in PostgreSQL. In MySQL it starts a comment.',
  'hash-as-comment':
    '# was read as the start of a comment, as in MySQL. In PostgreSQL it is bitwise XOR.',
  'caret-as-power':
    '^ was read as a power, as in PostgreSQL. In MySQL, Spark and SQL Server it is bitwise XOR.',
  'pipes-as-concat': '|| was read as joining text, NULL if either side is. In MySQL it means OR.',
  'bigquery-strings':
    'Strings were read as in BigQuery: double quotes hold text, and a backslash is an escape.',
  'backslash-as-escape': 'A backslash in a string was read as an escape, as in MySQL.',
  'backslash-as-text':
    "A backslash in a string was read as an ordinary character, as in PostgreSQL. MySQL and Spark read it as an escape, which is written E'...' here.",
  'comparison-chain':
    'A chain such as a = b = c was read as (a = b) = c, as in MySQL. PostgreSQL refuses it.',
  'is-between-values': 'IS between two values was read as IS NOT DISTINCT FROM, as in SQLite.',
  'empty-in-list': 'IN () was read as FALSE, even for NULL, as in SQLite.',
  regexp: (word: string) =>
    `${word} was read as PostgreSQL's ~, which heeds case and matches any part of the text. MySQL ignores case, and Snowflake matches the whole text.`,
  'word-as-join': (word: string, clash: string) =>
    `${word} JOIN was read as a kind of join. ${clash}.`,
  'join-without-on': 'A JOIN without ON was read as CROSS JOIN, as in MySQL and SQLite.',
  unpivot:
    "UNPIVOT gives each column's name as it was written, and before its value. Snowflake gives it in upper case, and BigQuery after the value.",
  'tentative-block':
    "An IF asks the database's catalog, so its statements were run if all of them could be.",
  'materialized-view':
    'A materialized view was read as a plain view, so it always shows the latest rows.',
  'rows-without-commas': 'Rows with no comma between them were read as in ClickHouse.',
  'function-varies': (name: string, how: string) => `${name} ${how}`,
  'type-varies': (name: string, how: string) => `The type ${name} ${how}.`,
  'inline-enum':
    'An ENUM is sorted and compared by the order of its labels. MySQL sorts it so, but compares it as text.',
  'unknown-type': (cause: string) => `${cause} It was kept as opaque.`,
  'unknown-name': (cause: string) => cause,
  'try-cast':
    "TRY_CAST reads text as PostgreSQL's CAST does. Other engines accept more, such as '1.5' for an integer.",
  'implicit-recursion': (name: string) =>
    `"${name}" uses itself, so it was read as WITH RECURSIVE.`,
  'recursive-term-cast': (column: number, from: string, to: string) =>
    `Column ${column} of the recursive term is ${from}, and was cast to the anchor's ${to}.`,
  'isnull-as-test': 'ISNULL(x) was read as x IS NULL, which is a boolean.',
  dual: 'There is no table "dual", so it was read as one row, as in MySQL and Oracle.',
  'name-as-alias': (name: string) =>
    `"${name}" was read as the select list's alias, which PostgreSQL does not allow here.`,
  'name-as-text': (name: string) =>
    `"${name}" names no column, so it was read as text, as MySQL and SQLite do.`,
  'value-in-double-quotes':
    'A word in double quotes was read as a string, as in MySQL and SQLite. In PostgreSQL it names a column.',
  'count-of-several': 'count(DISTINCT a, b) skips a row with any NULL, as in MySQL and Spark.',
  'number-as-truth': (digit: string) => `${digit} was read as ${digit === '1' ? 'TRUE' : 'FALSE'}.`,
  'booleans-as-numbers':
    '1 and 0 were stored as TRUE and FALSE, or the reverse, as in MySQL and SQLite.',
  'several-matches':
    'UPDATE ... FROM matched a row more than once, and the first match was used. PostgreSQL may use any of them.',
  'zero-in-counter':
    'A 0 in an AUTO_INCREMENT column was kept. By default MySQL gives it the next number.',
  'untyped-column':
    'A column without a type takes the type of its values, and is an integer while it has none.',
  'repeatable-uuids':
    'New UUIDs are counted up here, so that a link gives the same rows each time.',
  'replaced-row':
    'A replaced row was deleted and inserted afresh, as in MySQL and SQLite. DuckDB keeps the columns that are not listed.',
  'insert-overwrite': 'INSERT OVERWRITE replaced the whole table, and not only some partitions.',
  'change-not-made': (verb: string) =>
    `Nothing is changed. These are the rows that the statement would ${verb}, if the table's constraints let it.`,
  'null-order':
    'This sort key may be NULL, and NULL was sorted as the largest value, as in PostgreSQL and Oracle. MySQL, SQLite, SQL Server and Spark sort it as the smallest, and DuckDB and ClickHouse put it last.',
  'integer-division':
    'Integer division dropped any fraction, as in PostgreSQL, SQLite and SQL Server. MySQL, DuckDB, Oracle, Spark and ClickHouse keep it.',
  'empty-string': 'An empty string was read as a value. In Oracle it is NULL.',
  'bare-null':
    'A bare NULL in a subquery took the type that its use needs. PostgreSQL makes it text, and refuses the query.',
  'table-variable': (name: string) =>
    `SQL Server's table variable ${name} was read as an ordinary table.`,
  'plus-join': "Oracle's (+) was read as a LEFT JOIN to the table whose columns have it.",
  'range-as-id': 'The column of range() was named "id", as in Spark. DuckDB names it "range".',
  upsert:
    'UPSERT was read as in CockroachDB: where the primary key exists, the listed columns of that row are updated.',
  'name-as-left': (name: string) =>
    `Both sides of the join have "${name}", so it was read as the left side's, as in ClickHouse.`,
  'drafted-tables': (...names: string[]) =>
    `Drafted from the statement: ${names.join(', ')}. Their columns, types and keys are guesses.`,
  encoding: (name: string) => `The file is not UTF-8, and was read as ${name}.`,
};

/** Text that had no effect, and what that leaves unknown. */
const SKIPS = {
  'skipped-syntax': (excerpt: string, risk: string) =>
    `Skipped ${excerpt}${excerpt.endsWith('…') ? '' : '.'}${risk && ` ${risk}`}`,
  'skipped-sizes': (type: string) => `Skipped the sizes of ${type}, which may cut a value short.`,
  'skipped-hint': 'Skipped an optimizer hint.',
  'skipped-down-migration': 'Skipped the Down half of a migration, which would undo it.',
  'skipped-statement': (excerpt: string, line: number, cause: string) =>
    `Skipped ${excerpt} on line ${line}. ${cause}`,
  'skipped-for-draft': (cause: string) => `Skipped. ${cause}`,
  'skipped-block': (line: number, cause: string) =>
    `Skipped the guarded statements on line ${line}. ${cause}`,
  'skipped-view': (name: string, cause: string) => `Skipped the view "${name}". ${cause}`,
  'skipped-constraint': (what: string, name: string, table: string, cause: string) =>
    `Skipped the ${what} "${name}" of "${table}". ${cause}`,
  'skipped-domain-check': (name: string, domain: string, cause: string) =>
    `Skipped the check "${name}" of the domain "${domain}". ${cause}`,
  'opening-drop': (name: string) => `Skipped the DROP of "${name}", which does not exist yet.`,
  'dropped-parent': (key: string, table: string) =>
    `Skipped the foreign key "${key}", since "${table}" was dropped.`,
  'unknown-values': (table: string, column: string, cause: string) =>
    `The values of "${table}.${column}" are unknown. ${cause}`,
  'unknown-rows': (table: string, cause: string) => `The rows of "${table}" are unknown. ${cause}`,
  'earlier-queries': (count: number) => `Used the last of ${count} queries.`,
};

const SENTENCES = { ...READINGS, ...SKIPS };
type Sentences = typeof SENTENCES;
type DataOf<Sentence> = Sentence extends (...data: infer Data) => string ? Data : [];

/** A code, followed by the data that its sentence takes. */
export type Remark = {
  [Code in keyof Sentences]: [code: Code, ...data: DataOf<Sentences[Code]>];
}[keyof Sentences];

export interface Note {
  readonly kind: 'skipped' | 'reading';
  /** Those of a pasted report are listed in `import/paste/omissions.ts`. */
  readonly code: keyof Sentences | `paste-${string}`;
  readonly data: readonly (string | number)[];
  readonly message: string;
  readonly span?: Span;
  /** Sets apart the notes of one code that may not be given as one. */
  readonly topic?: string;
  /** What was skipped has a say in the rows, so no proof about the plan is one about the text. */
  readonly isOmission?: boolean;
}

export function noteAt(span: Span | undefined, ...[code, ...data]: Remark): Note {
  const sentence = SENTENCES[code] as string | ((...parts: Note['data']) => string);
  return {
    kind: code in SKIPS ? 'skipped' : 'reading',
    code,
    data,
    message: typeof sentence === 'string' ? sentence : sentence(...data),
    span: span && { start: span.start, end: span.end },
  };
}
