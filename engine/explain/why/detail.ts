/** What the parts of a truth tree share. */
import type { Expr } from '../../plan/expression.ts';
import { counted, numeral } from '../../base/wording.ts';
import type { Row, Scope } from '../trace/stage.ts';
import type { Inquiry } from './inquiry.ts';
import type { Line, NullSource, TableCell, TruthName } from './model.ts';
import { originsOf, rowName } from './wording.ts';

/** What stands beside and under an expression's line. */
export type Detail = Pick<Line, 'sources' | 'children' | 'note' | 'rest'>;

/** Explains the parts of whatever is being explained. */
export interface Explainer {
  readonly inquiry: Inquiry;
  line(expr: Expr, scope: Scope): Line;
  detail(expr: Expr, scope: Scope): Detail;
}

export const PLAIN: Detail = { sources: [], children: [] };

export function beganAt(source: NullSource): Detail {
  return { sources: [source], children: [] };
}

export function under(...children: Line[]): Detail {
  return { sources: [], children };
}

function isNull({ outcome }: Line): boolean {
  return outcome === 'UNKNOWN' || (typeof outcome === 'object' && outcome.sql === null);
}

/** The NULLs that made the line NULL or UNKNOWN. */
export function causesOf(line: Line): NullSource[] {
  if (!isNull(line)) return [];
  return line.sources.length > 0 ? [...line.sources] : line.children.flatMap(causesOf);
}

export function sourcesIn({ sources, children }: Detail): NullSource[] {
  return [...sources, ...children.flatMap(sourcesIn)];
}

/** One test among many: a part of an OR, an item of a list, a row of a subquery. */
export interface Candidate {
  readonly condition: Expr;
  readonly scope: Scope;
  /** The row that is tested, or with `isOuter` the row that the test is made for. */
  readonly row?: Row;
  readonly isOuter?: boolean;
}

export interface Tally extends Detail {
  /** What all the tests give together. */
  readonly outcome: TruthName;
  readonly count: number;
}

const MOST_SHOWN = 5;
const MOST_DECIDING = 2;
const MOST_TESTS = 2_000_000;

/** Where several tests read one NULL, its story is told under the first alone. */
function withoutRetelling(lines: readonly Line[]): Line[] {
  const stories = lines.map(({ sources, children }) => JSON.stringify([sources, children]));
  return lines.map((line, i) =>
    line.sources.length > 0 && stories.indexOf(stories[i]) < i ? { ...line, children: [] } : line,
  );
}

/** Whether a NULL of the line is a cell of this very row, and so names it already. */
function pointsInto({ sources }: Line, row: Row): boolean {
  const isOwn = (cell: TableCell): boolean =>
    originsOf(row).every(
      (origin) => origin.kind === 'row' && origin.table === cell.table && origin.row === cell.row,
    );
  return sources.some(({ cell }) => cell && isOwn(cell));
}

/** A line for each of a few tests. Of many, those that decide, and a count of the rest. */
export function tally(
  explainer: Explainer,
  candidates: Iterable<Candidate>,
  decisive: 'TRUE' | 'FALSE' = 'TRUE',
): Tally {
  const counts = { TRUE: 0, FALSE: 0, UNKNOWN: 0 };
  const first: Candidate[] = [];
  const examples: Record<TruthName, Candidate[]> = { TRUE: [], FALSE: [], UNKNOWN: [] };
  let count = 0;
  for (const candidate of candidates) {
    if (++count <= MOST_SHOWN) first.push(candidate);
    const truth = explainer.inquiry.test(candidate.condition, candidate.scope);
    if (truth && counts[truth]++ < MOST_DECIDING) examples[truth].push(candidate);
    if (count === MOST_TESTS) break;
  }
  const otherwise = decisive === 'TRUE' ? 'FALSE' : 'TRUE';
  const outcome = ([decisive, 'UNKNOWN'] as const).find((truth) => counts[truth] > 0) ?? otherwise;
  const shown = count <= MOST_SHOWN ? first : examples[outcome];
  const lines = shown.map(({ condition, scope, row, isOuter }): Line => {
    const line = explainer.line(condition, scope);
    if (!row || (!isOuter && pointsInto(line, row))) return line;
    return { ...line, note: line.note ?? `${isOuter ? 'for ' : ''}${rowName(row)}` };
  });
  const children = withoutRetelling(lines);
  if (count <= MOST_SHOWN) return { sources: [], children, outcome, count };
  counts[outcome] -= shown.length;
  const parts = Object.entries(counts)
    .filter(([, number]) => number > 0)
    .map(([truth, number]) => `${numeral(number)} ${truth}`);
  const more = `${count === MOST_TESTS ? 'at least ' : ''}${counted(count - shown.length, 'other')}`;
  return { sources: [], children, outcome, count, rest: `and ${more}: ${parts.join(', ')}` };
}
