const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** Their results depend on the clock, chance or the session, so a link would not repeat them. */
const VOLATILE = words(`
  clock_timestamp curdate current_database current_date current_schema current_setting current_time
  current_timestamp current_user currval gen_random_uuid getdate lastval localtime localtimestamp
  newid nextval now pg_sleep rand random random_normal session_user setseed setval
  statement_timestamp sysdate timeofday today transaction_timestamp uuid uuidv4 uuidv7 version
`);

const MISSING = words(`
  acosd asind atan2d atand bit_count cardinality casefold convert convert_from convert_to cosd
  cotd crc32 date_add date_bin date_subtract decode encode erf erfc format gamma
  generate_subscripts get_bit get_byte isfinite lgamma make_interval
  make_time make_timestamptz md5 min_scale mode normalize overlaps parse_ident percentile_cont
  percentile_disc quote_ident quote_nullable range_agg row_to_json set_bit set_byte sha224 sha256
  sha384 sha512 sind string_to_array string_to_table tand timezone to_ascii to_date to_json
  to_jsonb to_number to_timestamp to_tsquery to_tsvector trim_array unistr unnest width_bucket
`);

/** Well known in other engines. */
const FOREIGN = words(`
  approx_count_distinct approx_distinct arg_max arg_min collect_list collect_set date_diff
  date_format date_sub dateadd datediff explode first hash last list max_by median min_by
  printf strftime strptime timestampdiff typeof uniq
`);

const MISSING_FAMILY = /^(array_|jsonb?_|pg_|regexp_|regr_|ts_|xml)/;

export function isVolatile(name: string): boolean {
  return VOLATILE.has(name.toLowerCase());
}

export function isMissing(name: string): boolean {
  return [VOLATILE, MISSING, FOREIGN].some((names) => names.has(name)) || MISSING_FAMILY.test(name);
}
