import { useMemo, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import type { FoundTable, RealEngine, Subject } from '../../engine/protocol.ts';
import { FoundData } from '../search/FoundData.tsx';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { DUCKDB, POSTGRES, SQLITE } from './catalogue.ts';
import { EngineChip } from './EngineChip.tsx';
import { OpinionDialog } from './OpinionDialog.tsx';
import styles from './SecondOpinions.module.css';
import type { Consultation } from './session.ts';
import { useConsultation, type Asked } from './useConsultation.ts';
import { summaryOf } from './wording.ts';

interface SecondOpinionsProps extends Omit<Subject, 'queries'> {
  readonly query: string;
  /** Query B, where two queries are compared. */
  readonly otherQuery?: string;
  /** Lists each engine's rows in place, for results of a few rows. */
  readonly showsRows?: boolean;
}

/** Runs a setup and one or two queries on the real engines, each when it is asked for. */
export function SecondOpinions(props: SecondOpinionsProps): ReactNode {
  const { setup, query, otherQuery, options, isOnPage, showsRows } = props;
  const subject = useMemo(
    () => ({
      setup,
      queries: otherQuery === undefined ? [query] : [query, otherQuery],
      options,
      isOnPage,
    }),
    [setup, query, otherQuery, options, isOnPage],
  );
  const engines = [
    useConsultation(POSTGRES, subject),
    useConsultation(DUCKDB, subject),
    useConsultation(SQLITE, subject),
  ];
  const [opened, setOpened] = useState<RealEngine>();
  // The real engines are given queries only.
  const isChange = usePlayground(
    ({ analysed }) => analysed?.scenario.query === query && analysed.report.isChange,
  );
  if (isChange) return null;

  const answers = engines.flatMap(({ entry, state }) =>
    state.status === 'done' ? [{ ...entry, ...state }] : [],
  );
  const isUnasked = engines.every(({ state }) => state.status === 'idle');
  return (
    <section className={styles.opinions} aria-label="Real engines">
      <p className={isUnasked ? 'visually-hidden' : styles.summary} aria-live="polite">
        {!isUnasked && (summaryOf(answers) || 'No real engine has answered yet.')}
      </p>
      <div className={styles.chips}>
        {isUnasked && <span className={styles.muted}>Run on</span>}
        {engines.map((asked) => (
          <EngineChip
            key={asked.entry.id}
            asked={asked}
            terse={isUnasked}
            onOpen={() => setOpened(asked.entry.id)}
          />
        ))}
        {isUnasked && (
          <Button
            size="small"
            aria-label="Run on all three engines"
            onClick={() => engines.forEach(({ run }) => run())}
          >
            All
          </Button>
        )}
      </div>
      {showsRows && <FoundData tables={answers.flatMap(tablesOf)} label="Each engine’s rows" />}
      {engines.map((asked) => (
        <Remark key={asked.entry.id} asked={asked} inFull={showsRows} />
      ))}
      {/* Outside the panel, so that it takes on none of its colours. */}
      {opened &&
        createPortal(
          <OpinionDialog
            answers={answers}
            engine={opened}
            onChoose={setOpened}
            onClose={() => setOpened(undefined)}
          />,
          document.body,
        )}
    </section>
  );
}

function tablesOf({ name, opinions }: Consultation & { name: string }): FoundTable[] {
  return opinions.flatMap((opinion) => ('refused' in opinion ? [] : { ...opinion.theirs, name }));
}

/** One line on why an engine failed, refused or differs. The dialog has the rest. */
export function Remark({ asked, inFull }: { asked: Asked; inFull?: boolean }): ReactNode {
  const { entry, state } = asked;
  if (state.status === 'failed') {
    return (
      <p className={styles.failure} role="alert">
        {state.message}
      </p>
    );
  }
  if (state.status !== 'done') return null;
  const remarks = state.opinions.flatMap((opinion) =>
    'refused' in opinion
      ? [`${entry.name} says: ${opinion.message.split('\n')[0]}`]
      : opinion.differences.map(({ certain, title, explanation }) =>
          inFull
            ? `${title}: ${explanation}`
            : `${title}, a dialect difference, ${certain ? 'explains' : 'may explain'} ${entry.name}’s answer.`,
        ),
  );
  return [...new Set(remarks)].map((remark) => (
    <p key={remark} className={styles.remark}>
      {remark}
    </p>
  ));
}
