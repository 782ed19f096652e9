import type { ReactNode } from 'react';
import type { Drop, RowList, ShownCell, ShownRow, TableRow } from '../../engine/protocol.ts';
import { counted } from '../../engine/base/wording.ts';
import { CellValue } from '../ui/CellValue.tsx';
import { TruthPill } from '../ui/TruthPill.tsx';
import styles from './RowListView.module.css';

/** Rows stand in this order, so that each kind of drop is apart from the others. */
const DROPS: readonly Drop[] = ['UNKNOWN', 'FALSE', 'no match', 'left out'];

const DROP_WORDS: Record<Drop, string> = {
  UNKNOWN: 'dropped as UNKNOWN',
  FALSE: 'dropped as FALSE',
  'no match': 'without a match',
  'left out': 'left out',
};

interface RowListViewProps {
  readonly list: RowList;
  readonly onAsk?: (row: TableRow) => void;
}

export function RowListView({ list, onAsk }: RowListViewProps): ReactNode {
  const { title, columns, rows, count, drops, note } = list;
  const groups = [undefined, ...DROPS].map((drop) => ({
    drop,
    rows: rows.filter((row) => row.drop === drop),
  }));
  const dropped = DROPS.reduce((sum, drop) => sum + (drops?.[drop] ?? 0), 0);
  return (
    <div className={styles.list}>
      <h3 className={styles.heading}>
        <strong>{title}</strong> · {counted(count, 'row')}
        {note && <span className={list.holdsNull ? styles.holdsNull : undefined}> · {note}</span>}
      </h3>
      <div className={styles.scroller} tabIndex={0}>
        <table className={styles.table} aria-label={title}>
          <thead>
            <tr>
              {columns.map((name, column) => (
                <th key={column} scope="col">
                  {name}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          {groups.map(({ drop, rows: group }) => {
            const total = drops ? (drop ? (drops[drop] ?? 0) : count - dropped) : count;
            return (
              group.length > 0 && (
                <tbody key={drop ?? 'kept'} data-drop={drop}>
                  {dropped > 0 && (
                    <tr className={styles.group}>
                      <th scope="rowgroup" colSpan={columns.length + 1}>
                        {total.toLocaleString('en-US')} {drop ? DROP_WORDS[drop] : 'kept'}
                      </th>
                    </tr>
                  )}
                  {group.map((row, index) => (
                    <RowView key={index} row={row} onAsk={onAsk} />
                  ))}
                  {total > group.length && (
                    <tr className={styles.more}>
                      <td colSpan={columns.length + 1}>
                        and {counted(total - group.length, 'more row')}
                      </td>
                    </tr>
                  )}
                </tbody>
              )
            );
          })}
        </table>
        {count === 0 && <p className={styles.none}>no rows</p>}
      </div>
    </div>
  );
}

function RowView({
  row: { cells, origin },
  onAsk,
}: Pick<RowListViewProps, 'onAsk'> & { row: ShownRow }): ReactNode {
  const name = origin && `${origin.table} row ${origin.row + 1}`;
  return (
    <tr className={styles.row}>
      {cells.map((cell, column) => (
        <td key={column}>
          <CellView cell={cell} />
        </td>
      ))}
      <td className={styles.action}>
        {origin && onAsk && (
          <button
            type="button"
            aria-label={`Ask why about ${name}`}
            title={name}
            onClick={() => onAsk(origin)}
          >
            why?
          </button>
        )}
      </td>
    </tr>
  );
}

function CellView({ cell: { value, isPadding, truth } }: { cell: ShownCell }): ReactNode {
  if (truth) return <TruthPill truth={truth} />;
  if (!isPadding) return <CellValue cell={value} />;
  return (
    <span
      className={styles.padding}
      role="img"
      aria-label="padding NULL"
      title="Not stored: an outer join put it in the place of a missing row"
    >
      NULL <i>pad</i>
    </span>
  );
}
