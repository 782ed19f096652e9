import type { ReactNode } from 'react';
import type { Phrase } from '../../engine/protocol.ts';
import { FieldBadge } from './FieldBadge.tsx';
import styles from './PhraseText.module.css';

/** The engine's prose, inline. Columns whose nullability is known become badges. */
export function PhraseText({ phrase }: { phrase: Phrase }): ReactNode {
  return phrase.map((part, index) => {
    if (typeof part === 'string') return part;
    if (part.nullable !== undefined) {
      return <FieldBadge key={index} name={part.code} nullable={part.nullable} />;
    }
    return (
      <code key={index} className={styles.code}>
        {part.code}
      </code>
    );
  });
}

/** A claim and its chain of reasons, as one sentence. */
export function ReasonsText({ reasons }: { reasons: readonly Phrase[] }): ReactNode {
  const last = reasons.length - 1;
  const sentence = reasons.flatMap((reason, index) => [...reason, index < last ? ', ' : '.']);
  return <PhraseText phrase={sentence} />;
}
