/** Other names for our functions, PostgreSQL's own and other dialects'. */
import type { Remark } from '../base/notes.ts';
const OTHER_NAMES = {
  ceil: 'ceiling',
  power: 'pow',
  trunc: 'truncate',
  length: 'char_length character_length len',
  lower: 'lcase',
  upper: 'ucase',
  btrim: 'trim',
  substr: 'mid',
  strpos: 'instr position',
  locate: 'charindex',
  repeat: 'replicate',
  starts_with: 'startswith',
  ends_with: 'endswith',
  day: 'dayofmonth',
  date_part: 'datepart',
  bool: 'boolean',
  int4: 'int',
  int8: 'bigint',
  float8: 'double',
  text: 'string tostring',
  bool_and: 'every logical_and booland_agg',
  bool_or: 'logical_or boolor_agg',
  any_value: 'arbitrary',
  count: 'count_big',
  arg_max: 'argmax',
  arg_min: 'argmin',
  count_if: 'countif',
  stddev_samp: 'stddev stdev',
  stddev_pop: 'stdevp',
  var_samp: 'variance',
};

export const ALIASES: ReadonlyMap<string, string> = new Map(
  Object.entries(OTHER_NAMES).flatMap(([name, others]) =>
    others.split(' ').map((other) => [other, name] as const),
  ),
);

const SKIPS_NULLS =
  "skips NULL arguments, as in PostgreSQL. MySQL's and Snowflake's give NULL for any NULL.";
const OF_A_SAMPLE = "is that of a sample, as in PostgreSQL. MySQL's is that of a population.";

const SKIPS_PICKED_NULL =
  'skips the rows whose first argument is NULL, as in DuckDB and ClickHouse.';
const MAY_PICK_NULL =
  "can pick a NULL, as in Trino, Spark and Snowflake. DuckDB's skips such rows.";

const READINGS = new Map([
  ['arg_max', SKIPS_PICKED_NULL],
  ['arg_min', SKIPS_PICKED_NULL],
  ['max_by', MAY_PICK_NULL],
  ['min_by', MAY_PICK_NULL],
  [
    'date_diff',
    "counts the boundaries crossed, as in DuckDB and BigQuery. Trino's counts whole units.",
  ],
  ['timestampdiff', "counts whole units, as in MySQL. Snowflake's counts the boundaries crossed."],
  ['^', "raises to a power, as in PostgreSQL. MySQL's, Spark's and BigQuery's is XOR."],
  ['concat', SKIPS_NULLS],
  ['greatest', SKIPS_NULLS],
  ['least', SKIPS_NULLS],
  ['len', "counts every character. SQL Server's leaves out trailing spaces."],
  ['log', "with one argument has the base 10, as in PostgreSQL. MySQL's and Spark's have base e."],
  ['stddev', OF_A_SAMPLE],
  ['variance', OF_A_SAMPLE],
  ['count_if', "gives 0 for no rows. DuckDB's and Snowflake's can give NULL."],
  ['group_concat', "takes a second argument as the separator, as in SQLite. MySQL's appends it."],
  ['date_trunc', 'of a date gives a timestamptz, as in PostgreSQL. Most others give a date.'],
]);

/** How a function is read, where engines that share its name give different answers. */
export function dialectNoteFor(name: string): Remark | undefined {
  const reading = READINGS.get(name.toLowerCase());
  return reading === undefined ? undefined : ['function-varies', name.toLowerCase(), reading];
}
