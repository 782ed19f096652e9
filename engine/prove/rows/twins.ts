/**
 * Congruence: one operator gives equal results for equal inputs. An input that is proved equal to
 * an earlier one is replaced by it, so that all that is built on the two is one formula.
 */
import { addTo } from '../../base/groups.ts';
import { outerColumnsOf } from '../../plan/columns.ts';
import type { Column } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import { INTEGER } from '../../types/index.ts';
import type { Encoding } from '../encoding.ts';
import { numberFor } from '../smt/term.ts';
import { normalized, plain } from '../values/symbolic.ts';
import { again, cellsOf, isGeneric, paired, type Row } from './row.ts';
import { provesSameBag } from './sameBag.ts';

/** With the forms as cells of their own, since what is above may read them. */
export function withForms(rows: readonly Row[]): Row[] {
  return rows.map((row) => {
    const forms = [...row.cells].map(
      ([column, cell]) => [{ ...column }, plain(INTEGER, normalized(cell).form)] as const,
    );
    return { ...row, cells: new Map([...row.cells, ...forms]) };
  });
}

/** Up to a bound, so few rows are quicker to work on again than to compare with earlier ones. */
const FEW_ROWS = 4;

export class Twins {
  private readonly encoding: Encoding;
  private readonly known = new Map<string, (readonly Row[])[]>();

  constructor(encoding: Encoding) {
    this.encoding = encoding;
  }

  /** The node's input rows with these columns, or an earlier such node's that are equal. */
  inputOf(node: PlanNode, rows: readonly Row[], columns: readonly Column[]): readonly Row[] {
    const isPlain =
      outerColumnsOf(node).length === 0 && rows.every(({ order }) => order.length === 0);
    if (!isPlain || (rows.length <= FEW_ROWS && !rows.some(isGeneric))) return rows;
    const use = `${node.kind} ${columns.map(({ type }) => numberFor(type)).join()}`;
    const own = rows.map((row) => ({ ...row, cells: paired(columns, cellsOf(row, columns)) }));
    return again(this.firstLike(use, own)).map((row) => ({
      ...row,
      cells: paired(columns, [...row.cells.values()]),
    }));
  }

  /** Among the relations met under this `use`, whose cells must be of like types in a like order. */
  firstLike(use: string, rows: readonly Row[]): readonly Row[] {
    const twin = this.known
      .get(use)
      ?.find((earlier) => provesSameBag(this.encoding, withForms(earlier), withForms(rows)));
    if (!twin) addTo(this.known, use, rows);
    return twin ?? rows;
  }
}
