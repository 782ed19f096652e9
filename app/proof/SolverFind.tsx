import { useMemo, type ReactNode } from 'react';
import { counted } from '../../engine/base/wording.ts';
import type { Find, ProofRequest, RefutationReport } from '../../engine/protocol.ts';
import { FindView } from '../search/FindView.tsx';
import { loadFind, loadFindWith } from '../store/search.ts';
import { Button } from '../ui/Button.tsx';
import { CellValue } from '../ui/CellValue.tsx';
import styles from './Proof.module.css';

interface SolverFindProps extends Pick<ProofRequest, 'scenario' | 'subject'> {
  readonly report: RefutationReport;
  /** More controls, set at the right. */
  readonly children?: ReactNode;
}

function headlineOf({ kind, rowCount }: Find, subject: ProofRequest['subject']): string {
  const data = rowCount === 0 ? 'empty tables' : counted(rowCount, 'row');
  if ('other' in subject) return `The solver found data on which they differ (${data}):`;
  const outcomes = {
    rows: 'changes the result',
    error: 'makes the query fail',
    endless: 'makes the query run on',
  };
  return `Step ${subject.step + 1} ${outcomes[kind]} on this data (${data}):`;
}

export function SolverFind({ report, scenario, subject, children }: SolverFindProps): ReactNode {
  const { find, parameters = {} } = report;
  const chosen = Object.entries(parameters);
  const options = useMemo(
    () => ({
      ...scenario.options,
      parameters: { ...scenario.options.parameters, ...report.parameters },
    }),
    [scenario, report],
  );

  function load(): void {
    if (chosen.length === 0) loadFind(find.setup);
    else loadFindWith(find.setup, options.parameters);
  }

  const isOnShow = find.setup === scenario.setup && chosen.length === 0;
  const actions = (
    <>
      {!isOnShow && (
        <Button variant="primary" size="small" onClick={load}>
          Load this data
        </Button>
      )}
      {children}
    </>
  );
  return (
    <FindView
      find={find}
      headline={headlineOf(find, subject)}
      actions={actions}
      scenario={{ ...scenario, options }}
      other={'other' in subject ? subject.other : undefined}
    >
      {chosen.map(([name, cell]) => (
        <p key={name} className={styles.detail}>
          Parameter <code>{name}</code> is <CellValue cell={cell} />.
        </p>
      ))}
    </FindView>
  );
}
