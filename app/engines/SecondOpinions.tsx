import { useMemo, useState, type ReactNode } from 'react';
import type { Options } from '../../engine/database/report.ts';
import type { RealEngine } from '../../engine/formats/opinions/model.ts';
import { Button } from '../ui/Button.tsx';
import { DUCKDB, POSTGRES, SQLITE } from './catalogue.ts';
import { EngineChip } from './EngineChip.tsx';
import { OpinionDialog } from './OpinionDialog.tsx';
import styles from './SecondOpinions.module.css';
import { useConsultation, type Asked } from './useConsultation.ts';
import { summaryOf } from './wording.ts';

interface SecondOpinionsProps {
  readonly setup: string;
  readonly query: string;
  /** The right-hand one, where two queries are compared. */
  readonly otherQuery?: string;
  /** With these, an engine's rows are also held against our optimized plan's. */
  readonly options?: Options;
  /** Stands in for the summary until an engine has answered. */
  readonly invitation?: string;
}

/** Runs a setup and one or two queries on the real engines, each when it is asked for. */
export function SecondOpinions(props: SecondOpinionsProps): ReactNode {
  const { setup, query, otherQuery, options } = props;
  const { invitation = 'Ask a real engine. It runs here in your browser.' } = props;
  const subject = useMemo(
    () => ({ setup, queries: otherQuery === undefined ? [query] : [query, otherQuery], options }),
    [setup, query, otherQuery, options],
  );
  const engines = [
    useConsultation(POSTGRES, subject),
    useConsultation(DUCKDB, subject),
    useConsultation(SQLITE, subject),
  ];
  const [opened, setOpened] = useState<RealEngine>();

  const answers = engines.flatMap(({ entry, state }) =>
    state.status === 'done' ? [{ ...entry, ...state }] : [],
  );
  const unasked = engines.filter(({ state }) => state.status === 'idle');
  return (
    <section className={styles.opinions} aria-label="Real engines">
      <p className={styles.summary}>
        <span aria-live="polite">{summaryOf(answers) || invitation}</span>
        {unasked.length > 1 && (
          <Button variant="quiet" size="small" onClick={() => unasked.forEach(({ run }) => run())}>
            Run on all three
          </Button>
        )}
      </p>
      <div className={styles.chips}>
        {engines.map((asked) => (
          <EngineChip key={asked.entry.id} asked={asked} onOpen={() => setOpened(asked.entry.id)} />
        ))}
      </div>
      {engines.map((asked) => (
        <Remark key={asked.entry.id} asked={asked} />
      ))}
      {opened && (
        <OpinionDialog
          answers={answers}
          engine={opened}
          onChoose={setOpened}
          onClose={() => setOpened(undefined)}
        />
      )}
    </section>
  );
}

/** One line on why an engine failed, refused or differs. The dialog has the rest. */
function Remark({ asked: { entry, state } }: { asked: Asked }): ReactNode {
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
      : opinion.differences.flatMap(({ certain, title, explanation }) =>
          certain ? [`${title}: ${explanation}`] : [],
        ),
  );
  return [...new Set(remarks)].map((remark) => (
    <p key={remark} className={styles.remark} title={remark}>
      {remark}
    </p>
  ));
}
