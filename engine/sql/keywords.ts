export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Words that cannot be a bare name. These are PostgreSQL's, less some that other dialects allow. */
export const RESERVED = wordSet(`
  all and any array as asc asymmetric both case cast check collate constraint create cross
  current_date current_time current_timestamp default desc distinct else end except false fetch
  for foreign from full group having ilike in inner intersect into is isnull join lateral leading
  left like limit localtime localtimestamp natural not notnull null offset on or order outer
  primary references returning right select similar some symmetric table tablesample then to
  trailing true union unique using when where window with
`);

/** Reserved words that BigQuery or SQLite take as names, and we do where nothing else could be meant. */
export const NAMES_ELSEWHERE = wordSet(`
  asymmetric both check constraint foreign leading primary references symmetric trailing unique
`);

/** Names that we read bare, and PostgreSQL only in quotes. */
export const RESERVED_ELSEWHERE = wordSet(`
  analyse analyze authorization binary collation column concurrently current_catalog current_role
  current_schema current_user deferrable do freeze grant initially only overlaps placing
  session_user system_user user variadic verbose
`);

/** Words that are names in PostgreSQL, and begin a clause or a join in some dialect. */
export const CLAUSE_WORDS = wordSet(`
  anti apply asof at cluster connect distribute emit final force format global ignore indexed
  interpolate lock match_recognize minus option paste pivot positional prewhere qualify sample
  semi set settings sort start straight_join unpivot use
`);

/** The words that a misspelt one is compared with. */
export const COMMON_KEYWORDS = wordSet(`
  select from where group order having limit offset join left right inner outer cross full natural
  union intersect except distinct between exists like ilike case when then else end null not and
  values with recursive using over partition desc asc nulls first last insert into create table
  update delete drop alter view index primary foreign key references unique default check
  constraint truncate qualify window filter lateral rows range preceding following unbounded
`);

export const QUERY_STARTS = wordSet('select with values table from');

export const STATEMENT_STARTS = wordSet(
  'create insert update delete drop alter truncate copy select',
);

export const TIME_UNITS = wordSet(
  'year quarter month week day hour minute second millisecond microsecond',
);
