import { useMemo, useState, type ReactNode } from 'react';
import type { DialectAnswer, Scenario } from '../../engine/protocol.ts';
import { DUCKDB, POSTGRES, SQLITE, type EngineEntry } from '../engines/catalogue.ts';
import { EngineChip } from '../engines/EngineChip.tsx';
import { OpinionDialog } from '../engines/OpinionDialog.tsx';
import { Remark } from '../engines/SecondOpinions.tsx';
import { useConsultation } from '../engines/useConsultation.ts';
import { summaryOf } from '../engines/wording.ts';
import styles from './Portability.module.css';

interface ConfirmationProps {
  readonly answer: DialectAnswer;
  readonly scenario: Scenario;
}

/** Offers to hold a dialect's answer against its real engine, if that runs in a browser. */
export function Confirmation(props: ConfirmationProps): ReactNode {
  const entry = [POSTGRES, SQLITE, DUCKDB].find(({ id }) => id === props.answer.dialect);
  return entry && <RealEngine {...props} entry={entry} />;
}

function RealEngine({
  answer,
  scenario,
  entry,
}: ConfirmationProps & { entry: EngineEntry }): ReactNode {
  const subject = useMemo(() => {
    const { budget, parameters, now } = scenario.options;
    return {
      setup: answer.respeltSetup ?? scenario.setup,
      queries: [scenario.query],
      options: { optimize: false, budget, parameters, now, dialect: answer.dialect },
    };
  }, [answer, scenario]);
  const asked = useConsultation(entry, subject);
  const [isOpen, setOpen] = useState(false);
  const answers = asked.state.status === 'done' ? [{ ...entry, ...asked.state }] : [];
  const close = (): void => setOpen(false);
  return (
    <div className={styles.confirmation}>
      <EngineChip asked={asked} terse={false} onOpen={() => setOpen(true)} />
      <p aria-live="polite">{summaryOf(answers)}</p>
      <Remark asked={asked} />
      {isOpen && (
        <OpinionDialog answers={answers} engine={entry.id} onChoose={() => {}} onClose={close} />
      )}
    </div>
  );
}
