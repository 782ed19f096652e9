import type { ReactNode } from 'react';
import type { Mend, RuleAnswer, RuleExample } from '../../engine/protocol.ts';
import { reachOf } from '../../engine/prove/rules/reach.ts';
import { FoundData } from '../search/FoundData.tsx';
import { compareExample, switchConditions } from '../store/ownRules.ts';
import { Button } from '../ui/Button.tsx';
import styles from './Rules.module.css';
import { TruthTableView } from './TruthTableView.tsx';

/** What the verdict rests on, and what would change it. */
export function Evidence({
  answer: { report },
  isStale,
}: {
  answer: RuleAnswer;
  isStale: boolean;
}): ReactNode {
  return (
    <div className={styles.evidence} inert={isStale}>
      {report.verdict === 'unsound' && (
        <>
          {report.mends.length > 0 && <Mends mends={report.mends} />}
          <Example example={report.example} />
        </>
      )}
      {report.truthTable && <TruthTableView table={report.truthTable} />}
    </div>
  );
}

function Mends({ mends }: { mends: readonly Mend[] }): ReactNode {
  return (
    <ul className={styles.mends} aria-label="Guards that would mend it">
      {mends.map(({ conditions, outcome }) => (
        <li key={conditions.join()}>
          <Button size="small" onClick={() => switchConditions(conditions, true)}>
            Add <code>{conditions.join(' and ')}</code>
          </Button>
          <span className={styles.muted}>{reachOf(outcome)}</span>
        </li>
      ))}
    </ul>
  );
}

function Example({ example }: { example: RuleExample }): ReactNode {
  const { meanings, tables, results } = example;
  return (
    <section className={styles.example} aria-label="Counterexample">
      <header>
        <h2>Counterexample</h2>
        <p>
          {meanings.map(({ placeholder, sql }, index) => (
            <span key={placeholder}>
              {index === 0 ? 'with' : ' and'} <code>{placeholder}</code> as <code>{sql}</code>
            </span>
          ))}
        </p>
        <Button size="small" onClick={() => compareExample(example)}>
          Open in Compare
        </Button>
      </header>
      <div className={styles.tables}>
        <FoundData tables={tables} />
        {tables.length > 0 && <span className={styles.muted}>give</span>}
        <FoundData tables={results} label="The rows of each side" />
      </div>
    </section>
  );
}
