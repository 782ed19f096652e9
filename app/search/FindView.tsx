import type { ReactNode } from 'react';
import type { Find, Scenario } from '../../engine/protocol.ts';
import { SecondOpinions } from '../engines/SecondOpinions.tsx';
import { FoundData } from './FoundData.tsx';
import styles from './Search.module.css';

interface FindViewProps {
  readonly find: Find;
  readonly headline: string;
  readonly actions: ReactNode;
  readonly scenario: Scenario;
  /** Query B, where two queries are compared. */
  readonly other?: string;
  /** Its rows are those of the Data panel, or it needs none. */
  readonly hidesData?: boolean;
  /** Stands under the data. */
  readonly children?: ReactNode;
}

/** Data that the search or the solver found. */
export function FindView(props: FindViewProps): ReactNode {
  const { find, headline, actions, scenario, other, hidesData, children } = props;
  return (
    <div className={styles.find} data-find={find.kind}>
      <div className={styles.line}>
        <p className={styles.words} aria-live="polite">
          <strong>{headline}</strong> {find.kind === 'error' && find.message}
        </p>
        {actions}
      </div>
      {!hidesData && (
        <div className={styles.found}>
          <FoundData tables={find.tables} />
          <SecondOpinions {...scenario} setup={find.setup} otherQuery={other} />
        </div>
      )}
      {children}
      {find.caveats.map(({ message }) => (
        <p key={message} className={styles.caveat}>
          {message}
        </p>
      ))}
    </div>
  );
}
