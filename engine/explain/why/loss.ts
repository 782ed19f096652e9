/** Sums up the rows that a query loses to UNKNOWN, and the NULLs behind that. */
import { conjunctsOf } from '../../plan/build.ts';
import type { Expr } from '../../plan/expression.ts';
import { say, type Phrase } from '../../plan/phrase.ts';
import { nodesOf, operandsOf, subqueriesIn } from '../../plan/traverse.ts';
import type { Span } from '../../base/error.ts';
import { counted, numeral, plainText } from '../../base/wording.ts';
import type { Lost } from '../trace/follow.ts';
import { outerOf } from '../trace/rows.ts';
import type { Scope } from '../trace/stage.ts';
import { keyOf } from '../warnings/queryText.ts';
import { droppedBy } from './decisions.ts';
import { causesOf } from './detail.ts';
import type { Inquiry } from './inquiry.ts';
import { droppedAsUnknown, linksOf } from './lostRows.ts';
import type { Loss, NullSource, UnknownPart } from './model.ts';

const MOST_EFFORT = 200_000;

/** The UNKNOWN tests that make a condition UNKNOWN. */
function unknownTests(inquiry: Inquiry, expr: Expr, scope: Scope): Expr[] {
  if (inquiry.test(expr, scope) !== 'UNKNOWN') return [];
  if (expr.kind !== 'and' && expr.kind !== 'or' && expr.kind !== 'not') return [expr];
  return operandsOf(expr).flatMap((operand) => unknownTests(inquiry, operand, scope));
}

function unknownPartsOf(inquiry: Inquiry, { at: { node }, row }: Lost): UnknownPart[] {
  let tests: readonly Expr[] = node.kind === 'join' ? conjunctsOf(node.on) : [];
  if (node.kind === 'filter') tests = unknownTests(inquiry, node.condition, [row, ...outerOf(row)]);
  return tests.flatMap((test) => {
    const span = test.span ?? (node.kind === 'filter' ? node.span : undefined);
    return span ? [{ span, hasSubquery: subqueriesIn(test).length > 0 }] : [];
  });
}

/** A key is left out: if it let UNKNOWN through, a row would pair with every other. */
function conditionsOf({ at: { node } }: Lost): Span[] {
  if (node.kind !== 'filter' || !node.span) return [];
  // All of a view's nodes have the span of its name.
  if (nodesOf(node.input).some(({ span }) => span?.start === node.span?.start)) return [];
  const links = linksOf(node);
  if (links.length === 0) return [node.span];
  return conjunctsOf(node.condition).flatMap((conjunct) =>
    links.includes(conjunct) ? [] : (conjunct.span ?? []),
  );
}

/** For each row that there was time to trace. */
function causesByRow(inquiry: Inquiry, examples: readonly Lost[]): NullSource[][] {
  const causes: NullSource[][] = [];
  const lastEffort = inquiry.effort + MOST_EFFORT;
  for (const lost of examples) {
    if (inquiry.effort >= lastEffort) break;
    causes.push(droppedBy(inquiry, lost).lines.flatMap(causesOf));
  }
  return causes;
}

function reasonOf(byRow: readonly NullSource[][], count: number): Phrase {
  // Every row's first cause comes before any row's second.
  const sources = [...byRow.flatMap((own) => own.slice(0, 1)), ...byRow.flat()];
  const causes = new Map(sources.map(({ cause }) => [plainText(cause), cause]));
  const isAll = byRow.length === count && causes.size <= 2;
  const [first, second] = causes.values();
  const also = second ? say`, or because ${second}` : [];
  return first ? say`, ${isAll ? '' : 'for example '}because ${first}${also}` : [];
}

export function lossOf(written: Inquiry): Loss | undefined {
  if (written.trace.error) return undefined;
  const { inquiry, count, examples } = droppedAsUnknown(written);
  if (count === 0) return undefined;
  const byRow = causesByRow(inquiry, examples);
  const rows = counted(inquiry.trace.root.count, 'row');
  const conditions = examples.map(conditionsOf);
  return {
    count,
    headline: say`${rows}. ${numeral(count)} ${count === 1 ? 'was' : 'were'} dropped as UNKNOWN${reasonOf(byRow, count)}.`,
    traced: byRow.map((causes, i) => ({
      parts: unknownPartsOf(inquiry, examples[i]),
      isPadded: causes.some(({ kind }) => kind === 'padding'),
    })),
    conditions: [...new Map(conditions.flat().map((span) => [keyOf(span), span])).values()],
    canKeepAll: conditions.every((own) => own.length > 0),
  };
}
