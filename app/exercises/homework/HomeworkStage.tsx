import { useCallback, type ReactNode } from 'react';
import type { Expected, Preview, PosedExercise } from '../../../engine/protocol.ts';
import styles from '../../lessons/Lessons.module.css';
import { searchQueue } from '../../search/useSearch.ts';
import { useKeptState } from '../../store/keptState.ts';
import { isBlank } from '../../store/playground.ts';
import { useRequest } from '../../store/useRequest.ts';
import { Button } from '../../ui/Button.tsx';
import { AnswerFields } from '../AnswerFields.tsx';
import { useAttempt, type QuestionProps } from '../attempt.ts';
import { Hint } from '../Hint.tsx';
import { Passed } from '../Passed.tsx';
import { RestoreButton } from '../RestoreButton.tsx';

/** An exercise without its answer. Only a query can be tried, and only on the visible data. */
export function HomeworkStage(props: QuestionProps): ReactNode {
  const { id, question } = props;
  const attempt = useAttempt(id, question, true);
  const { query = '' } = attempt;
  const [checked, setChecked] = useKeptState<string | undefined>(`check of ${id}`, undefined);
  return (
    <>
      <AnswerFields {...props} attempt={attempt} />
      <div className={styles.footer}>
        {'expected' in question && (
          <Button variant="primary" disabled={isBlank(query)} onClick={() => setChecked(query)}>
            Check my rows
          </Button>
        )}
        <RestoreButton question={question} />
      </div>
      {'expected' in question && (
        <div role="status" aria-label="Check" className={styles.stage}>
          {checked === query && <RowCheck {...props} question={question} query={query} />}
        </div>
      )}
      <Hint text={question.hint} />
    </>
  );
}

type RowCheckProps = QuestionProps<Extract<PosedExercise, { expected: Expected }>> & {
  query: string;
};

/** On a phone it may lie below the screen. */
const scrollIntoSight = (element: HTMLElement | null): void =>
  element?.scrollIntoView({ block: 'nearest' });

function RowCheck({ question, dialect, query }: RowCheckProps): ReactNode {
  const { value: preview, error } = useRequest(
    useCallback(
      (signal: AbortSignal) =>
        searchQueue.call<Preview>((api) => api.previewQuery(question, query, { dialect }), {
          signal,
        }),
      [question, dialect, query],
    ),
  );
  if (error) return <p className={styles.note}>The check did not run. {error}</p>;
  if (!preview) return <p className={styles.muted}>Checking your rows…</p>;
  return (
    <div ref={scrollIntoSight}>
      {preview.verdict === 'matches' ? (
        <Passed title={preview.message}>
          That is no mark yet: your query will be tried on other data too, NULLs included.
        </Passed>
      ) : (
        <p className={styles.note}>{preview.message}</p>
      )}
    </div>
  );
}
