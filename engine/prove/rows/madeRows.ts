/** Rows that are no table's, of which nothing is known but what they are a function of. */
import { INTEGER } from '../../types/index.ts';
import type { Column } from '../../plan/expression.ts';
import { variable, type Term } from '../smt/term.ts';
import { functionOf } from '../values/approximate.ts';
import { madeOf, normalized, plain, type Symbolic } from '../values/symbolic.ts';
import { paired, rowWith, type Row } from './row.ts';

/** The row at an index of the relation that has this meaning. */
export function madeRow(
  meaning: string,
  args: readonly Symbolic[],
  columns: readonly Column[],
  index: Term = variable('Int'),
): Row {
  const place = plain(INTEGER, index);
  const inputs = [...args.map(normalized), place];
  const cells = columns.map(({ type }, i) =>
    madeOf(type, functionOf(`column ${i} of ${meaning}`, inputs)),
  );
  const present = functionOf(meaning, inputs)('is present', 'Bool');
  return {
    ...rowWith(paired(columns, cells), present),
    variables: index.free,
    identity: [{ kind: meaning, cell: place }],
  };
}
