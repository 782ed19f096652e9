import { useCallback, useMemo, useRef, useState, type ReactNode } from 'react';
import type { Analysis, Outcome, ResultColumn, Scenario } from '../../engine/protocol.ts';
import { POSTGRES } from '../engines/catalogue.ts';
import { EngineChip } from '../engines/EngineChip.tsx';
import { OpinionDialog } from '../engines/OpinionDialog.tsx';
import { Remark } from '../engines/SecondOpinions.tsx';
import { useConsultation } from '../engines/useConsultation.ts';
import { askEngine } from '../store/engine.ts';
import { useRequest } from '../store/useRequest.ts';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { columnWidths } from './columnWidths.ts';
import { ResultTable } from './ResultTable.tsx';
import { AWAITS_VALUES, isUnrun } from './unrun.ts';
import styles from './UnrunResults.module.css';

interface UnrunResultsProps {
  readonly scenario: Scenario;
  readonly analysis: Analysis;
  readonly title: ReactNode;
}

/** In place of rows that we cannot give: the result's columns, or PostgreSQL's rows on request. */
export function UnrunResults({ scenario, analysis, title }: UnrunResultsProps): ReactNode {
  const { original, opaque } = analysis;
  const { value: mayHelp } = useRequest(
    useCallback(
      (signal: AbortSignal) => askEngine<boolean>(signal, (api) => api.postgresMayRun(scenario)),
      [scenario],
    ),
  );
  const needsValues = opaque.some(({ parameter }) => parameter !== undefined);
  const reason = needsValues ? AWAITS_VALUES : original.message;
  return (
    <section className={styles.unrun} aria-label="Results" data-unrun>
      <PanelHeader title={title} />
      <p className={styles.reason}>{reason}</p>
      {mayHelp && !needsValues && isUnrun(original) ? (
        <PostgresOffer scenario={scenario} ours={original} />
      ) : (
        <ColumnList columns={original.columns} />
      )}
    </section>
  );
}

function PostgresOffer({ scenario, ours }: { scenario: Scenario; ours: Outcome }): ReactNode {
  const subject = useMemo(
    () => ({ ...scenario, queries: [scenario.query], isOnPage: true }),
    [scenario],
  );
  const asked = useConsultation(POSTGRES, subject);
  const [isOpen, setOpen] = useState(false);
  const answer = asked.state.status === 'done' ? asked.state : undefined;
  const opinion = answer?.opinions[0];
  const theirs = opinion && !('refused' in opinion) ? opinion.theirs : undefined;
  return (
    <>
      <div className={styles.offer}>
        <EngineChip asked={asked} terse={false} onOpen={() => setOpen(true)} />
        {!answer && <span>A real PostgreSQL can give the rows, here in your browser.</span>}
        <Remark asked={asked} />
        {answer?.job.notes.map((note) => (
          <span key={note}>{note}</span>
        ))}
      </div>
      {theirs ? (
        <Rows outcome={theirs} label="PostgreSQL’s rows" />
      ) : (
        <ColumnList columns={ours.columns} />
      )}
      {isOpen && answer && (
        <OpinionDialog
          answers={[{ ...POSTGRES, ...answer }]}
          engine="postgres"
          onChoose={() => {}}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

export function Rows({ outcome, label }: { outcome: Outcome; label: string }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const widths = useMemo(() => columnWidths([outcome]), [outcome]);
  const lines = useMemo(
    () => outcome.rows.map((_, original) => ({ kind: 'same' as const, original })),
    [outcome],
  );
  return (
    <div className={styles.rows}>
      <ResultTable
        scroller={scroller}
        label={label}
        side="original"
        outcome={outcome}
        lines={lines}
        widths={widths}
        current={undefined}
      />
    </div>
  );
}

export function ColumnList({ columns }: { columns: readonly ResultColumn[] }): ReactNode {
  return (
    <ul className={styles.columns} aria-label="Columns of the result" tabIndex={0}>
      {columns.map(({ name, type, nullable }, index) => (
        <li key={index}>
          <code>{name}</code> <span>{type}</span>{' '}
          <span data-nullable={nullable || undefined}>
            {nullable ? 'may be NULL' : 'never NULL'}
          </span>
        </li>
      ))}
    </ul>
  );
}
