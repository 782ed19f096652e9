import type { ReactNode } from 'react';
import { useKeptState } from '../store/keptState.ts';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { TruthPill } from '../ui/TruthPill.tsx';
import layout from './Classroom.module.css';
import styles from './Lessons.module.css';
import { truthOf, useOutcome } from './useOutcome.ts';

const TRUTHS = ['TRUE', 'FALSE', 'UNKNOWN'] as const;

const SETUP = `
  CREATE TABLE truths (place integer, truth boolean);
  INSERT INTO truths VALUES (1, TRUE), (2, FALSE), (3, NULL);
  CREATE VIEW pairs AS
    SELECT 3 * a.place + b.place AS place, a.truth AS p, b.truth AS q FROM truths a, truths b;`;

export function TruthTables(): ReactNode {
  return (
    <section className={layout.extra} aria-label="Truth tables">
      <PanelHeader title="Truth tables. Edit a condition, and the engine works it out." />
      <div className={styles.truthTables}>
        {['p AND q', 'p OR q', 'NOT p'].map((condition, index) => (
          <TruthTable key={condition} label={`Condition ${index + 1}`} initial={condition} />
        ))}
      </div>
    </section>
  );
}

function TruthTable({ label, initial }: { label: string; initial: string }): ReactNode {
  const [condition, setCondition] = useKeptState(`truth table of ${initial}`, initial);
  const { outcome, error } = useOutcome(SETUP, `SELECT (${condition}\n) FROM pairs ORDER BY place`);
  const isTruth =
    outcome?.columns[0].type === 'boolean' && outcome.rows.length === TRUTHS.length ** 2;
  const columns = /\bq\b/i.test(condition) ? TRUTHS : [condition];
  return (
    <div>
      <input
        aria-label={label}
        spellCheck={false}
        autoCapitalize="off"
        value={condition}
        onChange={(event) => setCondition(event.target.value)}
      />
      {isTruth ? (
        <table className={styles.table} aria-label={condition}>
          <thead>
            <tr>
              <th scope="col">{columns === TRUTHS ? 'p ↓ q →' : 'p'}</th>
              {columns.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {TRUTHS.map((p, row) => (
              <tr key={p}>
                <th scope="row">{p}</th>
                {columns.map((heading, column) => (
                  <td key={heading}>
                    <TruthPill truth={truthOf(outcome.rows[row * TRUTHS.length + column][0])} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        (outcome ?? error) && <p className={styles.muted}>Write a condition on p and q. {error}</p>
      )}
    </div>
  );
}
