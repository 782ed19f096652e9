/**
 * Congruence: one operator gives equal results for equal inputs. An input that is proved equal to
 * an earlier one is replaced by it, so that all that is built on the two is one formula.
 */
import { addTo } from '../../base/groups.ts';
import { INTEGER } from '../../types/index.ts';
import type { Encoding } from '../encoding.ts';
import { normalized, plain } from '../values/symbolic.ts';
import type { Row } from './row.ts';
import { provesSameBag } from './sameBag.ts';

/** With the forms as cells of their own, since what is above may read them. */
function withForms(rows: readonly Row[]): Row[] {
  return rows.map((row) => {
    const forms = [...row.cells].map(([column, cell]) => [{ ...column }, plain(INTEGER, normalized(cell).form)] as const);
    return { ...row, cells: new Map([...row.cells, ...forms]) };
  });
}

export class Twins {
  private readonly encoding: Encoding;
  private readonly known = new Map<string, (readonly Row[])[]>();

  constructor(encoding: Encoding) {
    this.encoding = encoding;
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
