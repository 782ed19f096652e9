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
  mysql: wordSet(`
    accessible add alter analyze before between bigint binary blob by call cascade change char
    character column condition continue convert cube cume_dist current_user cursor database
    databases dec decimal declare delayed delete dense_rank describe div double drop dual each
    empty escaped exists exit explain first_value float force fulltext function generated get grant
    grouping groups if ignore index infile inout insert int int1 int2 int3 int4 int8 integer
    interval iterate key keys kill lag last_value lead leave linear lines load lock long loop manual
    match maxvalue mod nth_value ntile numeric of optimize option out outfile over parallel
    partition percent_rank precision procedure purge qualify range rank read reads real recursive
    regexp release rename repeat replace require restrict return revoke rlike row row_number rows
    schema schemas sensitive separator set show signal smallint spatial specific sql ssl starting
    stored system terminated tinyint trigger undo unlock unsigned update usage use values varchar
    varying virtual while write xor year_month zerofill
  `),
  presto: wordSet(`
    alter between by cube current_catalog current_path current_role current_schema current_user
    deallocate delete describe drop escape execute exists extract grouping insert normalize prepare
    recursive rollup skip trim uescape unnest values
  `),
};

export function isReservedIn(word: string, dialect: Dialect): boolean {
  return RESERVED_IN[dialect].has(word);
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
