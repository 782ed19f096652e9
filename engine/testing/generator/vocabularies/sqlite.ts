/** SQLite takes any value anywhere, so its own forms mix the kinds on purpose. */
import { withoutColonCasts, type Vocabulary } from '../vocabulary.ts';

const LACKS = `LATERAL ANY ROLLUP DISTINCT.ON WITH.TIES generate_series unnest ARRAY SEMI QUALIFY
  (INTERSECT|EXCEPT).ALL LIMIT.NULL ^OFFSET UNKNOWN ROW.IS.NULL GROUP.BY.\\(\\) ALTER GREATEST LEAST
  num_n bool_and bool_or var_samp column.list parenthesized.query nested.work.table \\$date.[-+] ::timestamp`;

export const SQLITE_VOCABULARY: Vocabulary = {
  dialect: 'sqlite',
  lacks: new RegExp(LACKS.split(/\s+/).join('|')),
  forms: {
    int: [
      '($int / $int)',
      '($int % $int)',
      '($boolean + $boolean)',
      '($text)::int',
      '($float8)::int',
      'max($int, $int)',
      'min($int, $int, $int)',
      'iif($int, $int, $int)',
      'ifnull($int, $int)',
      'instr($text, $text)',
      'unicode($text)',
      'sign($numeric)',
      '($int & $int)',
      '($int << 2)',
      '($int = $text)',
      '($text < $numeric)',
      '($text IN ($int, $float8))',
      '($int IN ($text, 2))',
      '($numeric IS $text)',
      '(+$same = $text)',
      '($int BETWEEN $text AND $int)',
      '($text AND $float8)',
      "($text GLOB '[a-b]*')",
      '($text LIKE $text)',
      '($text = $text COLLATE NOCASE)',
      "strftime('%d', $date)::int",
    ],
    numeric: [
      '($text + $int)',
      '($numeric / $int)',
      '($float8 % 2)',
      '($text)::numeric',
      'coalesce($int, $float8)',
      'abs($numeric)',
      'ceil($numeric)',
    ],
    float8: [
      '($float8 / $int)',
      'round($float8, 1)',
      '($text)::float8',
      '(julianday($date) - 2460369)',
    ],
    text: [
      '($int || $text)',
      'substr($text, $int, $int)',
      'substr($text, $int)',
      'trim($text, $text)',
      'lower($text)',
      'typeof($text + 1)',
      'quote($text)',
      'hex($text)',
      "printf('%d-%s', $int, $text)",
    ],
    date: ["date($date, '+1 day')", "date($date, 'start of month', $int || ' months')"],
  },
  fromInt: { date: "date('2024-02-28', ($ % 3) || ' days')" },
  aggregates: {
    int: ['sum($boolean)'],
    numeric: ['sum($text)'],
    float8: ['total($int)', 'total($numeric)'],
    boolean: ['max($boolean)', 'min($boolean)'],
  },
  respell: (sql) =>
    withoutColonCasts(sql.replaceAll("DATE '", "'"), (operand, type) =>
      type === 'date' ? `date(${operand})` : `CAST(${operand} AS ${type})`,
    ),
};
