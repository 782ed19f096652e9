import type { ReactNode } from 'react';
import type { Cell, MarkTable } from '../../engine/protocol.ts';
import { counted } from '../../engine/base/wording.ts';
import { CellValue } from '../ui/CellValue.tsx';
import { Icon } from '../ui/Icon.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { TruthPill } from '../ui/TruthPill.tsx';
import styles from './Evidence.module.css';

interface MarksProps {
  readonly marks: MarkTable;
  readonly resultsAgree: boolean;
}

/** A semi join's answer for each probe row, under both plans. */
export function Marks({ marks, resultsAgree }: MarksProps): ReactNode {
  const marksDiffer = marks.rows.some(({ before, after }) => before !== after);
  const title = (
    <>
      The semi join’s <code>{marks.mark}</code> for each probe row
    </>
  );
  return (
    <div>
      <PanelHeader title={title} />
      <div className={styles.body}>
        <table className={styles.marks} aria-label="The mark for each probe row">
          <thead>
            <tr>
              {marks.columns.map((name, column) => (
                <th key={column} className={styles.value}>
                  {name}
                </th>
              ))}
              <th className={styles.truth}>As written</th>
              <th className={styles.truth}>Optimized</th>
            </tr>
          </thead>
          <tbody>
            {marks.rows.map(({ cells, before, after }, index) => (
              <tr key={index} className={before === after ? undefined : styles.differs}>
                {cells.map((cell, column) => (
                  <td key={column} className={styles.value}>
                    <CellValue cell={cell} />
                  </td>
                ))}
                <td className={styles.truth}>
                  <Truth cell={before} />
                </td>
                <td className={styles.truth}>
                  {before !== after && (
                    <span className={styles.sign} role="img" aria-label="differs:">
                      <Icon name="notEqual" size={11} />
                    </span>
                  )}
                  <Truth cell={after} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {marksDiffer && resultsAgree && (
          <p className={styles.muted}>The marks differ, but that does not reach the result here.</p>
        )}
        {marks.rows.length === 0 && <p className={styles.muted}>The probe side has no rows.</p>}
        {marks.omitted > 0 && (
          <p className={styles.muted}>And {counted(marks.omitted, 'more row')}.</p>
        )}
      </div>
    </div>
  );
}

function Truth({ cell }: { cell: Cell }): ReactNode {
  const known = cell === 't' ? 'TRUE' : 'FALSE';
  return <TruthPill truth={cell === null ? 'UNKNOWN' : known} />;
}
