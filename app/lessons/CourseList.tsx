import type { ReactNode } from 'react';
import { OpenedSets } from '../exercises/sets/OpenedSets.tsx';
import { OwnSets } from '../exercises/sets/OwnSets.tsx';
import { isEmbedded } from '../store/embedded.ts';
import { lessonHash } from '../store/navigation.ts';
import { Icon } from '../ui/Icon.tsx';
import { COURSE } from './course.ts';
import styles from './CourseList.module.css';
import { progressOf, type Progress } from '../store/savedLessons.ts';

export function CourseList(): ReactNode {
  const lessons = COURSE.map((lesson) => ({ ...lesson, progress: progressOf(lesson.id) }));
  const done = lessons.filter(({ progress }) => progress.passed).length;
  const next = lessons.find(({ progress }) => !progress.passed);
  return (
    <div className={styles.course}>
      <h2>A short course on NULL</h2>
      <p>
        In each lesson you predict what a query returns, see why, change something, and write a
        query of your own. You need to know <code>SELECT</code>, <code>JOIN</code> and{' '}
        <code>GROUP BY</code>.
      </p>
      <p className={styles.muted}>
        {done} of {lessons.length} done. {!isEmbedded && 'Progress is kept in this browser. '}
        {next && (
          <a href={lessonHash(next.id)}>
            {done === 0 ? 'Start' : 'Go on'} with “{next.title}”
          </a>
        )}
      </p>
      <ol className={styles.list} aria-label="Lessons">
        {lessons.map(({ id, title, progress }, index) => (
          <li key={id}>
            <a href={lessonHash(id)}>
              <span className={styles.number}>{index + 1}</span>
              <span className={styles.title}>{title}</span>
              <Status {...progress} />
            </a>
          </li>
        ))}
      </ol>
      <OpenedSets />
      {!isEmbedded && <OwnSets />}
    </div>
  );
}

function Status({ passed, ...begun }: Progress): ReactNode {
  if (!passed)
    return Object.values(begun).some(Boolean) && <span className={styles.muted}>Started</span>;
  return (
    <span className={styles.done}>
      <Icon name="check" /> Done
    </span>
  );
}
