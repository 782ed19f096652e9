import { useCallback, useEffect, useRef, type ReactNode, type RefObject } from 'react';
import type { Attempt, Exercise } from '../../engine/protocol.ts';
import { answerTo } from '../../engine/workbench/homework/questions.ts';
import lessonStyles from '../lessons/Lessons.module.css';
import { SolverButton, SolverStatus } from '../solver/SolverControls.tsx';
import { useOfferedJob } from '../solver/useOfferedJob.ts';
import { editText } from '../store/edits.ts';
import { useKeptState } from '../store/keptState.ts';
import { recordProgress } from '../store/savedLessons.ts';
import { useRequest } from '../store/useRequest.ts';
import { Button } from '../ui/Button.tsx';
import { AnswerFields } from './AnswerFields.tsx';
import { useAttempt, type QuestionProps } from './attempt.ts';
import styles from './Exercises.module.css';
import { gradeInWorker, startSolver } from './grader.ts';
import { GradeView } from './GradeView.tsx';
import { Hint } from './Hint.tsx';
import { RestoreButton } from './RestoreButton.tsx';

interface Check {
  readonly answer: Attempt | undefined;
  readonly count: number;
}

/** An exercise that holds its answer, and so is graded on the spot. `question` must be memoized. */
export function ExerciseStage(props: QuestionProps<Exercise>): ReactNode {
  const { id, question } = props;
  const attempt = useAttempt(id, question);
  const answer = answerTo(question, attempt);
  const [checked, setChecked] = useKeptState<Check | undefined>(`check of ${id}`, undefined);
  const gradeRef = useRef<HTMLDivElement>(null);
  const isStale = checked && JSON.stringify(checked.answer) !== JSON.stringify(answer);

  return (
    <>
      <AnswerFields {...props} attempt={attempt} />
      <div className={lessonStyles.footer}>
        <Button
          variant="primary"
          onClick={() => setChecked({ answer, count: (checked?.count ?? 0) + 1 })}
        >
          Check my answer
        </Button>
        <RestoreButton question={question} />
      </div>
      <div ref={gradeRef} className={lessonStyles.stage} role="status" aria-label="Grade">
        {isStale && (
          <p className={lessonStyles.muted}>You have changed your answer since this check.</p>
        )}
        {checked && (
          <Grading key={checked.count} {...props} answer={checked.answer} place={gradeRef} />
        )}
      </div>
      <Hint text={question.hint} />
      {checked && question.kind === undefined && (
        <details>
          <summary>One right answer</summary>
          <pre className={styles.sql}>{question.answer}</pre>
        </details>
      )}
    </>
  );
}

interface GradingProps extends QuestionProps<Exercise> {
  readonly answer: Attempt | undefined;
  /** Scrolled into sight, since on a phone it may lie below the screen. */
  readonly place: RefObject<HTMLElement | null>;
}

/** The search answers first. Where that leaves room for doubt, the solver grades once more. */
function Grading({ id, question, dialect, answer, place }: GradingProps): ReactNode {
  const { value: searched, error } = useRequest(
    useCallback(
      async (signal: AbortSignal) =>
        answer && gradeInWorker(question, answer, { dialect, usesSolver: false, signal }),
      [question, dialect, answer],
    ),
  );
  const isUnproved = searched?.kind === 'passed' && searched.assurance.kind === 'searched';
  const job = useOfferedJob(
    useCallback(
      async (signal: AbortSignal) => {
        await startSolver(signal);
        return answer && gradeInWorker(question, answer, { dialect, usesSolver: true, signal });
      },
      [question, dialect, answer],
    ),
    isUnproved,
  );
  // A solver that took too long takes nothing away.
  const grade = job.value && job.value.kind !== 'unmarked' ? job.value : searched;
  useEffect(() => {
    if (searched?.kind === 'passed') recordProgress(id, { passed: grade?.kind === 'passed' });
  }, [id, searched, grade]);
  useEffect(() => {
    place.current?.scrollIntoView({ block: 'nearest' });
  }, [place, grade, error]);

  if (!answer) {
    const first = question.kind === undefined ? 'Write a query first.' : 'Give an answer first.';
    return <p className={lessonStyles.note}>{first}</p>;
  }
  if (error) return <p className={lessonStyles.note}>The check did not run. {error}</p>;
  if (!grade) return <p className={lessonStyles.muted}>Checking your answer…</p>;
  return (
    <>
      <GradeView grade={grade} wrong="Not yet.">
        {grade.kind === 'broken' && question.kind === undefined && (
          <Button size="small" onClick={() => editText({ setup: grade.setup })}>
            Load this data
          </Button>
        )}
      </GradeView>
      {isUnproved && job.status !== 'done' && (
        <div className={styles.solver}>
          {job.status === 'unasked' && <SolverButton onClick={job.accept}>Prove</SolverButton>}
          <SolverStatus job={job} activity="Trying to prove it…" />
        </div>
      )}
    </>
  );
}
