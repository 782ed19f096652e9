/** Names and strings, as each dialect reads them. */
import { RESERVED, RESERVED_ELSEWHERE, wordSet } from '../../sql/keywords.ts';
import { quoteText } from '../../types/text.ts';
import type { Dialect } from './dialect.ts';

/** Words that need quotes there, beyond those that need them here. */
const RESERVED_IN: Readonly<Record<Dialect, ReadonlySet<string>>> = {
  postgres: RESERVED_ELSEWHERE,
  duckdb: wordSet(`
    analyse analyze anti asof at authorization binary by collation column columns concurrently
    deferrable describe do freeze generated glob initially lambda map only overlaps pivot
    pivot_longer pivot_wider placing positional qualify semi show struct summarize try_cast unpack
    unpivot variadic verbose
  `),
  sqlite: wordSet(`
    add alter autoincrement between commit deferrable delete drop escape exists if index indexed
    insert nothing raise set transaction update values
  `),
  datafusion: wordSet(`
    analyze anti between cluster current_catalog current_user distribute exclude exists explain
    fulltext global index interval key minus partition pivot qualify sample semi session_user set
    sort spatial start struct top trim unpivot user values view
  `),
  // Of every version from 8.0 on.
  mysql: wordSet(`
    accessible add alter analyze asensitive before between bigint binary blob by call cascade change
    char character column condition continue convert cube cume_dist current_user cursor database
    databases day_hour day_microsecond day_minute day_second dec decimal declare delayed delete
    dense_rank describe deterministic distinctrow div double drop dual each elseif empty enclosed
    escaped exists exit explain external first_value float float4 float8 force fulltext function
    generated get grant grouping groups high_priority hour_microsecond hour_minute hour_second if
    ignore index infile inout insensitive insert int int1 int2 int3 int4 int8 integer interval
    io_after_gtids io_before_gtids iterate json_table key keys kill lag last_value lead leave
    library linear lines load lock long longblob longtext loop low_priority manual master_bind
    master_ssl_verify_server_cert match maxvalue mediumblob mediumint mediumtext middleint
    minute_microsecond minute_second mod modifies no_write_to_binlog nth_value ntile numeric of
    optimize optimizer_costs option optionally out outfile over parallel partition percent_rank
    precision procedure purge qualify range rank read read_write reads real recursive regexp release
    rename repeat replace require resignal restrict return revoke rlike row row_number rows schema
    schemas second_microsecond sensitive separator set sets show signal smallint spatial specific
    sql sql_big_result sql_calc_found_rows sql_small_result sqlexception sqlstate sqlwarning ssl
    starting stored straight_join system terminated tinyblob tinyint tinytext trigger undo unlock
    unsigned update usage use utc_date utc_time utc_timestamp values varbinary varchar varcharacter
    varying virtual while write xor year_month zerofill
  `),
  presto: wordSet(`
    alter between by cube current_catalog current_path current_role current_schema current_user
    deallocate delete describe drop escape execute exists extract grouping insert normalize prepare
    recursive rollup skip trim uescape unnest values
  `),
};

export function isReservedIn(word: string, dialect: Dialect): boolean {
  // MySQL takes a word such as `_binary` for the character set of a string.
  return RESERVED_IN[dialect].has(word) || (dialect === 'mysql' && word.startsWith('_'));
}

export function nameIn(name: string, dialect: Dialect): string {
  if (/^[a-z_][a-z0-9_]*$/.test(name) && !RESERVED.has(name) && !isReservedIn(name, dialect)) {
    return name;
  }
  const quote = dialect === 'mysql' ? '`' : '"';
  return quote + name.replaceAll(quote, quote + quote) + quote;
}

export function stringIn(text: string, dialect: Dialect): string {
  return quoteText(dialect === 'mysql' ? text.replaceAll('\\', '\\\\') : text);
}
