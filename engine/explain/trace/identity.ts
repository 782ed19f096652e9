/** Tells recorded rows apart, within one trace and between two of the same query. */
import type { Column } from '../../plan/expression.ts';
import { formatValue } from '../../types/format.ts';
import { foundRowOf, outerOf, positionOf, sourcesOf, valueOf } from './rows.ts';
import type { Row } from './stage.ts';

/** The same for two rows that show the same in these columns. */
export function textOf(row: Row, columns: readonly Column[]): string {
  return JSON.stringify(columns.map((column) => formatValue(valueOf(row, column), column.type)));
}

/** The same for a row each time that it is read, as those of a CTE may be. */
export function identityOf(row: Row): string {
  const { node, inputs } = row.stage;
  if (node.kind === 'scan') return `${node.table.name} ${positionOf(row)}`;
  const found = foundRowOf(row);
  if (found) return identityOf(found);
  if (inputs.length > 0 && node.kind !== 'aggregate' && node.kind !== 'recursive') {
    return sourcesOf(row).map(identityOf).join();
  }
  // A group keeps its keys, but not its place, when other rows come to it.
  const keys = node.kind === 'aggregate' && !node.sets && node.keys.map(({ column }) => column);
  const place = keys ? textOf(row, keys) : positionOf(row);
  return `${node.kind} ${node.span?.start} ${place} for (${outerOf(row).map(identityOf).join()})`;
}
