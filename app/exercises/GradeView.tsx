import type { ReactNode } from 'react';
import { counted } from '../../engine/base/wording.ts';
import type { Grade, ShownResult } from '../../engine/protocol.ts';
import { reasonFor } from '../../engine/workbench/homework/wording.ts';
import lessonStyles from '../lessons/Lessons.module.css';
import { FoundData } from '../search/FoundData.tsx';
import { Icon } from '../ui/Icon.tsx';
import styles from './Exercises.module.css';

export function ShownResults({ results }: { results: readonly ShownResult[] }): ReactNode {
  return (
    <>
      <FoundData tables={results.filter(({ failure }) => !failure)} label="The results" />
      {results.map(({ name, failure, omitted }) => {
        if (failure) return <p key={name}>{`${name}: no result. ${failure}`}</p>;
        return omitted > 0 && <p key={name}>{`${name}: ${counted(omitted, 'more row')}.`}</p>;
      })}
    </>
  );
}

export function Passed({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <p className={styles.passed}>
      <strong>
        <Icon name="check" /> {title}
      </strong>{' '}
      {children}
    </p>
  );
}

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
          <FoundData tables={grade.tables} />
          <ShownResults results={grade.results} />
          {children}
        </div>
      );
  }
}
