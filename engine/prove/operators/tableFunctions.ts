/** generate_series, unnest and their kin. Up to a bound, only their first rows are written out. */
import { unlessFailing } from '../../base/error.ts';
import type { Series, TableCall } from '../../plan/node.ts';
import { INTEGER } from '../../types/index.ts';
import { isWholeNumber } from '../../types/integer.ts';
import type { Encoding, Scope } from '../encoding.ts';
import { madeRow } from '../rows/madeRows.ts';
import { atPlace } from '../rows/order.ts';
import { paired, rowWith, type Row } from '../rows/row.ts';
import { add, atMost, less, multiply } from '../smt/arithmetic.ts';
import { and, ite, not } from '../smt/logic.ts';
import { exactly, NO, numberFor, variable, YES, ZERO, type Term } from '../smt/term.ts';
import { requireRepeatable } from '../values/approximate.ts';
import { isConstant } from '../values/constants.ts';
import { plain, type Symbolic } from '../values/symbolic.ts';

/** Of those that depend on the data, and of those that are sure to be there. */
const UNROLLED_ROWS = 4;
const MOST_CERTAIN_ROWS = 100;

function unrolled(
  encoding: Encoding,
  node: Series | TableCall,
  what: string,
  make: (index: Term) => Row,
): Row[] {
  const rowAt = (index: Term): Row => atPlace(make(index), index);
  if (encoding.bound === undefined) return [rowAt(variable('Int'))];
  const rows: Row[] = [];
  for (let row = rowAt(ZERO); row.present !== NO; row = rowAt(exactly(rows.length))) {
    if (rows.length >= (row.present === YES ? MOST_CERTAIN_ROWS : UNROLLED_ROWS)) {
      encoding.overruns.push({ when: row.present, what, span: node.span });
      break;
    }
    rows.push(row);
  }
  return rows;
}

function uninterpretedRows(
  encoding: Encoding,
  node: Series | TableCall,
  name: string,
  args: readonly Symbolic[],
): Row[] {
  const columns = node.kind === 'series' ? [node.column] : node.columns;
  const opaque = node.kind === 'series' ? undefined : node.fn.opaque;
  // An unknown function's columns go by their names.
  const shape = columns.map((column) => [numberFor(column.type), opaque && column.name]);
  const meaning = `rows of ${JSON.stringify([name, shape, opaque?.fieldNames])}`;
  return unrolled(encoding, node, name, (index) => madeRow(meaning, args, columns, index));
}

export function encodeSeries(encoding: Encoding, node: Series, outer: Scope): Row[] {
  const { column } = node;
  const args = [node.start, node.stop, node.step].map((expr) => encoding.value(expr, outer));
  if (!isWholeNumber(column.type)) {
    return uninterpretedRows(encoding, node, 'generate_series', args);
  }
  const [start, stop, step] = args.map(({ value }) => value);
  const rowAt = (index: Term): Row => {
    const value = add(start, multiply(index, step));
    const isReached = ite(less(step, ZERO), atMost(stop, value), atMost(value, stop));
    const present = and(...args.map(({ isNull }) => not(isNull)), atMost(ZERO, index), isReached);
    const identity = [{ kind: 'series', cell: plain(INTEGER, index) }];
    return {
      ...rowWith(paired([column], [plain(column.type, value)]), present),
      variables: index.free,
      identity,
    };
  };
  return unrolled(encoding, node, 'generate_series', rowAt);
}

export function encodeTableCall(encoding: Encoding, node: TableCall, outer: Scope): Row[] {
  const { fn, columns, span } = node;
  const { constants } = encoding;
  requireRepeatable(fn.name, fn.opaque, span);
  const args = node.args.map((arg) => encoding.value(arg, outer));
  const values = args.map((arg) => (isConstant(arg) ? constants.decode(arg) : undefined));
  const known =
    values.every((value) => value !== undefined) && unlessFailing(() => fn.rows(...values));
  if (!known) return uninterpretedRows(encoding, node, fn.name, args);
  return known.map((row, place) => {
    const cells = columns.map(({ type }, i) => constants.encode(row[i], type));
    return atPlace(rowWith(paired(columns, cells)), exactly(place));
  });
}
