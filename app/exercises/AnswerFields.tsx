import { useCallback, type ReactNode } from 'react';
import type { Attempt, ExerciseOf, PosedExercise } from '../../engine/protocol.ts';
import { filledLines } from '../../engine/workbench/homework/questions.ts';
import lessonStyles from '../lessons/Lessons.module.css';
import { searchQueue } from '../search/useSearch.ts';
import { recordProgress } from '../store/savedLessons.ts';
import { useRequest } from '../store/useRequest.ts';
import type { QuestionProps } from './attempt.ts';
import { Choices } from './Choices.tsx';
import { RowsField } from './RowsField.tsx';

type FieldProps<Asked extends PosedExercise = PosedExercise> = QuestionProps<Asked> & {
  readonly attempt: Attempt;
};

/** Says how to answer, and takes the answer where the editor and the grid do not. */
export function AnswerFields({ question, ...rest }: FieldProps): ReactNode {
  switch (question.kind) {
    case undefined:
      return (
        <p className={lessonStyles.muted}>
          Write it in the Query panel. It has to be right on any data, not only on these rows. A
          column marked ? may hold NULL.
        </p>
      );
    case 'data':
      return (
        <p className={lessonStyles.muted}>
          Type into the Data panel until the two queries give different results. Only rows count:
          the tables and their constraints stay as they are.
        </p>
      );
    case 'rows':
    case 'nullable':
      return <PredictionField question={question} {...rest} />;
    case 'guards':
      return (
        <Choices
          legend="Guards"
          help="Tick enough to make the rule sound, and none that it could do without."
          choices={filledLines(question.choices).map((choice) => ({
            value: choice,
            label: choice,
          }))}
          chosen={rest.attempt.guards}
          onChange={(guards) => recordProgress(rest.id, { guards })}
        />
      );
  }
}

function PredictionField(props: FieldProps<ExerciseOf<'rows' | 'nullable'>>): ReactNode {
  const { id, question, dialect, attempt } = props;
  const { kind, setup, query } = question;
  const { value: shape, error } = useRequest(
    useCallback(
      (signal: AbortSignal) =>
        searchQueue.call((api) => api.resultShape({ setup, query }, { dialect }), { signal }),
      [setup, query, dialect],
    ),
  );
  if (error) return <p className={lessonStyles.note}>This exercise has a fault. {error}</p>;
  if (!shape) return null;
  if (kind === 'rows') {
    return (
      <RowsField {...shape} rows={attempt.rows} onChange={(rows) => recordProgress(id, { rows })} />
    );
  }
  return (
    <Choices
      legend="Columns"
      help="Tick each that may be NULL on any data that the tables allow, not only on these rows."
      choices={shape.names.map((label, value) => ({ value, label }))}
      chosen={attempt.nullable}
      onChange={(nullable) => recordProgress(id, { nullable })}
    />
  );
}
