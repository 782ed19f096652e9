import type { ReactNode } from 'react';
import type { ImportQuestion } from '../../../engine/protocol.ts';
import fields from '../fields.module.css';
import styles from './Import.module.css';

interface QuestionsProps {
  readonly questions: readonly ImportQuestion[];
  readonly onAnswer: (id: string, answer: string) => void;
}

/** What the text leaves open, and what was changed or left out in reading it. */
export function Doubts({
  questions,
  warnings,
  onAnswer,
}: QuestionsProps & { readonly warnings: readonly string[] }): ReactNode {
  const doubts = questions.filter(({ doubt }) => doubt !== undefined);
  if (doubts.length + warnings.length === 0) return null;
  return (
    <ul className={styles.doubts} aria-label="To check">
      {doubts.map((question) => (
        <li key={question.id}>
          <p>{question.doubt}</p>
          <Choice question={question} onAnswer={onAnswer} />
        </li>
      ))}
      {warnings.map((warning) => (
        <li key={warning}>{warning}</li>
      ))}
    </ul>
  );
}

/** The guesses that are most likely right. */
export function Settings({ questions, onAnswer }: QuestionsProps): ReactNode {
  const settings = questions.filter(({ doubt }) => doubt === undefined);
  if (settings.length === 0) return null;
  return (
    <div className={styles.settings}>
      {settings.map((question) => (
        <Choice key={question.id} question={question} onAnswer={onAnswer} />
      ))}
    </div>
  );
}

function Choice({
  question,
  onAnswer,
}: { question: ImportQuestion } & Pick<QuestionsProps, 'onAnswer'>): ReactNode {
  const { id, label, options, answer } = question;
  return (
    <label className={styles.choice}>
      {label}
      <select
        className={fields.field}
        value={answer}
        onChange={(event) => onAnswer(id, event.target.value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </label>
  );
}
