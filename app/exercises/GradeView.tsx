import type { ReactNode } from 'react';
import type { Grade } from '../../engine/protocol.ts';
import { reasonFor } from '../../engine/workbench/homework/wording.ts';
import lessonStyles from '../lessons/Lessons.module.css';
import { DataAndResults } from '../search/DataAndResults.tsx';
import styles from './Exercises.module.css';
import { Passed } from './Passed.tsx';
import { ShownResults } from './ShownResults.tsx';

interface GradeViewProps {
  readonly grade: Grade;
  /** Opens what is said of a wrong answer. */
  readonly wrong: string;
  /** What can be done with the breaking data. */
  readonly children?: ReactNode;
}

export function GradeView({ grade, wrong, children }: GradeViewProps): ReactNode {
  switch (grade.kind) {
    case 'passed':
      return <Passed title="Passed.">{reasonFor(grade)}</Passed>;
    case 'unmarked':
      return (
        <p className={lessonStyles.note}>
          <strong>Not marked.</strong> {grade.message}
        </p>
      );
    case 'refused':
      return (
        <p className={lessonStyles.note}>
          <strong>{wrong}</strong> {grade.message}
        </p>
      );
    case 'broken':
      return (
        <div className={styles.broken}>
          <strong>
            {wrong} {grade.message}
          </strong>
          <DataAndResults tables={grade.tables}>
            {grade.results.length > 0 && <ShownResults results={grade.results} />}
          </DataAndResults>
          {children}
        </div>
      );
  }
}
