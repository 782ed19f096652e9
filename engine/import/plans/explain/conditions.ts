/** What a join's condition does with NULL, as far as its text shows. */
import { detailOf, nodesOf, type Engine, type ImportedNode, type Property } from '../model.ts';
import { splitOutside, withoutParentheses, withoutStrings } from '../text/brackets.ts';

export type ConjunctKind =
  /** Two NULLs are equal. */
  | 'nullSafe'
  /** A comparison that is UNKNOWN counts as a match. */
  | 'unknownMatches'
  /** It looks at NULL in some other way. */
  | 'testsNull'
  | 'plain';

const CONJUNCTIONS = [' AND ', ' and ', ' && '];
const DISJUNCTIONS = [' OR ', ' or ', ' || '];
const NULL_SAFE_EQUALS = [' IS NOT DISTINCT FROM ', ' <=> '];
const IS_PREDICATE = /[=<>(]|\b(?:IS|LIKE|IN)\b/i;
const NOT_A_CONDITION = /^(?:join.type|projection|(?:Left|Right) keys)$/i;
const LOOKS_AT_NULL =
  /\bIS (?:NULL|UNKNOWN|NOT (?:FALSE|TRUE)|(?:NOT )?DISTINCT)\b|<=>|\bCASE\b|\b(?:isnull|coalesce|ifnull|nvl2?|if)\(/i;

/** Empty where the plan shows no condition. */
export function conjunctKindsOf(join: ImportedNode, engine: Engine): Set<ConjunctKind> {
  const conjuncts = [...ownConjuncts(join, engine), ...conjunctsInLoop(join), ...keyPairs(join)];
  // MySQL looks a `<=>` up in an index, and prints the lookup with `=`.
  const nullSafe = new Set(conjuncts.filter(isNullSafe).map(operandsOf));
  const isLookupOfOne = (conjunct: string): boolean =>
    engine === 'mysql' && !isNullSafe(conjunct) && nullSafe.has(operandsOf(conjunct));
  return new Set(conjuncts.filter((conjunct) => !isLookupOfOne(conjunct)).map(kindOf));
}

function ownConjuncts({ details }: ImportedNode, engine: Engine): string[] {
  // PostgreSQL applies a join's `Filter` to its output, after the matching.
  const decidesMatch = (key: string): boolean =>
    !NOT_A_CONDITION.test(key) && !(engine === 'postgres' && key === 'Filter');
  const conditions = details.filter(({ key }) => decidesMatch(key)).map(({ value }) => value);
  // Spark quotes no strings. Its quote marks a name that is not resolved yet.
  return conditions.flatMap((text) =>
    conjunctsOf(engine === 'spark' ? text.replaceAll("'", '') : text),
  );
}

/** A nested loop may leave its condition to the inner input, which then names an outer table. */
function conjunctsInLoop(join: ImportedNode): string[] {
  const [outer, inner] = inputsOf(join);
  if (!inner || !/^Nested loop/i.test(join.name)) return [];
  const tables = new Set(nodesOf(outer).map(aliasOf));
  const namesOuter = (conjunct: string): boolean =>
    [...conjunct.matchAll(/([\p{L}\d_$]+)\./gu)].some(([, table]) => tables.has(table));
  const conjuncts = detailsFrom(inner).flatMap(({ value }) => conjunctsOf(value));
  return conjuncts.filter(namesOuter);
}

/** The children but for subqueries, whose conditions are their own. */
function inputsOf({ children }: ImportedNode): ImportedNode[] {
  return children.filter(({ label }) => label === undefined);
}

function detailsFrom(node: ImportedNode): Property[] {
  return [...node.details, ...inputsOf(node).flatMap(detailsFrom)];
}

function aliasOf({ subject = '' }: ImportedNode): string | undefined {
  const [, table, alias] = /\bon (?:\S+\.)?(\S+)(?: (?!using )(\S+))?/.exec(subject) ?? [];
  return alias ?? table;
}

/** Spark lists each side's keys, and writes `a <=> b` as the two keys `coalesce(a, 0), isnull(a)`. */
function keyPairs(join: ImportedNode): string[] {
  const [left, right] = ['Left keys', 'Right keys'].map((side) => {
    const list = detailOf(join, side)?.slice(1, -1);
    return list ? splitOutside(list, ', ') : [];
  });
  const isTestOfPrevious = (index: number): boolean =>
    [left, right].every((keys) => {
      const operand = /^isnull\((.*)\)$/.exec(keys[index] ?? '')?.[1];
      return (
        operand !== undefined && index > 0 && keys[index - 1].includes(`coalesce(${operand}, `)
      );
    });
  return left.flatMap((key, index) => {
    if (isTestOfPrevious(index)) return [];
    return `${key} ${isTestOfPrevious(index + 1) ? '<=>' : '='} ${right[index]}`;
  });
}

function conjunctsOf(condition: string): string[] {
  const conjuncts: string[] = [];
  const pending = [withoutStrings(condition)];
  while (pending.length > 0) {
    const text = withoutParentheses(pending.pop()!);
    const parts =
      splitAtAny(text, DISJUNCTIONS).length > 1 ? [text] : splitAtAny(text, CONJUNCTIONS);
    if (parts.length > 1) pending.push(...parts);
    else if (IS_PREDICATE.test(text)) conjuncts.push(text);
  }
  return conjuncts;
}

function splitAtAny(text: string, separators: readonly string[]): string[] {
  return separators.reduce(
    (parts, each) => parts.flatMap((part) => splitOutside(part, each)),
    [text],
  );
}

function kindOf(conjunct: string): ConjunctKind {
  if (isNullSafe(conjunct)) return 'nullSafe';
  const terms = splitAtAny(conjunct, DISJUNCTIONS);
  const hasOwnTest = terms.some((term) => terms.includes(`isnull(${term})`));
  if (terms.length === 2 && hasOwnTest) return 'unknownMatches';
  return LOOKS_AT_NULL.test(conjunct) ? 'testsNull' : 'plain';
}

function isNullSafe(conjunct: string): boolean {
  if (splitAtAny(conjunct, DISJUNCTIONS).length > 1) return false;
  const negated = /^NOT\b ?(.*)$/is.exec(conjunct)?.[1];
  if (negated === undefined) return splitAtAny(conjunct, NULL_SAFE_EQUALS).length === 2;
  return splitOutside(withoutParentheses(negated), ' IS DISTINCT FROM ').length === 2;
}

function operandsOf(comparison: string): string {
  const operands = splitAtAny(comparison.replace(/\w+\./g, ''), [' <=> ', ' = ', '=']);
  return operands.toSorted().join();
}
