import type { ReactNode } from 'react';
import { observe } from '../store/observed.ts';
import { analysisOf, usePlayground } from '../store/playground.ts';
import { Dialog } from '../ui/Dialog.tsx';
import styles from './Hypotheses.module.css';
import { HypothesisList } from './HypothesisList.tsx';
import { PrintField } from './PrintField.tsx';
import { MOST_ROWS_MARKED, RowsEditor } from './RowsEditor.tsx';

export default function HypothesesDialog({ onClose }: { onClose: () => void }): ReactNode {
  const answer = usePlayground((state) => state.answer);
  const observed = usePlayground(({ view }) => view.observed);
  const right = analysisOf(answer)?.original;
  const canMark = observed !== undefined || (right?.rows.length ?? 0) <= MOST_ROWS_MARKED;
  return (
    <Dialog title="Which rewrite gave that wrong answer?" wide onClose={onClose}>
      {answer && right?.status === 'ok' ? (
        <div className={styles.body}>
          <section className={styles.part} aria-label="Your engine’s rows">
            {canMark ? (
              <RowsEditor right={right} observed={observed} onChange={observe} />
            ) : (
              <p>This result has too many rows to mark by hand.</p>
            )}
            <PrintField scenario={answer.scenario} onRead={observe} />
          </section>
          {observed && <HypothesisList scenario={answer.scenario} observed={observed} />}
        </div>
      ) : (
        <p>The query as written must run first, to give the right answer.</p>
      )}
    </Dialog>
  );
}
