/** Finds the parts of a query at which its runs in two dialects go different ways. */
import { SqlError, type Span } from '../../base/error.ts';
import { shortened } from '../../base/wording.ts';
import { keyOf } from '../../explain/warnings/queryText.ts';
import { sortKeysOf } from '../../export/sql/features.ts';
import { NullabilityAnalysis } from '../../facts/nullability.ts';
import { SOUND_RULES } from '../../facts/nullabilityRules.ts';
import { ref } from '../../plan/build.ts';
import type { Expr } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import { expressionsOf, nodesOf, partsOf } from '../../plan/traverse.ts';
import { syntaxChildren } from '../../sql/walk.ts';
import type { Parting } from './model.ts';
import { isWithin, placesOf, type Place, type Places } from './places.ts';
import type { DialectRun } from './run.ts';
import { isPlainValue, valuesIn, type Sighting } from './values.ts';

const LONGEST_VALUE = 40;

type Pair<Each> = readonly [Each, Each];
type Runs = Pair<DialectRun>;

function partingAt(
  { syntax, sql }: Place,
  kind: Parting['kind'],
  [first, second]: readonly string[],
): Parting {
  return { kind, sql, span: syntax.span, first, second };
}

function quoted(sql: string, span: Span): Pick<Parting, 'sql' | 'span'> {
  return { sql: sql.slice(span.start, span.end), span };
}

/** A dialect may read a column more often than it is written, so repeats do not count there. */
function summaryOf(sightings: readonly Sighting[], place: Place): string {
  const keys = sightings.map(({ key }) => key);
  return JSON.stringify((isPlainValue(place) ? [...new Set(keys)] : keys).sort());
}

/** Expressions that are given the same values in both runs, as often, and give different ones. */
function byValue(runs: Runs, places: Places): Parting[] {
  const [ours, theirs] = runs.map((run) => valuesIn(run, places));
  if (!ours || !theirs) return [];
  const differing = [...ours].flatMap(([key, first]) => {
    const second = theirs.get(key);
    const place = places.get(key)!;
    const differs = second && summaryOf(first, place) !== summaryOf(second, place);
    return differs ? [{ place, first, second }] : [];
  });
  return differing.flatMap(({ place, first, second }) => {
    const { syntax } = place;
    // Such as count(*), which only tells of rows that differed before.
    const readsNoValue = syntax.kind === 'call' && (syntax.args.length === 0 || syntax.star);
    const isConsequence =
      isPlainValue(place) ||
      readsNoValue ||
      syntaxChildren(syntax).some(({ kind }) => kind === 'star') ||
      first.length !== second.length ||
      differing.some((other) => isWithin(other.place.syntax.span, syntax.span));
    if (isConsequence) return [];
    const at = first.findIndex(({ key }, i) => key !== second[i].key);
    const gives = [first[at], second[at]].map(
      ({ shown }) => `gives ${shortened(shown, LONGEST_VALUE)}`,
    );
    return [partingAt(place, 'value', gives)];
  });
}

/** The values by which a node sorts its rows, or tells them apart. */
function comparedBy(node: PlanNode): readonly Expr[] {
  const sorted = sortKeysOf(node).map(({ expr }) => expr);
  if (node.kind === 'distinct') return node.keys.map((column) => ref(column));
  if (node.kind === 'setOperation' && !(node.all && node.operator === 'union')) {
    return node.columns.map((column) => ref(column));
  }
  if (node.kind === 'window') return [...node.partitionBy, ...sorted];
  if (node.kind !== 'aggregate') return sorted;
  const counted = node.calls.flatMap(({ distinct, args }) => (distinct ? args : []));
  return [...node.keys.map(({ expr }) => expr), ...counted, ...sorted];
}

/** The clauses of the query that sort or group, each as the node that it is in the two plans. */
function clausesOf([first, second]: Runs): (Pick<Parting, 'sql' | 'span'> & {
  nodes: Pair<PlanNode>;
})[] {
  const others = nodesOf(second.written.root);
  return nodesOf(first.written.root).flatMap((node) => {
    const { kind, span } = node;
    if (!span || span.end > first.sql.length || comparedBy(node).length === 0) return [];
    const other = others.find(
      (each) => each.kind === kind && each.span && keyOf(each.span) === keyOf(span),
    );
    return other ? [{ ...quoted(first.sql, span), nodes: [node, other] as const }] : [];
  });
}

const nullabilityOf = ({ written }: DialectRun): NullabilityAnalysis =>
  new NullabilityAnalysis(written.root, SOUND_RULES.conservative);

function byNullOrder(runs: Runs): Parting[] {
  const nullability = nullabilityOf(runs[0]);
  return clausesOf(runs).flatMap(({ nodes, ...written }) => {
    const [ours, theirs] = nodes.map(sortKeysOf);
    const key = ours.find(
      ({ expr, nullsFirst }, i) =>
        theirs.at(i)?.nullsFirst === !nullsFirst && nullability.at(nodes[0], expr).nullable,
    );
    if (!key) return [];
    const [first, second] = [key.nullsFirst, !key.nullsFirst].map(
      (isFirst) => `sorts NULL ${isFirst ? 'first' : 'last'}`,
    );
    return [{ kind: 'null order', ...written, first, second }];
  });
}

function byCollation(runs: Runs): Parting[] {
  return clausesOf(runs).flatMap(({ nodes, ...written }) => {
    const [first, second] = nodes.map((node) =>
      comparedBy(node).some(({ type }) => type.category === 'text' && !type.equalMeansIdentical)
        ? 'ignores case and accents'
        : 'minds case and accents',
    );
    return first === second ? [] : [{ kind: 'collation', ...written, first, second }];
  });
}

function nullableByPlace(run: DialectRun): Map<string, boolean> {
  const nullability = nullabilityOf(run);
  const found = new Map<string, boolean>();
  for (const node of nodesOf(run.written.root)) {
    for (const expr of expressionsOf(node).flatMap((each) => partsOf(each))) {
      const key = expr.span && keyOf(expr.span);
      if (key && !found.has(key)) found.set(key, nullability.at(node, expr).nullable);
    }
  }
  return found;
}

/** The innermost expressions that may be NULL in only one of the two. */
export function nullabilityPartings(runs: Runs): Parting[] {
  const places = placesOf(runs[0]);
  const [ours, theirs] = runs.map(nullableByPlace);
  const differing = [...ours].flatMap(([key, nullable]) => {
    const place = places.get(key);
    return place && theirs.get(key) === !nullable ? [{ place, nullable }] : [];
  });
  return differing
    .filter(({ place }) => !isPlainValue(place))
    .filter(
      ({ place }) =>
        !differing.some((other) => isWithin(other.place.syntax.span, place.syntax.span)),
    )
    .map(({ place, nullable }) =>
      partingAt(
        place,
        'nullability',
        [nullable, !nullable].map((may) => (may ? 'may be NULL' : 'is never NULL')),
      ),
    );
}

/** Why two runs that both ended have other rows. It may find nothing. */
export function rowPartings(runs: Runs): Parting[] {
  const found = [...byNullOrder(runs), ...byValue(runs, placesOf(runs[0]))];
  return found.length > 0 ? found : byCollation(runs);
}

export function failureOf(run: DialectRun | SqlError): SqlError | undefined {
  return run instanceof SqlError ? run : run.original.error;
}

/** Where just one of the two fails. */
export function failurePartings(sql: string, runs: Pair<DialectRun | SqlError>): Parting[] {
  const errors = runs.map(failureOf);
  const span = errors.find(Boolean)?.span;
  if (!span || span.end > sql.length || errors.every(Boolean)) return [];
  const [first, second] = errors.map((error) => (error ? 'fails' : 'runs'));
  return [{ kind: 'failure', ...quoted(sql, span), first, second }];
}
