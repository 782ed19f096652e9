/** What stands under a verdict of the solver. */
import { useState, type ReactNode } from 'react';
import type {
  ClaimReport,
  ShownAssumption,
  ShownPlace,
  UnknownReport,
} from '../../engine/protocol.ts';
import { positionAt } from '../editor/position.ts';
import { FoundData } from '../search/FoundData.tsx';
import { jumpInOtherQuery } from '../store/otherEditor.ts';
import { jumpTo } from '../store/pointing.ts';
import { excerpt } from '../ui/excerpt.ts';
import styles from './Proof.module.css';

export function ClaimDetails({ assumptions, provisos }: ClaimReport): ReactNode {
  return (
    <>
      {assumptions.map((assumption) => (
        <Assumption key={assumption.sentence} {...assumption} />
      ))}
      <Provisos provisos={provisos} />
    </>
  );
}

export function Provisos({ provisos }: Pick<ClaimReport, 'provisos'>): ReactNode {
  return provisos.length > 0 && <p className={styles.provisos}>{provisos.join(' ')}</p>;
}

function Assumption({ sentence, without }: ShownAssumption): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const toggle = (
    <button
      type="button"
      className={styles.link}
      aria-expanded={isOpen}
      onClick={() => setOpen(!isOpen)}
    >
      this data
    </button>
  );
  return (
    <>
      <p className={styles.detail}>
        {sentence} {without && <>Without that, {toggle} parts them.</>}
      </p>
      {isOpen && without && <FoundData tables={without} />}
    </>
  );
}

export function UnknownDetails({ suspicion }: UnknownReport): ReactNode {
  if (!suspicion) return null;
  return (
    <div className={styles.detail}>
      <p>{suspicion.sentence}</p>
      <pre className={styles.inserts}>{suspicion.inserts || '-- Every table is empty.'}</pre>
    </div>
  );
}

/** The SQL that the solver could not get past, as a way to its place in the editor. */
export function PlaceLink({ source, text, span }: ShownPlace): ReactNode {
  const jump = (): void =>
    source === 'other' ? jumpInOtherQuery(span.start) : jumpTo('query', span.start);
  return (
    <button type="button" className={styles.link} onClick={jump}>
      Line {positionAt(text, span.start).lineNumber}
      {source === 'other' && ' of query B'}:{' '}
      <code>{excerpt(text.slice(span.start, span.end), 36)}</code>
    </button>
  );
}
