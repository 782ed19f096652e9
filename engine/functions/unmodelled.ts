/** Real functions that we cannot run, with what we know of their results. */
import { arrayOf } from '../types/array.ts';
import { OPAQUE } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import { typeNamed } from '../types/typeNames.ts';
import type { NullBehaviour } from './signature.ts';

export interface Unmodelled {
  readonly kind: 'scalar' | 'volatile' | 'aggregate' | 'table';
  readonly returns: SqlType;
  /** Of an aggregate, `never` means that it counts, and any other that it may be NULL. */
  readonly nulls: NullBehaviour;
  /** Of a table function that names its own columns. */
  readonly columns?: readonly Readonly<{ name: string; type: SqlType }>[];
}

/** Names by the type that they return, which is `?` where it depends on the arguments. */
type Listing = Readonly<Record<string, string>>;

const STRICT: Listing = {
  text: 'md5 quote_ident normalize casefold to_ascii convert_from unistr jsonb_pretty host unaccent',
  integer: 'width_bucket min_scale get_bit get_byte hashtext pg_column_size',
  bigint: 'crc32 bit_count farm_fingerprint hashtextextended',
  'double precision': 'acosd asind atan2d atand cosd cotd sind tand erf erfc gamma lgamma',
  real: 'similarity word_similarity ts_rank ts_rank_cd',
  boolean: 'isfinite',
  interval: 'make_interval',
  timestamptz: 'make_timestamptz',
  bytea: 'sha224 sha384 convert_to set_bit set_byte digest hmac',
  json: 'row_to_json json_strip_nulls',
  jsonb: 'jsonb_set jsonb_insert jsonb_strip_nulls',
  tsvector: 'to_tsvector setweight',
  tsquery: 'to_tsquery plainto_tsquery phraseto_tsquery websearch_to_tsquery',
  '?': 'sha256 sha512 date_bin trim_array array_reverse',
};

const STRICT_OR_NULL: Listing = {
  text: 'date_format format_date format_timestamp strftime current_setting regexp_extract',
  integer: 'array_ndims array_size',
  date: 'to_date last_day parse_date',
  'text[]': 'regexp_match regexp_split_to_array',
  '?': 'to_number to_timestamp safe_divide split parse_json strptime add_months array_sort',
};

const NEVER_NULL: Listing = {
  text: 'current_user session_user current_database current_schema version quote_nullable',
  timetz: 'current_time',
  '?': 'int4range int8range numrange daterange tsrange tstzrange',
};

const MAYBE_NULL: Listing = {
  text: 'format printf typeof',
  boolean: 'overlaps',
  '?': 'array_replace array_fill array_positions convert hash',
};

const VOLATILE: Listing = {
  'double precision': 'random rand random_normal',
  uuid: 'gen_random_uuid uuid_generate_v1 uuid_generate_v4 uuidv4 uuidv7',
  bigint: 'nextval currval lastval setval txid_current',
  boolean: 'pg_try_advisory_lock pg_try_advisory_xact_lock',
  timestamptz: 'clock_timestamp',
  '?': `uuid newid generate_uuid uuid_string timeofday pg_sleep pg_notify pg_advisory_xact_lock
    gen_random_bytes gen_salt random_bytes randomblob uuid_short`,
};

const AGGREGATES: Listing = {
  'double precision': 'regr_avgx regr_avgy regr_r2 regr_sxx regr_sxy regr_syy',
  json: `json_object_agg json_object_agg_strict json_object_agg_unique json_agg_strict
    json_object_agg_unique_strict json_arrayagg json_objectagg`,
  jsonb: `jsonb_object_agg jsonb_object_agg_strict jsonb_object_agg_unique jsonb_agg_strict
    jsonb_object_agg_unique_strict`,
  '?': `percentile_cont percentile_disc mode median approx_percentile approx_quantiles range_agg
    approx_top_count array_concat_agg array_unique_agg array_union_agg object_agg collect_list
    collect_set list first last xmlagg range_intersect_agg`,
};

const COUNTS: Listing = { bigint: 'approx_count_distinct approx_distinct uniq regr_count' };

const TABLES: Listing = {
  text: 'regexp_split_to_table string_to_table json_object_keys jsonb_object_keys',
  integer: 'generate_subscripts',
  jsonb: 'jsonb_path_query jsonb_path_query_tz',
  'text[]': 'regexp_matches',
  '?': 'explode json_populate_recordset jsonb_populate_recordset',
};

function typeOf(name: string): SqlType {
  if (name === '?') return OPAQUE;
  return name.endsWith('[]') ? arrayOf(typeNamed(name.slice(0, -2))) : typeNamed(name);
}

type Entry = readonly [name: string, traits: Unmodelled];

function entries(listing: Listing, kind: Unmodelled['kind'], nulls: NullBehaviour): Entry[] {
  return Object.entries(listing).flatMap(([type, names]) =>
    names.split(/\s+/).map((name): Entry => [name, { kind, returns: typeOf(type), nulls }]),
  );
}

/** `jsonb_each`, `json_array_elements_text` and their kin. */
function jsonTables(json: string): Entry[] {
  return [json, 'text'].flatMap((type) => {
    const suffix = type === 'text' ? '_text' : '';
    const value = { name: 'value', type: typeOf(type) };
    const traits = { kind: 'table', returns: value.type, nulls: 'maybe' } as const;
    const key = { name: 'key', type: typeOf('text') };
    return [
      [`${json}_array_elements${suffix}`, { ...traits, columns: [value] }],
      [`${json}_each${suffix}`, { ...traits, columns: [key, value] }],
    ] satisfies Entry[];
  });
}

const listAll = (): Entry[] => [
  ...entries(STRICT, 'scalar', 'strict'),
  ...entries(STRICT_OR_NULL, 'scalar', 'strict-or-null'),
  ...entries(NEVER_NULL, 'scalar', 'never'),
  ...entries(MAYBE_NULL, 'scalar', 'maybe'),
  ...entries(VOLATILE, 'volatile', 'never'),
  ...entries(AGGREGATES, 'aggregate', 'maybe'),
  ...entries(COUNTS, 'aggregate', 'never'),
  ...entries(TABLES, 'table', 'maybe'),
  ...['json', 'jsonb'].flatMap(jsonTables),
];

let byName: ReadonlyMap<string, Unmodelled> | undefined;

export function findUnmodelled(name: string): Unmodelled | undefined {
  byName ??= new Map(listAll());
  return byName.get(name);
}
