import { useCallback, type ReactNode } from 'react';
import type { HypothesisReport, Observed, Scenario } from '../../engine/protocol.ts';
import { searchQueue } from '../search/useSearch.ts';
import { useRequest, type WorkerRequest } from '../store/useRequest.ts';
import { Button } from '../ui/Button.tsx';
import styles from './Hypotheses.module.css';
import { HypothesisCard } from './HypothesisCard.tsx';

interface HypothesisListProps {
  readonly scenario: Scenario;
  readonly observed: Observed;
}

/** What is found is listed at once, while the rest is still being tried. */
export function HypothesisList({ scenario, observed }: HypothesisListProps): ReactNode {
  const request = useRequest<HypothesisReport & { observed: Observed }>(
    useCallback(
      async (signal, showSoFar) => {
        for (;;) {
          const report = await searchQueue.call((api) => api.inquire({ scenario, observed }), {
            signal,
          });
          if (report.stage === 'done') return { ...report, observed };
          showSoFar({ ...report, observed });
        }
      },
      [scenario, observed],
    ),
  );
  const report = request.value?.observed === observed ? request.value : undefined;
  const hypotheses = report?.hypotheses ?? [];
  return (
    <section
      className={styles.part}
      aria-label="Hypotheses"
      aria-busy={request.status === 'pending'}
    >
      <div className={styles.line}>
        <Status {...request} value={report} />
      </div>
      {hypotheses.length > 0 && (
        <>
          <ul className={styles.cards}>
            {hypotheses.map((hypothesis, index) => (
              <HypothesisCard key={index} hypothesis={hypothesis} query={scenario.query} />
            ))}
          </ul>
          <p className={styles.muted}>
            A hypothesis is no proof: on this data, another fault may give the same rows.
          </p>
        </>
      )}
    </section>
  );
}

function Status({ status, value, error, stop, again }: WorkerRequest<HypothesisReport>): ReactNode {
  if (error !== undefined) return <p role="alert">The search failed. {error}</p>;
  if (value?.conclusion) {
    return (
      <p aria-live="polite">
        <strong>{value.conclusion.headline}</strong> {value.conclusion.detail}
      </p>
    );
  }
  const how = value?.stage === 'pairs' ? 'in pairs' : 'alone';
  const progress = value ? `${how}: ${value.tried} of ${value.total}` : how;
  if (status === 'idle') {
    return (
      <>
        <p aria-live="polite">You stopped it while it tried bugs and dropped guards {progress}.</p>
        <Button size="small" onClick={again}>
          Go on
        </Button>
      </>
    );
  }
  return (
    <>
      <p>Trying bugs and dropped guards {progress}…</p>
      <progress aria-label="Progress" max={value?.total} value={value?.tried} />
      <Button size="small" onClick={stop}>
        Stop
      </Button>
    </>
  );
}
