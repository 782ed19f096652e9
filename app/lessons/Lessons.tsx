import { useEffect, useMemo, type ReactNode } from 'react';
import { sharedSetOn } from '../exercises/sets/pages.ts';
import { SetPage } from '../exercises/sets/SetPage.tsx';
import { usePlayground } from '../store/playground.ts';
import { Notice } from '../ui/Notice.tsx';
import { COURSE } from './course.ts';
import { CourseList } from './CourseList.tsx';
import styles from './Lessons.module.css';
import { LessonPage } from './LessonPage.tsx';
import { followOtherTabs, useSaved } from '../store/savedLessons.ts';

followOtherTabs();

/** The "Lessons" tab: the course, one lesson, or a lecturer's set of exercises. */
export default function Lessons(): ReactNode {
  const visit = usePlayground((state) => state.visit);
  const id = usePlayground(({ view }) => view.lesson?.id);
  const practice = usePlayground(({ view }) => view.practice);
  const homework = usePlayground(({ view }) => view.homework);
  const place = useMemo(() => sharedSetOn({ practice, homework }), [practice, homework]);
  const isRefused = useSaved((state) => state.isRefused);
  const lesson = COURSE.find((each) => each.id === id);
  useTitle(lesson?.title ?? place?.shared.set.title);
  return (
    <div key={visit} className={styles.tab}>
      {isRefused && (
        <Notice tone="warning">
          <strong>Your progress and exercises are not saved, and a reload will lose them.</strong>{' '}
          The browser’s storage is full or blocked.
        </Notice>
      )}
      {id !== undefined && !lesson && (
        <Notice tone="error">There is no lesson “{id.slice(0, 80)}”. Choose one below.</Notice>
      )}
      {lesson && <LessonPage lesson={lesson} />}
      {!lesson && (place ? <SetPage {...place} /> : <CourseList />)}
    </div>
  );
}

/** Tells lessons apart among tabs, bookmarks and the browser's history. */
function useTitle(title: string | undefined): void {
  useEffect(() => {
    const usual = document.title;
    if (title) document.title = `${title} · ${usual}`;
    return () => {
      document.title = usual;
    };
  }, [title]);
}
