/** The values of generated columns. */
import { orSqlError, SqlError, type Span } from '../base/error.ts';
import { originOf } from '../catalog/knockOn.ts';
import type { Rows, Table } from '../catalog/table.ts';
import type { Value } from '../types/type.ts';
import { ColumnWriter } from './columnWriter.ts';
import { bindOverRows } from './evaluate.ts';
import type { Session } from './session.ts';

/** `columns`, with the generated ones worked out from the others, or else unknown. */
export function withGeneratedValues(
  session: Session,
  table: Table,
  { rowCount, columns: given }: Rows,
  span: Span,
): Value[][] {
  let columns = given;
  table.definition.columns.forEach(({ generated, obstacle }, position) => {
    if (!generated || rowCount === 0) return;
    const writer = new ColumnWriter(session, table, position, span);
    const failure = orSqlError(() => {
      if (generated === 'opaque') throw new SqlError('unsupported', obstacle ?? '');
      const query = bindOverRows(session, table, {}, [generated], span);
      for (const [, value] of query.run(0, { rowCount, columns })) {
        writer.write(query.types[0], value);
      }
    });
    if (failure instanceof SqlError) {
      if (failure.kind !== 'unsupported') throw failure;
      while (writer.values.length < rowCount) writer.writeUnknown(originOf(failure));
    }
    columns = columns.with(position, writer.values);
  });
  return columns;
}
