/** Whether asking PostgreSQL could give rows that we cannot. */
import { succeeds, unlessFailing } from '../../base/error.ts';
import type { Schema } from '../../catalog/schema.ts';
import { requireKnownRows } from '../../export/sql/unknowns.ts';
import { wordSet } from '../../sql/keywords.ts';
import { tokenize } from '../../sql/lexer.ts';
import { parseQuery } from '../../sql/parse.ts';
import { syntaxParts, type SyntaxNode } from '../../sql/walk.ts';
import type { Setup } from '../../statements/setup.ts';

/** Functions that warehouses, MySQL or SQLite have, and PostgreSQL does not. */
const FOREIGN_FUNCTIONS = wordSet(`add_months approx_count_distinct approx_distinct
  approx_percentile approx_quantiles approx_top_count arg_max arg_min array_concat_agg
  array_construct array_contains array_size array_union_agg array_unique_agg collect_list
  collect_set convert_timezone count_if countif date_diff date_format date_sub dateadd datediff
  datetime_add datetime_diff datetime_trunc explode farm_fingerprint flatten format_date
  format_timestamp from_unixtime generate_array generate_date_array generate_uuid get_path
  group_concat hash if ifnull iff json_extract json_extract_scalar last_day listagg max_by median
  min_by newid nvl nvl2 object_agg object_construct parse_date parse_json printf rand
  regexp_contains regexp_extract safe_divide split strftime strptime struct timestamp_add
  timestamp_diff timestamp_trunc timestampadd timestampdiff to_varchar try_to_date try_to_number
  typeof unix_timestamp uuid uuid_string zeroifnull`);

const FOREIGN_TOKENS = wordSet('pivot unpivot struct {');

function isForeign(part: SyntaxNode, sql: string, schema: Schema): boolean {
  if (part.kind === 'call') {
    return FOREIGN_FUNCTIONS.has(part.name.text) && !schema.findRoutine?.(part.name.text);
  }
  // PostgreSQL takes a field only of a value in parentheses.
  if (part.kind === 'opaque' && part.field !== undefined) {
    return !/\)\s*\./.test(sql.slice(part.operands[0].span.end - 1, part.span.end));
  }
  if (part.kind === 'select') return part.qualify !== undefined;
  if (part.kind === 'star') return part.except.length > 0;
  return part.kind === 'cast' && part.orNull === true;
}

/** False for a change, unknown rows, a dbt macro or another engine's syntax. True is no promise. */
export function postgresMayRun(sql: string, setup: Setup): boolean {
  const { grammar } = setup.schema.dialect;
  const query = unlessFailing(() => parseQuery(sql, [], grammar));
  if (!query || !succeeds(() => requireKnownRows(query, setup))) return false;
  const parts = syntaxParts(query);
  const hasForeignToken = [...tokenize(sql, grammar)].some(
    ({ kind, text, key }) =>
      kind === 'macro' ||
      (kind === 'parameter' && text.startsWith('@@')) ||
      FOREIGN_TOKENS.has(key),
  );
  return !hasForeignToken && !parts.some((part) => isForeign(part, sql, setup.schema));
}
