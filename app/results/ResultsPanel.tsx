import type { ReactNode } from 'react';
import type { Analysis } from '../../engine/protocol.ts';
import { classNames } from '../ui/classNames.ts';
import { BrokenClaimView } from './BrokenClaimView.tsx';
import { Marks } from './Marks.tsx';
import { ResultDiffView, type Asking } from './ResultDiffView.tsx';
import styles from './ResultsPanel.module.css';

interface ResultsPanelProps extends Asking {
  readonly analysis: Pick<
    Analysis,
    'original' | 'optimized' | 'diff' | 'verdict' | 'marks' | 'brokenClaim'
  >;
  /** Stands beside the results, above the evidence. */
  readonly aside?: ReactNode;
  /** Stands under the results. */
  readonly footer?: ReactNode;
}

/** Both results, and beside them whatever shows why they differ. Fills its parent. */
export function ResultsPanel({ analysis, aside, footer, ...asking }: ResultsPanelProps): ReactNode {
  const { original, optimized, diff, verdict, marks, brokenClaim } = analysis;
  return (
    <div className={styles.container}>
      <div className={classNames(styles.panel, verdict !== 'different' && styles.unproven)}>
        <div className={styles.results}>
          <ResultDiffView
            original={original}
            optimized={optimized}
            diff={diff}
            verdict={verdict}
            {...asking}
          />
          {footer && <div className={styles.footer}>{footer}</div>}
        </div>
        {(aside || marks || brokenClaim) && (
          <section className={styles.evidence} aria-label="Evidence" data-evidence tabIndex={0}>
            {aside}
            {brokenClaim && <BrokenClaimView claim={brokenClaim} />}
            {marks && <Marks marks={marks} resultsAgree={verdict === 'same'} />}
          </section>
        )}
      </div>
    </div>
  );
}
