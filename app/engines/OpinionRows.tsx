import { useState, type ReactNode } from 'react';
import type { EngineRefusal, Judgement, Opinion } from '../../engine/protocol.ts';
import { ResultDiffView } from '../results/ResultDiffView.tsx';
import { Segmented } from '../ui/Segmented.tsx';
import styles from './OpinionDialog.module.css';

const OUR_RESULTS = [
  { value: 'written', label: 'As written' },
  { value: 'optimized', label: 'Optimized' },
] as const;

interface OpinionRowsProps {
  readonly name: string;
  readonly opinion: Opinion;
  /** Where the SQL that the engine ran departs from the user's. */
  readonly notes: readonly string[];
}

/** An engine's rows as a diff against ours, or its refusal. */
export function OpinionRows({ name, opinion, notes }: OpinionRowsProps): ReactNode {
  return (
    <>
      <div className={styles.text}>
        {'refused' in opinion ? <Refused name={name} {...opinion} /> : <Finding {...opinion} />}
        {notes.map((note) => (
          <p key={note} className={styles.muted}>
            {note}
          </p>
        ))}
      </div>
      {!('refused' in opinion) && <Diff name={name} {...opinion} />}
    </>
  );
}

function Refused({ name, refused, message }: EngineRefusal & { name: string }): ReactNode {
  return (
    <>
      <p>
        <strong>
          {name} refuses the {refused}.
        </strong>{' '}
        That is not a disagreement. In its own words:
      </p>
      <pre className={styles.words} tabIndex={0}>
        {message}
      </pre>
    </>
  );
}

function Finding({ sentence, agreement, differences }: Judgement): ReactNode {
  const disagrees = agreement === 'neither' || agreement === 'optimized';
  return (
    <>
      <p>
        <strong>{sentence}</strong>
        {disagrees &&
          differences.length === 0 &&
          ' No dialect difference that nullscope knows of explains it.'}
      </p>
      {differences.map(({ title, explanation, certain }) => (
        <p key={title} className={styles.difference}>
          <strong>
            {title}, a known dialect difference, {certain ? 'explains' : 'may explain'} it.
          </strong>{' '}
          {explanation}
        </p>
      ))}
    </>
  );
}

function Diff({ name, theirs, written, optimized }: Judgement & { name: string }): ReactNode {
  const [against, setAgainst] = useState<'written' | 'optimized'>('written');
  const { ours, diff } = against === 'optimized' && optimized ? optimized : written;
  const choice = (
    <Segmented
      label="Compare with"
      size="small"
      options={OUR_RESULTS}
      value={against}
      onChange={setAgainst}
    />
  );
  return (
    <div className={styles.diff}>
      <ResultDiffView
        title={optimized ? <span className={styles.against}>Compare with {choice}</span> : 'Rows'}
        labels={{
          original: `nullscope, ${against === 'written' ? 'as written' : against}`,
          optimized: name,
        }}
        original={ours}
        optimized={theirs}
        diff={diff}
      />
    </div>
  );
}
