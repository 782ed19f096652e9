/** MySQL has other casts, and no operators for joining text, dividing whole numbers or adding days. */
import { withoutColonCasts, type Vocabulary } from '../vocabulary.ts';

/** MySQL 9.6 has INTERSECT, but gives wrong rows where only one of its sides may be NULL. */
const LACKS = `INTERSECT FULL VALUES FILTER NULLS GROUPS EXCLUDE DISTINCT.ON WITH.TIES generate_series unnest ARRAY
  SEMI QUALIFY LIMIT.NULL ^OFFSET ROW.IS.NULL ROW.ANY GROUP.BY.\\(\\) ALTER REFERENCES ROLLUP num_n
  bool_and bool_or string_agg nested.work.table \\$date.[-+].[\\d$] \\|\\|`;

const CAST_TYPES: Readonly<Partial<Record<string, string>>> = {
  int: 'signed',
  bigint: 'signed',
  boolean: 'signed',
  numeric: 'decimal(20, 2)',
  float8: 'double',
  text: 'char',
  timestamp: 'datetime',
};

function respell(sql: string): string {
  const cast = (operand: string, type: string): string =>
    `CAST(${operand} AS ${CAST_TYPES[type] ?? type})`;
  return withoutColonCasts(sql, cast)
    .replaceAll(/\b([nx]) (numeric(?!\()|float8)/g, (_, name: string, type: string) =>
      [name, CAST_TYPES[type]].join(' '),
    )
    .replaceAll(' / ', ' DIV ')
    .replaceAll('÷', '/')
    .replaceAll(' IS NOT DISTINCT FROM ', ' <=> ')
    .replaceAll(' IS DISTINCT FROM ', ' <=> ');
}

export const MYSQL_VOCABULARY: Vocabulary = {
  dialect: 'mysql',
  lacks: new RegExp(LACKS.split(/\s+/).join('|')),
  forms: {
    int: [
      '($int / $int)',
      '($int % $int)',
      '($boolean + $boolean)',
      '($text)::int',
      '($float8)::int',
      'if($int, $int, $int)',
      'ifnull($int, $int)',
      'instr($text, $text)',
      'strcmp($text, $text)',
      'find_in_set($text, $text)',
      'sign($numeric)',
      '($int = $text)',
      '($text < $numeric)',
      '($int XOR $text)',
      '($text AND $float8)',
      '($text LIKE $text)',
      'datediff($date, $date)',
      'timestampdiff(MONTH, $date, $date)',
      'weekday($date)',
    ],
    numeric: ['($int ÷ $int)', '($numeric % $int)', 'truncate($numeric, 1)', 'ceil($numeric)'],
    float8: ['($text + $int)', '($float8 ÷ $int)', 'round($float8, 1)', 'sqrt($int)'],
    text: [
      'concat($int, $text)',
      'substring($text, $int, $int)',
      'left($text, $int)',
      'lpad($text, $int % 4, $text)',
      'trim($text FROM $text)',
      'lower($text)',
      "date_format($date, '%b %e')",
    ],
    date: ['date_add($date, INTERVAL $int % 40 DAY)', 'adddate($date, 1)', 'last_day($date)'],
  },
  fromInt: { date: "adddate(DATE '2024-02-28', $ % 3)", text: 'concat($ % 3)' },
  aggregates: {
    int: ['sum($boolean)'],
    numeric: ['avg($int)'],
    float8: ['sum($text)'],
    boolean: ['max($boolean)', 'min($boolean)'],
  },
  respell,
};
