import { useCallback, type ReactNode } from 'react';
import type { ExerciseOf } from '../../engine/protocol.ts';
import { LessonResults } from '../lessons/LessonResults.tsx';
import { searchQueue } from '../search/useSearch.ts';
import { usePlayground } from '../store/playground.ts';
import { useRequest } from '../store/useRequest.ts';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import type { QuestionProps } from './attempt.ts';
import styles from './Exercises.module.css';
import { ShownResults } from './ShownResults.tsx';

/** What an exercise shows under its SQL and its data. Nothing, where that would be the answer. */
export function ExerciseOutputs({ question, dialect }: Omit<QuestionProps, 'id'>): ReactNode {
  switch (question.kind) {
    case undefined:
      return <LessonResults />;
    case 'data':
      return <PairResults question={question} dialect={dialect} />;
    case 'rows':
    case 'nullable':
    case 'guards':
      return null;
  }
}

function PairResults(props: Omit<QuestionProps<ExerciseOf<'data'>>, 'id'>): ReactNode {
  const { question, dialect } = props;
  const { left, right } = question;
  const setup = usePlayground((state) => state.scenario.setup);
  const { value: results, error } = useRequest(
    useCallback(
      (signal: AbortSignal) =>
        searchQueue.call((api) => api.pairResults({ setup, left, right }, { dialect }), { signal }),
      [setup, left, right, dialect],
    ),
  );
  return (
    <section className={styles.pair} aria-label="Results">
      <PanelHeader title="Results on your data" />
      {error && <p>{error}</p>}
      {results && <ShownResults results={results} />}
    </section>
  );
}
