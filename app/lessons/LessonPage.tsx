import { useEffect, useLayoutEffect, useMemo, useRef, type ReactNode } from 'react';
import { LESSON_STAGES, type LessonStage } from '../../engine/workbench/links/linkSchema.ts';
import { ExerciseOutputs } from '../exercises/ExerciseOutputs.tsx';
import { ExerciseStage } from '../exercises/ExerciseStage.tsx';
import { TaskText } from '../exercises/TaskText.tsx';
import { CurtainButton } from '../layout/Curtain.tsx';
import { selectTab } from '../store/edits.ts';
import { fillLesson, lessonHash, openPage } from '../store/navigation.ts';
import { BLANK, usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { Placeholder } from '../ui/Placeholder.tsx';
import { ChangeStage } from './ChangeStage.tsx';
import { Classroom } from './Classroom.tsx';
import { COURSE, partOf } from './course.ts';
import { exerciseOf, scenarioOf, type Lesson } from './lesson.ts';
import { LessonResults } from './LessonResults.tsx';
import styles from './Lessons.module.css';
import { PredictStage, RevealStage } from './Prediction.tsx';
import { Prose } from './Prose.tsx';
import { goToStage } from './stages.ts';

const STAGE_NAMES: Record<LessonStage, string> = {
  predict: 'Predict',
  reveal: 'Reveal',
  change: 'Change',
  exercise: 'Exercise',
};

export function LessonPage({ lesson }: { lesson: Lesson }): ReactNode {
  const stage = usePlayground(({ view }) => view.lesson?.stage ?? 'predict');
  // `#lesson=ID` is read before the course has been fetched, so its scenario is filled in here.
  const isUnfilled = usePlayground(({ scenario }) => scenario === BLANK);
  useLayoutEffect(() => {
    if (isUnfilled) fillLesson(scenarioOf(lesson));
  }, [isUnfilled, lesson]);

  // The button that led here is gone, so the focus moves to what there is to read next.
  const task = useRef<HTMLParagraphElement>(null);
  const body = useRef<HTMLElement>(null);
  const shownStage = useRef(stage);
  useEffect(() => {
    if (shownStage.current !== stage) (stage === 'exercise' ? task : body).current?.focus();
    shownStage.current = stage;
  }, [stage]);

  const exercise = useMemo(() => exerciseOf(lesson), [lesson]);
  if (isUnfilled) return null;
  const question = stage === 'exercise' ? exercise : undefined;
  const { dialect } = lesson.exercise;
  const heading = (
    <>
      <Heading lesson={lesson} stage={stage} />
      {(stage === 'predict' || stage === 'reveal') && (
        <p>
          <Prose text={lesson.intro} />
        </p>
      )}
      {stage === 'exercise' && (
        <p ref={task} tabIndex={-1} className={styles.task}>
          <TaskText question={exercise} />
        </p>
      )}
    </>
  );
  const outputs =
    stage === 'predict' ? (
      <div className={styles.waiting}>
        <Placeholder title="The results are hidden until you have predicted them." />
      </div>
    ) : (
      <LessonResults lesson={lesson} />
    );
  return (
    <Classroom
      heading={heading}
      queryTools={stage === 'change' && <CurtainButton />}
      outputs={question ? <ExerciseOutputs question={question} dialect={dialect} /> : outputs}
      question={question}
    >
      <section ref={body} className={styles.stage} tabIndex={-1} aria-label={STAGE_NAMES[stage]}>
        {stage === 'predict' && <PredictStage lesson={lesson} />}
        {stage === 'reveal' && <RevealStage lesson={lesson} />}
        {stage === 'change' && <ChangeStage lesson={lesson} />}
        {question && <ExerciseStage id={lesson.id} question={question} dialect={dialect} />}
      </section>
      <Footer lesson={lesson} stage={stage} />
    </Classroom>
  );
}

interface Place {
  readonly lesson: Lesson;
  readonly stage: LessonStage;
}

function Heading({ lesson, stage }: Place): ReactNode {
  return (
    <>
      <div className={styles.place}>
        Lesson {COURSE.indexOf(lesson) + 1} of {COURSE.length} · {partOf(lesson)?.title}
        <Button variant="quiet" size="small" onClick={() => selectTab('lessons')}>
          All lessons
        </Button>
      </div>
      <h2>{lesson.title}</h2>
      <nav className={styles.stages} aria-label="Parts of the lesson">
        {LESSON_STAGES.map((each, index) => (
          <Button
            key={each}
            size="small"
            aria-current={each === stage ? 'step' : undefined}
            onClick={() => goToStage(lesson, each)}
          >
            {index + 1} {STAGE_NAMES[each]}
          </Button>
        ))}
      </nav>
    </>
  );
}

function Footer({ lesson, stage }: Place): ReactNode {
  const next = COURSE.at(COURSE.indexOf(lesson) + 1);
  const openPlayground = (): void => openPage({ scenario: usePlayground.getState().scenario });
  switch (stage) {
    case 'predict':
      return (
        <Button variant="primary" onClick={() => goToStage(lesson, 'reveal')}>
          Reveal the answer
        </Button>
      );
    case 'reveal':
      return (
        <Button variant="primary" onClick={() => goToStage(lesson, 'change')}>
          Next: change something
        </Button>
      );
    case 'change':
      return (
        <div className={styles.footer}>
          <Button variant="primary" onClick={() => goToStage(lesson, 'exercise')}>
            Next: the exercise
          </Button>
          <Button variant="quiet" onClick={openPlayground}>
            Open in playground
          </Button>
        </div>
      );
    case 'exercise':
      if (!next) return <p>This is the last lesson. The Bugs tab has many more real mistakes.</p>;
      return <a href={lessonHash(next.id)}>Next lesson: {next.title}</a>;
  }
}
