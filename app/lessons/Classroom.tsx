import { useEffect, useRef, type ReactNode } from 'react';
import type { PosedExercise } from '../../engine/protocol.ts';
import { QueryFrame } from '../editor/QueryPanel.tsx';
import { SqlEditor } from '../editor/SqlEditor.tsx';
import { GivenSql } from '../exercises/GivenSql.tsx';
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
  /** The exercise on show. Unless it asks for a query, its own SQL stands in the editor's place. */
  readonly question?: PosedExercise;
}

/** A guide beside the playground's own editor and data, or on a phone around them. */
export function Classroom(props: ClassroomProps): ReactNode {
  const { heading, children, queryTools, outputs, question } = props;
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
  const given = question?.kind !== undefined && <GivenSql question={question} />;
  const hasData = question?.kind !== 'guards';
  if (isNarrow) {
    const sql = <div className={given ? styles.given : styles.query}>{given || editor}</div>;
    // What is to be read comes before what is to be typed.
    const isDataTyped = question?.kind === 'data';
    return (
      <div className={styles.stacked}>
        <div ref={start} className={styles.guide} tabIndex={-1}>
          {heading}
        </div>
        {isDataTyped && sql}
        {hasData && (
          <div className={styles.data}>
            <DataSection />
          </div>
        )}
        {!isDataTyped && sql}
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
        {hasData ? (
          <div className={styles.inputs} data-tall={question !== undefined}>
            {given || editor}
            <DataSection />
          </div>
        ) : (
          given
        )}
        {outputs}
      </div>
    </div>
  );
}
