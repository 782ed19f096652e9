import { useEffect, useRef, type ReactNode } from 'react';
import { QueryFrame } from '../editor/QueryPanel.tsx';
import { SqlEditor } from '../editor/SqlEditor.tsx';
import { DataSection } from '../layout/DataSection.tsx';
import { useIsNarrow } from '../layout/useIsNarrow.ts';
import { editText } from '../store/edits.ts';
import { usePlayground } from '../store/playground.ts';
import styles from './Classroom.module.css';

interface ClassroomProps {
  /** What to read before looking at the query. */
  readonly heading: ReactNode;
  /** What to do with it. */
  readonly children: ReactNode;
  readonly queryTools?: ReactNode;
  readonly outputs: ReactNode;
}

/** A guide beside the playground's own editor and data, or on a phone around them. */
export function Classroom({ heading, children, queryTools, outputs }: ClassroomProps): ReactNode {
  const isNarrow = useIsNarrow();
  const query = usePlayground((state) => state.scenario.query);
  // The link that led here is gone, and the keyboard would start again from the page's header.
  const start = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.hasFocus()) start.current?.focus({ preventScroll: true });
  }, []);

  // Without the list of warnings, whose fixes are often the exercise's answer.
  const editor = (
    <QueryFrame
      title="Query"
      query={query}
      actions={queryTools}
      onFormatted={(formatted) => editText({ query: formatted })}
    >
      <SqlEditor source="query" />
    </QueryFrame>
  );
  if (isNarrow) {
    return (
      <div className={styles.stacked}>
        <div ref={start} className={styles.guide} tabIndex={-1}>
          {heading}
        </div>
        <div className={styles.data}>
          <DataSection />
        </div>
        <div className={styles.query}>{editor}</div>
        <div className={styles.guide}>{children}</div>
        {outputs}
      </div>
    );
  }
  return (
    <div className={styles.room}>
      <div ref={start} className={styles.guide} tabIndex={-1}>
        {heading}
        {children}
      </div>
      <div className={styles.bench}>
        <div className={styles.inputs}>
          {editor}
          <DataSection />
        </div>
        {outputs}
      </div>
    </div>
  );
}
