import type { ReactNode } from 'react';
import { OpenedSets } from '../exercises/sets/OpenedSets.tsx';
import { OwnSets } from '../exercises/sets/OwnSets.tsx';
import { isEmbedded } from '../store/embedded.ts';
import { lessonHash } from '../store/navigation.ts';
import { Icon } from '../ui/Icon.tsx';
import { COURSE, PARTS, type CoursePart } from './course.ts';
import styles from './CourseList.module.css';
import { progressOf, type Progress } from '../store/savedLessons.ts';

export function CourseList(): ReactNode {
  const lessons = COURSE.map((lesson) => ({ ...lesson, progress: progressOf(lesson.id) }));
  const done = lessons.filter(({ progress }) => progress.passed).length;
  const next = lessons.find(({ progress }) => !progress.passed);
  return (
    <div className={styles.course}>
      <h2>A short course on NULL and the optimizer</h2>
      <p>
        In each lesson you predict what a query returns, see why, change something, and solve an
        exercise. You need to know <code>SELECT</code>, <code>JOIN</code> and <code>GROUP BY</code>.
      </p>
      <p className={styles.muted}>
        {done} of {lessons.length} done. {!isEmbedded && 'Progress is kept in this browser. '}
        {next && (
          <a href={lessonHash(next.id)}>
            {done === 0 ? 'Start' : 'Go on'} with “{next.title}”
          </a>
        )}
      </p>
      <div className={styles.parts} role="group" aria-label="Lessons">
        {PARTS.map((part) => (
          <Part key={part.title} {...part} />
        ))}
      </div>
      <OpenedSets />
      {!isEmbedded && <OwnSets />}
    </div>
  );
}

function Part({ title, lessons }: CoursePart): ReactNode {
  return (
    <section>
      <h3>{title}</h3>
      <ol className={styles.list} aria-label={title}>
        {lessons.map((lesson) => (
          <li key={lesson.id}>
            <a href={lessonHash(lesson.id)}>
              <span className={styles.number}>{COURSE.indexOf(lesson) + 1}</span>
              <span className={styles.title}>{lesson.title}</span>
              <Status {...progressOf(lesson.id)} />
            </a>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Status({ passed, ...begun }: Progress): ReactNode {
  if (!passed) {
    return Object.values(begun).some(Boolean) && <span className={styles.muted}>Started</span>;
  }
  return (
    <span className={styles.done}>
      <Icon name="check" /> Done
    </span>
  );
}
