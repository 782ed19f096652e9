import { Fragment, type ReactNode } from 'react';
import type { Cause, Hypothesis } from '../../engine/protocol.ts';
import { ReportLink } from '../optimizer/ReportLink.tsx';
import { switchOnHypothesis } from '../store/observed.ts';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { excerpt } from '../ui/excerpt.ts';
import { PhraseText } from '../ui/PhraseText.tsx';
import styles from './Hypotheses.module.css';

const WAYS_IN_SIGHT = 3;

interface HypothesisCardProps {
  readonly hypothesis: Hypothesis;
  readonly query: string;
}

export function HypothesisCard({ hypothesis, query }: HypothesisCardProps): ReactNode {
  const { sentence, missteps, ways } = hypothesis;
  const lines = ways.map((causes, index) => <Way key={index} causes={causes} />);
  return (
    <li className={styles.card}>
      <h3>
        <PhraseText phrase={sentence} />
      </h3>
      {missteps.map(({ objection, span }, index) => (
        <div key={index}>
          {span && (
            <p className={styles.place}>
              Line {query.slice(0, span.start).split('\n').length}:{' '}
              <code>{excerpt(query.slice(span.start, span.end), 110)}</code>
            </p>
          )}
          <p>
            <PhraseText phrase={objection} />
          </p>
        </div>
      ))}
      {lines.slice(0, WAYS_IN_SIGHT)}
      {lines.length > WAYS_IN_SIGHT && (
        <details>
          <summary>Other ways to the same step: {lines.length - WAYS_IN_SIGHT}</summary>
          {lines.slice(WAYS_IN_SIGHT)}
        </details>
      )}
    </li>
  );
}

function Way({ causes }: { causes: readonly Cause[] }): ReactNode {
  return (
    <div className={styles.way}>
      <p>
        {causes.map((cause, index) => (
          <Fragment key={cause.id}>
            {index > 0 && <br />}
            {index > 0 && '+ '}
            <CauseName cause={cause} />
          </Fragment>
        ))}
      </p>
      <Button size="small" onClick={() => switchOnHypothesis(causes)}>
        Switch on
      </Button>
    </div>
  );
}

function CauseName({ cause }: { cause: Cause }): ReactNode {
  const bug = usePlayground(({ gallery }) => gallery.find(({ id }) => id === cause.id));
  if (cause.kind === 'guard') return `“${cause.rule}” without its guard that ${cause.requires}`;
  return (
    bug && (
      <>
        The bug “{bug.title}”, after <ReportLink bug={bug} />
      </>
    )
  );
}
