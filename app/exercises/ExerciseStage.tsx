import { useCallback, useEffect, useRef, type ReactNode, type RefObject } from 'react';
import type { Breakage, DialectName, Exercise, Grade } from '../../engine/protocol.ts';
import { counted } from '../../engine/base/wording.ts';
import { FoundData } from '../search/FoundData.tsx';
import { searchQueue } from '../search/useSearch.ts';
import { editText } from '../store/edits.ts';
import { useKeptState } from '../store/keptState.ts';
import { isBlank, usePlayground } from '../store/playground.ts';
import { useRequest } from '../store/useRequest.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import styles from '../lessons/Lessons.module.css';
import { Prose } from '../lessons/Prose.tsx';
import { progressOf, recordProgress } from '../store/savedLessons.ts';

interface ExerciseProps {
  /** What its progress is kept under. */
  readonly id: string;
  readonly exercise: Exercise;
  readonly dialect?: DialectName;
}

interface Check {
  readonly query: string;
  readonly count: number;
}

export function ExerciseStage({ id, exercise, dialect }: ExerciseProps): ReactNode {
  const { setup, query } = usePlayground((state) => state.scenario);
  const [checked, setChecked] = useKeptState<Check | undefined>(`check of ${id}`, undefined);
  const gradeRef = useRef<HTMLDivElement>(null);

  // Only typing is recorded. Opening a link or emptying the editor leaves an earlier attempt.
  useEffect(() => {
    const opened = usePlayground.getState();
    if (opened.scenario.query === '') editText({ query: progressOf(id).query ?? '' });
    return usePlayground.subscribe(({ scenario, view, visit }, previous) => {
      const isHere = visit === opened.visit && view.lesson?.stage === opened.view.lesson?.stage;
      if (isHere && scenario.query !== previous.scenario.query && !isBlank(scenario.query)) {
        recordProgress(id, { query: scenario.query });
      }
    });
  }, [id]);

  return (
    <>
      <p className={styles.muted}>
        Write it in the Query panel. It has to be right on any data, not only on these rows. A
        column marked ? may hold NULL.
      </p>
      <div className={styles.footer}>
        <Button
          variant="primary"
          onClick={() => setChecked({ query, count: (checked?.count ?? 0) + 1 })}
        >
          Check my answer
        </Button>
        {setup !== exercise.setup && (
          <Button onClick={() => editText({ setup: exercise.setup })}>Put the data back</Button>
        )}
      </div>
      <div ref={gradeRef} className={styles.stage} role="status" aria-label="Grade">
        {checked && checked.query !== query && (
          <p className={styles.muted}>You have changed the query since this check.</p>
        )}
        {checked && (
          <Grading
            key={checked.count}
            id={id}
            exercise={exercise}
            dialect={dialect}
            query={checked.query}
            place={gradeRef}
          />
        )}
      </div>
      {exercise.hint && (
        <details>
          <summary>Hint</summary>
          <Prose text={exercise.hint} />
        </details>
      )}
      {checked && (
        <details>
          <summary>One right answer</summary>
          <pre className={styles.answer}>{exercise.answer}</pre>
        </details>
      )}
    </>
  );
}

interface GradingProps extends ExerciseProps {
  readonly query: string;
  /** Scrolled into sight, since on a phone it may lie below the screen. */
  readonly place: RefObject<HTMLElement | null>;
}

function Grading({ id, exercise, dialect, query, place }: GradingProps): ReactNode {
  const { setup, answer } = exercise;
  const { value: grade, error } = useRequest(
    useCallback(
      async (signal: AbortSignal): Promise<Grade> => {
        if (isBlank(query)) return { kind: 'refused', message: 'Write a query first.' };
        const graded = await searchQueue.call<Grade>(
          (api) => api.gradeQuery({ setup, answer, dialect }, query),
          { signal },
        );
        if (graded.kind === 'passed') recordProgress(id, { passed: true });
        return graded;
      },
      [id, setup, answer, dialect, query],
    ),
  );
  useEffect(() => {
    place.current?.scrollIntoView({ block: 'nearest' });
  }, [place, grade, error]);
  if (error) return <p className={styles.note}>The check did not run. {error}</p>;
  if (!grade) return <p className={styles.muted}>Looking for data that breaks your query…</p>;
  switch (grade.kind) {
    case 'refused':
      return <p className={styles.note}>{grade.message}</p>;
    case 'broken':
      return <Broken {...grade} />;
    case 'passed':
      return (
        <p className={styles.passed}>
          <strong>
            <Icon name="check" /> Passed.
          </strong>{' '}
          Your query agreed with the reference answer on all {counted(grade.databases, 'database')}{' '}
          that were tried.
        </p>
      );
  }
}

function Broken({ tables, setup, expected, actual }: Breakage): ReactNode {
  const results = [{ ...expected, name: 'It should return' }];
  if (actual.status === 'ok') results.push({ ...actual, name: 'Yours returns' });
  return (
    <div className={styles.broken}>
      <strong>Not yet. This data breaks your query.</strong>
      <FoundData tables={tables} />
      <FoundData tables={results} label="The two results" />
      {actual.status !== 'ok' && <p>Yours does not finish. {actual.message}</p>}
      <Button size="small" onClick={() => editText({ setup })}>
        Load this data
      </Button>
    </div>
  );
}
