import type { ReactNode } from 'react';
import type { Outcome, PairAnalysis } from '../../engine/protocol.ts';
import { SecondOpinions } from '../engines/SecondOpinions.tsx';
import { AWAITS_VALUES } from '../results/unrun.ts';
import { ColumnList, Rows } from '../results/UnrunResults.tsx';
import styles from '../results/UnrunResults.module.css';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import type { PairAnswer } from './useComparison.ts';

/** In place of a comparison of rows: what each query lacks and its columns, or else its rows. */
export function UnrunPair({ scenario, pair, report }: PairAnswer<PairAnalysis>): ReactNode {
  const needsValues = report.parameters.some(
    ({ name }) => !Object.hasOwn(pair.parameters ?? {}, name),
  );
  return (
    <section className={styles.unrun} aria-label="Results" data-unrun>
      <PanelHeader title="Results" />
      {needsValues && <p className={styles.reason}>{AWAITS_VALUES}</p>}
      <div className={styles.pair}>
        <QueryOutcome label="Query A" outcome={report.left} hasReason={!needsValues} />
        <QueryOutcome label="Query B" outcome={report.right} hasReason={!needsValues} />
      </div>
      {!needsValues && (
        <div className={styles.footer}>
          <SecondOpinions {...scenario} otherQuery={pair.right} />
        </div>
      )}
    </section>
  );
}

interface QueryOutcomeProps {
  readonly label: string;
  readonly outcome: Outcome;
  /** False where one sentence above speaks for both queries. */
  readonly hasReason: boolean;
}

function QueryOutcome({ label, outcome, hasReason }: QueryOutcomeProps): ReactNode {
  return (
    <div className={styles.unrun}>
      <p className={styles.reason}>
        <strong>{label}</strong> {hasReason && outcome.message}
      </p>
      {outcome.status === 'error' ? (
        <ColumnList columns={outcome.columns} />
      ) : (
        <Rows outcome={outcome} label={label} />
      )}
    </div>
  );
}
