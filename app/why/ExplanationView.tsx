import { useState, type ReactNode } from 'react';
import type { Decision, Explanation, NullSource, Story } from '../../engine/protocol.ts';
import { counted } from '../../engine/base/wording.ts';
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
        <StoryView key={index} story={story} isBrief={parting !== undefined} onSource={onSource} />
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

/** Its own line repeats its condition, and the parting names it. */
function isFilter({ operator }: Decision): boolean {
  return ['WHERE', 'HAVING', 'QUALIFY', 'Filter'].includes(operator);
}

type StoryProps = Pick<ExplanationViewProps, 'onSource'> & {
  readonly story: Story;
  /** Keeps all but the first decision behind a button, so that two stories fit together. */
  readonly isBrief: boolean;
};

function StoryView({ story, isBrief, onSource }: StoryProps): ReactNode {
  const { plan, verdict, summary, decisions } = story;
  const [showsAll, setShowsAll] = useState(!isBrief);
  const shown = showsAll ? decisions : decisions.slice(0, 1);
  const hidden = decisions.length - shown.length;
  return (
    <div
      className={styles.story}
      role="group"
      aria-label={`${plan}: the row’s story`}
      data-story={verdict}
    >
      <p className={styles.summary}>
        <span>
          <strong>{plan}</strong> · <PhraseText phrase={summary} />
        </span>
        {!showsAll && hidden > 0 && (
          <button type="button" className={styles.more} onClick={() => setShowsAll(true)}>
            {counted(hidden, 'more operator')}
          </button>
        )}
      </p>
      {shown.map((decision, index) => (
        <DecisionView
          key={index}
          decision={decision}
          isFirst={index === 0}
          isNamed={showsAll || !isFilter(decision)}
          onSource={onSource}
        />
      ))}
    </div>
  );
}

type DecisionProps = Pick<ExplanationViewProps, 'onSource'> & {
  readonly decision: Decision;
  readonly isFirst: boolean;
  readonly isNamed: boolean;
};

function DecisionView({ decision, isFirst, isNamed, onSource }: DecisionProps): ReactNode {
  const { operator, condition, lines, sentence } = decision;
  return (
    <div className={styles.decision}>
      {isNamed && (
        <p className={styles.operator} title={condition}>
          <b>{operator}</b> {condition}
        </p>
      )}
      {lines.length > 0 && (
        <TruthLines lines={lines} startsOpen={isFirst || undefined} onSource={onSource} />
      )}
      {sentence.length > 0 && (
        <p className={styles.sentence}>
          <PhraseText phrase={sentence} />
        </p>
      )}
    </div>
  );
}
