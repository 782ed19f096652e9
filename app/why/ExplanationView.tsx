import type { ReactNode } from 'react';
import type { Decision, Explanation, NullSource, Story } from '../../engine/explain/why/model.ts';
import { PhraseText } from '../ui/PhraseText.tsx';
import styles from './ExplanationView.module.css';
import { TruthLines } from './TruthLines.tsx';

interface ExplanationViewProps {
  readonly explanation: Explanation;
  /** Makes the sources of NULLs into buttons. */
  readonly onSource?: (source: NullSource) => void;
  /** Small buttons, set beside the title. */
  readonly tools?: ReactNode;
}

/** A row's story under one plan or two, and the place where they part. */
export function ExplanationView({ explanation, onSource, tools }: ExplanationViewProps): ReactNode {
  const { title, stories, parting, blame } = explanation;
  return (
    <div className={styles.explanation}>
      <div className={styles.header}>
        <h2 className={styles.title}>
          <PhraseText phrase={title} />
        </h2>
        {tools}
      </div>
      {stories.map((story, index) => (
        <StoryView key={index} story={story} isFirst={index === 0} onSource={onSource} />
      ))}
      {parting && (
        <p className={styles.parting}>
          <PhraseText phrase={parting} />
        </p>
      )}
      {blame && (
        <p className={styles.blame}>
          <PhraseText phrase={blame} />
        </p>
      )}
    </div>
  );
}

type StoryProps = Pick<ExplanationViewProps, 'onSource'> & { story: Story; isFirst: boolean };

function StoryView({ story, isFirst, onSource }: StoryProps): ReactNode {
  const { plan, verdict, summary, decisions } = story;
  return (
    <div
      className={styles.story}
      role="group"
      aria-label={`${plan}: the row’s story`}
      data-story={verdict}
    >
      <p className={styles.summary}>
        <strong>{plan}</strong> · <PhraseText phrase={summary} />
      </p>
      {decisions.map((decision, index) => (
        <DecisionView
          key={index}
          decision={decision}
          startsOpen={index === 0 && (isFirst || decision.effect !== 'kept')}
          onSource={onSource}
        />
      ))}
    </div>
  );
}

type DecisionProps = Pick<ExplanationViewProps, 'onSource'> & {
  decision: Decision;
  startsOpen: boolean;
};

function DecisionView({ decision, startsOpen, onSource }: DecisionProps): ReactNode {
  const { operator, condition, lines, sentence } = decision;
  return (
    <div className={styles.decision}>
      <p className={styles.operator} title={condition}>
        <b>{operator}</b> {condition}
      </p>
      {lines.length > 0 && <TruthLines lines={lines} startsOpen={startsOpen} onSource={onSource} />}
      {sentence.length > 0 && (
        <p className={styles.sentence}>
          <PhraseText phrase={sentence} />
        </p>
      )}
    </div>
  );
}
