/** Sending rows to the partitions that they belong in. */
import { SqlError } from '../base/error.ts';
import { boundOf } from '../catalog/bounds.ts';
import { positionsIn } from '../catalog/family.ts';
import { pickRows, rowsWhere, type Table } from '../catalog/table.ts';
import { bindOverRows } from './evaluate.ts';
import type { NewRows } from './newRows.ts';
import type { Session } from './session.ts';

/** Each partition that gets any of the rows, with those rows in its own shape. */
export function routeRows(
  session: Session,
  table: Table,
  { rows, locate }: NewRows,
): { partition: Table; added: NewRows }[] {
  const placed = new Set<number>();
  const routes = table.definition.children.flatMap((partition) => {
    if (placed.size === rows.rowCount) return [];
    const where = boundOf(partition);
    if (!where) throw new SqlError('unsupported', 'Filling hash partitions is not supported.');
    const fitting = bindOverRows(session, table, { where }, [], where.span).run(0, rows);
    const kept = fitting.map(([row]) => Number(row)).filter((row) => !placed.has(row));
    if (kept.length === 0) return [];
    for (const row of kept) placed.add(row);
    const { columns } = pickRows(rows, kept);
    const sources = positionsIn(table, partition);
    sources.forEach((source, position) => {
      const { unknown } = table.definition.columns[source];
      if (unknown) partition.setColumn(position, { unknown });
    });
    const added: NewRows = {
      rows: { rowCount: kept.length, columns: sources.map((source) => columns[source]) },
      locate: (row, at) => locate(kept[row], at === undefined ? at : sources[at]),
    };
    return { partition, added };
  });
  const homeless = rowsWhere(rows, (row) => !placed.has(row)).at(0);
  if (homeless === undefined) return routes;
  const message = `No partition of "${table.name}" takes this row.`;
  throw new SqlError('runtime', message, locate(homeless));
}
