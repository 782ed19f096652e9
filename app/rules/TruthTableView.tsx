import type { ReactNode } from 'react';
import { counted } from '../../engine/base/wording.ts';
import type { Cell, TruthTable } from '../../engine/protocol.ts';
import { CellValue } from '../ui/CellValue.tsx';
import { TruthPill } from '../ui/TruthPill.tsx';
import styles from './Rules.module.css';

const MOST_ROWS = 243;
/** Of a longer table, the rows that differ come first, as they might be out of sight. */
const ROWS_IN_SIGHT = 9;

function Truth({ cell }: { cell: Cell }): ReactNode {
  return <TruthPill truth={cell === null ? 'UNKNOWN' : cell === 't' ? 'TRUE' : 'FALSE'} />;
}

export function TruthTableView({
  table: { names, isBoolean, rows },
}: {
  table: TruthTable;
}): ReactNode {
  const Result = isBoolean ? Truth : CellValue;
  const ordered =
    rows.length > ROWS_IN_SIGHT
      ? rows.toSorted((a, b) => Number(a.agrees) - Number(b.agrees))
      : rows;
  const differing = rows.filter(({ agrees }) => !agrees).length;
  return (
    <section className={styles.truth} aria-label="Truth table">
      <header>
        <h2>Truth table</h2>
        <p className={styles.muted}>
          The guards allow {counted(rows.length, 'row')}, and the sides differ in{' '}
          {differing || 'none'}.{rows.length > MOST_ROWS && ` The first ${MOST_ROWS} are shown.`}
        </p>
      </header>
      <div role="group" aria-label="Rows of the truth table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {[...names, 'from', 'to', 'sides'].map((name, position) => (
                <th key={position} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {ordered.slice(0, MOST_ROWS).map(({ values, from, to, agrees }) => (
              <tr key={values.join()} data-differs={agrees ? undefined : ''}>
                {values.map((cell, position) => (
                  <td key={position}>
                    <Truth cell={cell} />
                  </td>
                ))}
                <td>
                  <Result cell={from} />
                </td>
                <td>
                  <Result cell={to} />
                </td>
                <td>
                  {agrees ? (isBoolean && from !== to ? 'neither is TRUE' : 'agree') : 'differ'}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
