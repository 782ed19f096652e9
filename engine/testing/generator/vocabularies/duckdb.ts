/** DuckDB takes nearly all of PostgreSQL's SQL, but its `/` never gives a whole number. */
import type { Vocabulary } from '../vocabulary.ts';

const LACKS = `WITH.TIES generate_series unnest ARRAY SEMI ALTER REFERENCES num_n ROW.ANY
  nested.work.table subquery.in.ON`;

export const DUCKDB_VOCABULARY: Vocabulary = {
  dialect: 'duckdb',
  lacks: new RegExp(LACKS.split(/\s+/).join('|')),
  forms: {
    int: [
      '($int // $int)',
      '($int % $int)',
      '($float8)::int',
      'TRY_CAST($text AS int)',
      'ifnull($int, $int)',
      'if($int, $int, $int)',
      'strpos($text, $text)',
      "date_diff('day', $date, $date)",
      'day($date)',
    ],
    float8: ['($int ÷ 2)', '($numeric ÷ 4)', 'round($float8)'],
    text: [
      '($int || $text)',
      '($float8 + 0)::text',
      'substr($text, $int % 4, $int % 4)',
      'left($text, $int % 4)',
      'trim($text, $text)',
    ],
    date: ["date_trunc('month', $date)", 'last_day($date)'],
  },
  aggregates: {
    int: ['count_if($boolean)', 'bit_or($int)'],
    float8: ['median($int)'],
  },
  respell: (sql) => sql.replaceAll(' / ', ' // ').replaceAll('÷', '/'),
};
