import { useCallback, useState, type ReactNode } from 'react';
import type { MarkMatrix, MatrixRequest } from '../../../engine/protocol.ts';
import { engineQueue } from '../../store/engine.ts';
import { usePlayground } from '../../store/playground.ts';
import { useRequest } from '../../store/useRequest.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Choice } from '../Choice.tsx';
import { markGuardInForce, markGuardsOf } from '../markGuards.ts';
import styles from './Matrix.module.css';
import { MatrixTable } from './MatrixTable.tsx';

const POSITIONS = [
  { value: 'condition', label: 'WHERE condition', meaning: 'NULL and FALSE both drop the row.' },
  { value: 'value', label: 'Value', meaning: 'A column of the result shows its NULL.' },
] as const;

const KEYS = [
  { value: 'strict', label: 'NOT NULL if it can be', meaning: 'Guards read the schema, not rows.' },
  { value: 'nullable', label: 'Nullable', meaning: 'Both keys may be NULL in every case.' },
] as const;

/** The choices here belong to the matrix alone, and leave the user's scenario as it is. */
export default function MatrixDialog({ onClose }: { onClose: () => void }): ReactNode {
  const gallery = usePlayground((state) => state.gallery);
  const guards = markGuardsOf(gallery);
  const [guard, setGuard] = useState(() => markGuardInForce(usePlayground.getState()));
  const [position, setPosition] = useState<MatrixRequest['position']>('condition');
  const [keys, setKeys] = useState<MatrixRequest['keys']>('strict');

  const bugId = guards.find(({ value }) => value === guard)?.bug?.id;
  const {
    value: matrix,
    error,
    status,
  } = useRequest(
    useCallback(
      (signal: AbortSignal) => {
        const options = bugId === undefined ? {} : { bugs: [bugId] };
        return engineQueue.call<MarkMatrix>((api) => api.markMatrix({ options, position, keys }), {
          signal,
        });
      },
      [bugId, position, keys],
    ),
  );
  const isStale = status === 'pending';

  return (
    <Dialog title="Where a guard lets a wrong answer through" wide onClose={onClose}>
      <p className={styles.intro}>
        The rule turns a bucketed semi join into a left join. <code>S</code> is its mark,{' '}
        <code>probe IN (build)</code>, and <code>x</code> is TRUE, FALSE and NULL in turn. Each cell
        is a query that our engine has just optimized and run: choose one to open it.
      </p>
      <div className={styles.choices}>
        <Choice label="Guard" options={guards} value={guard} onChange={setGuard} />
        <Choice label="Used as" options={POSITIONS} value={position} onChange={setPosition} />
        <Choice label="A key is declared" options={KEYS} value={keys} onChange={setKeys} />
      </div>
      <p className={styles.progress} aria-live="polite">
        {isStale && <span>Running the queries…</span>}
      </p>
      {error && <Notice tone="error">{error}</Notice>}
      {!matrix && !error && <div className={styles.tableRoom} />}
      {matrix && <MatrixTable matrix={matrix} isStale={isStale} onOpen={onClose} />}
    </Dialog>
  );
}
