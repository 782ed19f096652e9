import type { ReactNode } from 'react';
import type { RuleExample, RuleReport } from '../../engine/protocol.ts';
import { DataAndResults } from '../search/DataAndResults.tsx';
import { FoundData } from '../search/FoundData.tsx';
import { compareExample } from '../store/ownRules.ts';
import { Button } from '../ui/Button.tsx';
import styles from './Rules.module.css';
import { TruthTableView } from './TruthTableView.tsx';

/** What the verdict rests on. */
export function Evidence({ report, isStale }: { report: RuleReport; isStale: boolean }): ReactNode {
  return (
    <div className={styles.evidence} inert={isStale}>
      {report.verdict === 'unsound' && <Example example={report.example} />}
      {report.truthTable && <TruthTableView table={report.truthTable} />}
    </div>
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
      <DataAndResults tables={tables}>
        <FoundData tables={results} label="The rows of each side" />
      </DataAndResults>
    </section>
  );
}
