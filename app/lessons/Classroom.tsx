import type { ReactNode } from 'react';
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
        <div className={styles.guide}>{heading}</div>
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
      <article className={styles.guide}>
        {heading}
        {children}
      </article>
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
