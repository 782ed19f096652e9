import type { ReactNode } from 'react';
import type { ExerciseKind, ExerciseOf } from '../../engine/protocol.ts';
import { Pane } from '../ui/Pane.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import styles from './Exercises.module.css';

type Given = ExerciseOf<Exclude<ExerciseKind, 'query'>>;

function partsOf(question: Given): Record<string, string> {
  switch (question.kind) {
    case 'data':
      return { 'Query A': question.left, 'Query B': question.right };
    case 'rows':
    case 'nullable':
      return { Query: question.query };
    case 'guards':
      return {
        'For any': question.given.join('\n'),
        'Rewrite from': question.from,
        To: question.to,
      };
  }
}

/** The SQL that an exercise asks about, in the place of the editor. */
export function GivenSql({ question }: { question: Given }): ReactNode {
  return (
    <Pane label="The exercise’s SQL">
      <div className={styles.given} tabIndex={0}>
        {Object.entries(partsOf(question)).map(([title, sql]) => (
          <div key={title}>
            <PanelHeader title={title} />
            <pre>{sql.trim()}</pre>
          </div>
        ))}
      </div>
    </Pane>
  );
}
