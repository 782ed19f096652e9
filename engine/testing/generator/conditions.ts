/** Conditions: plain tests, logic, subqueries, and laws that hold only where there is no NULL. */
import {
  column,
  COMPARISONS,
  deeper,
  given,
  inSubquery,
  kindAtHand,
  literal,
  negation,
  pickForm,
  type Scope,
} from './scope.ts';
import { fill } from './values.ts';

const OPERATORS = ['=', '=', ...COMPARISONS, 'IS DISTINCT FROM', 'IS NOT DISTINCT FROM'];

/** P and Q are conditions, X and Y columns, K and L literals, and OP is any comparison. */
const TEMPTATIONS = [
  'P OR NOT P',
  'P AND NOT P',
  'P AND P',
  'P OR (P AND Q)',
  'P AND (P OR Q)',
  '(P AND Q) OR (P AND X OP K)',
  '(P AND Q) OR (NOT P AND Q)',
  'NOT NOT P',
  'P = TRUE',
  'P = FALSE',
  'P <> TRUE',
  'P = Q',
  'P OR NULL',
  'P AND NULL',
  'P OR TRUE',
  'P AND FALSE',
  'P AND 1 = 1',
  'CASE WHEN P THEN TRUE ELSE FALSE END',
  'CASE WHEN P THEN FALSE ELSE TRUE END',
  'CASE WHEN P THEN Q END',
  'CASE WHEN P THEN K ELSE L END OP K',
  'CASE WHEN X IS NULL THEN K ELSE X END OP L',
  'COALESCE(X, K) OP L',
  'COALESCE(X, Y) IS NULL',
  'NULLIF(X, K) IS NULL',
  'X OP X',
  'X OP NULL',
  'X OP K AND X OP L',
  'X OP K OR X OP L',
  'X = K AND X OP Y',
  'X = Y AND Y OP K',
  'X = K AND P',
  'X = K OR X = L',
  'X <> K AND X <> L',
  'X = Y OR (X IS NULL AND Y IS NULL)',
  'X OP K OR X IS NULL',
  'X OP K AND X IS NULL',
  'X OP K AND X IS NOT NULL',
  'X IS NULL OR X IS NOT NULL',
  'X IN (K, L) AND X IN (L, NULL)',
  'X IN (K, L) AND X NOT IN (K)',
  'X NOT IN (K, NULL) OR X NOT IN (L)',
];

/** Each is safe only while its first half is tested first. */
const GUARDED = [
  '($same <> 0 AND 6 / $same > $int)',
  '($same = 0 OR $int % $same = 0)',
  '($same < 2 AND $same + 2147483646 > 0)',
];

function temptation(scope: Scope): string {
  const { writer } = scope;
  const form = pickForm(TEMPTATIONS, scope);
  const kind = kindAtHand(scope);
  const chosen = new Map<string, string>();
  const choose = (letter: string): string => {
    if ('PQ'.includes(letter)) return writer.condition(scope);
    return 'XY'.includes(letter) ? column(kind, scope) : literal(kind, scope);
  };
  return form.replace(/\b(OP|[PQXYKL])\b/g, (letter) => {
    if (letter === 'OP') return pickForm(OPERATORS, scope);
    const text = chosen.get(letter) ?? choose(letter);
    chosen.set(letter, text);
    return text;
  });
}

function rowTest(scope: Scope): string {
  const { dice } = scope;
  const kinds = [kindAtHand(scope), kindAtHand(scope)];
  const row = (cell: typeof column): string =>
    `(${kinds.map((kind) => cell(kind, scope)).join(', ')})`;
  return dice.oneOf(
    [2, () => `${row(column)} ${pickForm(OPERATORS, scope)} ${row(dice.pick([literal, column]))}`],
    [1, () => `${row(column)} ${negation(scope)}IN (${row(literal)}, ${row(literal)})`],
    [given('ROW IS NULL', scope), () => `${row(column)} IS ${negation(scope)}NULL`],
  );
}

function plainTest(scope: Scope): string {
  const { dice, writer } = scope;
  const kind = kindAtHand(scope);
  const value = (): string => writer.value(kind, scope);
  const item = (): string => dice.pick([literal, literal, literal, column])(kind, scope);
  const pattern = (): string => dice.pick(["'a%'", "'%'", "'a'", "'_'", "'%b'", 'NULL']);
  return dice.oneOf(
    [30, () => `${value()} ${pickForm(OPERATORS, scope)} ${literal(kind, scope)}`],
    [14, () => `${value()} ${pickForm(OPERATORS, scope)} ${value()}`],
    [20, () => `${value()} IS ${negation(scope)}NULL`],
    [8, () => `${value()} ${negation(scope)}IN (${dice.several(1, 4, 0.4, item).join(', ')})`],
    [3, () => `${value()} ${negation(scope)}BETWEEN ${item()} AND ${item()}`],
    [3, () => `${column('text', scope)} ${negation(scope)}LIKE ${pattern()}`],
    [
      2,
      () =>
        `${column('int', scope)} ${pickForm(OPERATORS, scope)} ${writer.value('numeric', scope)}`,
    ],
    [3, () => column('boolean', scope)],
    [3, () => rowTest(scope)],
    [
      2 * given('ARRAY', scope),
      () =>
        `${column('int', scope)} ${dice.pick(['= ANY', '<> ALL', '< ALL'])} (${column('int[]', scope)})`,
    ],
  );
}

/** The shape that bucketing needs: a bare column on either side, and no correlation. */
function bareIn(scope: Scope): string {
  const { dice, named, terms, writer } = scope;
  const probe = dice.pick(terms.filter(({ name }) => name === 'a'))?.sql ?? column('int', scope);
  const table = dice.pick(named.filter(({ fields }) => fields.some(({ name }) => name === 'a')));
  const alias = writer.newName(table.name);
  return `${probe} ${negation(scope)}IN (SELECT ${alias}.a FROM ${table.name} ${alias})`;
}

function subqueryTest(scope: Scope): string {
  const { dice, writer } = scope;
  const inner = inSubquery(scope);
  const against = (width: number, operator: string): string => {
    const kinds = Array.from({ length: width }, () => kindAtHand(scope));
    const row = kinds.map((kind) => writer.value(kind, deeper(scope))).join(', ');
    return `${width > 1 ? `(${row})` : row} ${operator} (${writer.query(kinds, inner)})`;
  };
  const quantifier = (): string => `${dice.pick(COMPARISONS)} ${dice.pick(['ANY', 'ALL'])}`;
  const scalar = (): string => `(${writer.scalarQuery('int', inner)})`;
  return dice.oneOf(
    [3, () => bareIn(scope)],
    [5, () => against(1, `${negation(scope)}IN`)],
    [5, () => `${negation(scope)}EXISTS (${writer.query(['int'], inner)})`],
    [4 * given('ANY', scope), () => against(1, quantifier())],
    [4, () => `${scalar()} ${pickForm(OPERATORS, scope)} ${writer.value('int', deeper(scope))}`],
    [2, () => against(2, `${negation(scope)}IN`)],
    [0.5 * given('ROW ANY', scope), () => against(2, quantifier())],
  );
}

function guarded(scope: Scope): string {
  scope.writer.mayFail = true;
  return fill(scope.dice.pick(GUARDED), 'int', scope);
}

export function writeCondition(scope: Scope): string {
  const { dice, writer, depth, queryDepth } = scope;
  const nests = depth > 0 ? 1 : 0;
  const inner = deeper(scope);
  const part = (): string => writer.condition(inner);
  const truth = (): string => pickForm(['TRUE', 'FALSE', 'UNKNOWN', 'NULL'], scope);
  const sql = dice.oneOf(
    [40, () => plainTest(inner)],
    [queryDepth > 0 ? 24 : 0, () => subqueryTest(scope)],
    [nests * 8, () => `${part()} AND ${part()}`],
    [nests * 8, () => `${part()} OR ${part()}`],
    [nests * 6, () => `NOT ${part()}`],
    [nests * 4, () => `${part()} IS ${negation(scope)}${truth()}`],
    [nests * 2, () => `COALESCE(${part()}, ${literal('boolean', scope)})`],
    [nests * 12, () => temptation(inner)],
    [nests * 2, () => guarded(inner)],
  );
  return `(${sql})`;
}
