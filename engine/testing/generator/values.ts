/** Expressions of each kind, with the shapes that tempt a simplifier. */
import {
  column,
  deeper,
  given,
  inSubquery,
  literal,
  ofKind,
  pickForm,
  type Scope,
} from './scope.ts';
import type { Kind } from './kinds.ts';

/** `$kind` is a new expression, and `$same` is one column throughout. */
const FORMS: Record<Exclude<Kind, 'boolean'>, readonly string[]> = {
  int: [
    '($same + 1)',
    '($int + $int)',
    '($int - $int)',
    '($int * $int)',
    '($same * 0)',
    '(0 * $int)',
    '($int * 1)',
    '($int + 0)',
    '($same - $same)',
    '($int / 1)',
    '($int % 1)',
    '($int % 2)',
    '($int / 2)',
    '(- (- $int))',
    '(($same + 1) + 2)',
    'abs($int)',
    'length($text)',
    '($date - $date)',
    '($boolean)::int',
    '($numeric)::int',
    '($int)::bigint',
    'num_nulls($int, $text)',
    '($int[])[($int % 3)::int]',
    'cardinality($int[])',
    'array_length($int[], 1)',
    '($int / NULLIF($int, 0))',
    'CASE WHEN $same <> 0 THEN 6 / $same END',
    'CASE WHEN $same = 0 THEN 0 ELSE $int % $same END',
    'CASE WHEN $same < 100 THEN $same + 2147483000 END',
    'CASE WHEN $same = $same + 0 THEN 1 WHEN $same IS NOT NULL THEN 1 / ($same - $same) END',
    'COALESCE($same, CASE WHEN $same IS NULL THEN 0 END, 1 / ($same - $same))',
  ],
  numeric: [
    '($numeric + $int)',
    '($numeric * $numeric)',
    '($same * 0)',
    '($same - $same)',
    '($numeric * 1.0)',
    '($int)::numeric',
    'round($numeric)',
    '(- $numeric)',
  ],
  float8: [
    '($float8 + $int)',
    '($same * 0)',
    '($same - $same)',
    '($int)::float8',
    'abs($float8)',
    '($real * 2)',
  ],
  text: [
    '($text || $text)',
    "($same || '')",
    'upper($text)',
    'concat($text, $text)',
    "concat_ws('-', $text, $text)",
    'substr($text, 2)',
    "replace($text, 'a', $text)",
    '($boolean)::text',
    '($bpchar)::text',
    '($mood)::text',
    "($jsonb ->> 'k')",
    '(($jsonb)::json ->> 1)',
    'jsonb_typeof($jsonb)',
  ],
  date: ['($date + 1)', '($date - 0)', '($date)::timestamp::date', '($timestamptz)::date'],
  timestamptz: [
    "($timestamptz + INTERVAL '1 hour')",
    "date_trunc('day', $timestamptz)",
    '($date)::timestamptz',
    '($same)::text::timestamptz',
  ],
  time: ["($time + INTERVAL '14 hours')", '($timestamptz)::time', '($same)::time(0)'],
  uuid: ['($same)::text::uuid'],
  real: ['($real + $real)', '(- $real)', 'abs($real)', '($float8)::real'],
  bpchar: ['($text)::char(3)', '($bpchar)::char(1)'],
  bytea: ['($bytea || $bytea)', '($same)::text::bytea'],
  mood: ['($same)::text::mood'],
  jsonb: [
    '($same)::text::jsonb',
    '($same)::json::jsonb',
    "($jsonb -> 'k')",
    '($jsonb -> 1)',
    'to_jsonb($int)',
    "jsonb_build_object('k', $int)",
    'jsonb_build_array($int, $text)',
  ],
  'int[]': [
    '($same)::text::int[]',
    'ARRAY[($int % 4)::int, ($int % 4)::int]',
    '($int[] || $int[])',
    'array_remove($int[], NULL)',
  ],
};

/** These fail on some rows, unless a condition elsewhere happens to keep those away. */
const RISKS = ['(6 / $int)', '($int % $int)', '($int + 2147483645)', 'concat($text)::int'];

export function fill(form: string, kind: Kind, scope: Scope): string {
  const same = form.includes('$same') ? column(kind, scope) : '';
  return form.replace(/\$(\w+(?:\[\])?)/g, (_, name: string) =>
    name === 'same' ? same : scope.writer.value(name as Kind, scope),
  );
}

function risk(scope: Scope): string {
  scope.writer.mayFail = true;
  return fill(pickForm(RISKS, scope), 'int', scope);
}

function conditional(kind: Kind, scope: Scope): string {
  const { dice, writer } = scope;
  const value = (): string => writer.value(kind, scope);
  const values = (): string => dice.several(2, 3, 0.3, value).join(', ');
  const branches = (when: () => string): string => {
    const whens = dice.several(1, 3, 0.25, () => `WHEN ${when()} THEN ${value()}`);
    return [...whens, dice.maybe(0.6, () => `ELSE ${value()}`), 'END'].filter(Boolean).join(' ');
  };
  return dice.oneOf(
    [4, () => `COALESCE(${values()})`],
    [4, () => `CASE ${branches(() => writer.condition(scope))}`],
    [1, () => `CASE ${column('int', scope)} ${branches(() => literal('int', scope))}`],
    [1, () => `NULLIF(${value()}, ${value()})`],
    [given('GREATEST', scope), () => `${dice.pick(['GREATEST', 'LEAST'])}(${values()})`],
  );
}

export function writeValue(kind: Kind, scope: Scope): string {
  const { dice, writer, depth, queryDepth } = scope;
  const nests = depth > 0 ? 1 : 0;
  const inner = deeper(scope);
  // As text, 1.0 is not 1.00, though a rule may be tempted to put one for the other.
  const stored = ofKind(scope.terms, 'numeric').filter((term) => term.stored);
  const computed = (): string =>
    kind === 'boolean'
      ? writer.condition(inner)
      : fill(
          pickForm([...FORMS[kind], ...(writer.vocabulary.forms?.[kind] ?? [])], scope),
          kind,
          inner,
        );
  return dice.oneOf(
    [60, () => column(kind, scope)],
    [6, () => literal(kind, scope)],
    [nests * (kind === 'boolean' ? 150 : writer.vocabulary.forms ? 30 : 14), computed],
    [nests * 12, () => conditional(kind, inner)],
    [queryDepth > 0 ? nests * 9 : 0, () => `(${writer.scalarQuery(kind, inSubquery(scope))})`],
    [kind === 'int' ? nests * 1.5 : 0, () => risk(inner)],
    [kind === 'text' && stored.length > 0 ? 25 : 0, () => `${dice.pick(stored).sql}::text`],
  );
}
