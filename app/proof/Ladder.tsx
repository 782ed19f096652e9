import type { ReactNode } from 'react';
import { counted } from '../../engine/base/wording.ts';
import type { Climb } from '../../engine/protocol.ts';
import { Icon } from '../ui/Icon.tsx';
import styles from './Proof.module.css';

interface LadderProps {
  /** The bound that was asked for. */
  readonly bound: number;
  /** The two are equal up to this many rows a table, which may be Infinity. */
  readonly reached: number;
  readonly trying?: Climb['trying'];
}

const STATE_WORDS = { reached: 'equal', trying: 'being checked', open: 'not shown equal' };

function labelOf(rows: number): string {
  if (rows === Infinity) return 'all';
  return rows === 1 ? counted(rows, 'row') : String(rows);
}

/** How far a claim reaches: 1 row a table, 2, 3, all. */
export function Ladder({ bound, reached, trying }: LadderProps): ReactNode {
  const rungs = [...Array.from({ length: bound }, (_, index) => index + 1), Infinity];
  const current = trying === 'all sizes' ? Infinity : trying;

  function stateOf(rows: number): keyof typeof STATE_WORDS {
    if (rows <= reached) return 'reached';
    return rows === current ? 'trying' : 'open';
  }

  return (
    <ol className={styles.ladder} aria-label="Rows a table">
      {rungs.map((rows) => (
        <li key={rows} data-state={stateOf(rows)}>
          {rows <= reached && <Icon name="check" size={10} />}
          {labelOf(rows)}
          <span className="visually-hidden">: {STATE_WORDS[stateOf(rows)]}</span>
        </li>
      ))}
    </ol>
  );
}
