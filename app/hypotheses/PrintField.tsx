import { useState, type ReactNode } from 'react';
import type { Observed, Scenario } from '../../engine/protocol.ts';
import { engine } from '../store/engine.ts';
import { messageOf } from '../ui/messageOf.ts';
import styles from './Hypotheses.module.css';

interface PrintFieldProps {
  readonly scenario: Scenario;
  readonly onRead: (observed: Observed) => void;
}

/** Takes a result as a shell printed it, for a report that shows it apart from the query. */
export function PrintField({ scenario, onRead }: PrintFieldProps): ReactNode {
  const [problem, setProblem] = useState<string>();

  async function read(text: string): Promise<void> {
    setProblem(undefined);
    if (text.trim() === '') return;
    const print = text.replaceAll('\r\n', '\n').replaceAll(/^\n+|\n+$/g, '');
    const verdict = (await engine.judgePrinted(scenario, [print])).at(0);
    if (verdict) onRead(verdict.observed);
    else setProblem('This is not a whole result with the query’s columns, so the rows above stay.');
  }

  return (
    <details className={styles.print}>
      <summary>Or paste what it printed</summary>
      <textarea
        aria-label="The result as your engine printed it"
        rows={5}
        spellCheck={false}
        onChange={({ target }) => {
          read(target.value).catch((error: unknown) => setProblem(messageOf(error)));
        }}
      />
      {problem && <p role="alert">{problem}</p>}
    </details>
  );
}
