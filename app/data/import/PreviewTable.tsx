import { useState, type ReactNode } from 'react';
import type { ImportPreview, ImportType, ImportedColumn } from '../../../engine/protocol.ts';
import { counted } from '../../../engine/base/wording.ts';
import { CellValue } from '../../ui/CellValue.tsx';
import { TypeSelect } from '../TypeSelect.tsx';
import styles from './Import.module.css';

interface PreviewTableProps {
  readonly table: ImportPreview['table'];
  readonly types: ReadonlyMap<number, ImportType>;
  readonly onType: (column: number, type: ImportType) => void;
}

export function PreviewTable({ table, types, onType }: PreviewTableProps): ReactNode {
  // When a chosen type does not fit, the columns stay, so that another can be chosen.
  const [columns, setColumns] = useState<readonly ImportedColumn[]>([]);
  const isRefused = 'error' in table;
  if (!isRefused && table.columns !== columns) setColumns(table.columns);
  if (isRefused && types.size === 0) return null;
  const rows = isRefused ? [] : table.rows;
  const unseen = isRefused ? 0 : table.rowCount - rows.length;
  return (
    <div className={styles.preview} tabIndex={0} role="group" aria-label="Preview">
      <table>
        <thead>
          <tr>
            {columns.map(({ name, type }, index) => (
              <th key={index} scope="col">
                <div>{name}</div>
                <TypeSelect
                  label={`Type of ${name}`}
                  value={types.get(index) ?? type}
                  onChange={(chosen) => onType(index, chosen)}
                />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column}>
                  <CellValue cell={cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {unseen > 0 && <p className={styles.unseen}>and {counted(unseen, 'more row')}</p>}
    </div>
  );
}
