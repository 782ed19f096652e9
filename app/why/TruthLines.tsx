import { useState, type ReactNode } from 'react';
import type { FilledValue, Line, NullSource } from '../../engine/protocol.ts';
import { CellValue } from '../ui/CellValue.tsx';
import { Icon } from '../ui/Icon.tsx';
import { TruthPill } from '../ui/TruthPill.tsx';
import styles from './TruthLines.module.css';

interface TruthLinesProps {
  readonly lines: readonly Line[];
  /** Shows the parts of these lines at first. Below them, only the way to a NULL is open. */
  readonly startsOpen?: boolean;
  readonly rest?: string;
  readonly onSource?: (source: NullSource) => void;
}

/** Expressions with their values filled in, each with what it gave and its parts under it. */
export function TruthLines({ lines, rest, ...shared }: TruthLinesProps): ReactNode {
  return (
    <ul className={styles.lines}>
      {lines.map((line, index) => (
        <TruthLine key={index} line={line} {...shared} />
      ))}
      {rest && <li className={styles.rest}>{rest}</li>}
    </ul>
  );
}

function leadsToNull({ outcome, sources }: Line): boolean {
  const isNull = outcome === 'UNKNOWN' || (typeof outcome === 'object' && outcome.sql === null);
  return isNull && sources.length === 0;
}

type TruthLineProps = Pick<TruthLinesProps, 'startsOpen' | 'onSource'> & { readonly line: Line };

function TruthLine({ line, startsOpen, onSource }: TruthLineProps): ReactNode {
  const { pieces, outcome, note, sources, children, rest } = line;
  const [chosen, setOpen] = useState<boolean>();
  const isOpen = chosen ?? startsOpen ?? leadsToNull(line);
  return (
    <li>
      <div className={styles.line}>
        {children.length > 0 && (
          <button
            type="button"
            className={styles.toggle}
            aria-label="Its parts"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            <Icon name={isOpen ? 'down' : 'right'} size={10} />
          </button>
        )}
        <span className={styles.words}>
          <code className={styles.sql}>
            {pieces.map((piece, index) =>
              typeof piece === 'string' ? piece : <Filled key={index} value={piece} />,
            )}
          </code>
          {sources.map((source, index) => (
            <NullSourceLink key={index} source={source} onSource={onSource} />
          ))}
          {note && <span className={styles.note}> {note}</span>}
        </span>
        {outcome && <span className={styles.leader} />}
        {typeof outcome === 'string' && <TruthPill truth={outcome} />}
        {typeof outcome === 'object' && (
          <code className={styles.result}>
            <Filled value={outcome} />
          </code>
        )}
      </div>
      {isOpen && children.length > 0 && (
        <TruthLines lines={children} rest={rest} onSource={onSource} />
      )}
    </li>
  );
}

function Filled({ value: { sql, column } }: { value: FilledValue }): ReactNode {
  return <span title={column}>{sql ?? <CellValue cell={null} />}</span>;
}

function NullSourceLink({
  source,
  onSource,
}: Pick<TruthLinesProps, 'onSource'> & { source: NullSource }): ReactNode {
  if (!onSource || !(source.cell ?? source.span)) {
    return <span className={styles.note}> {source.label}</span>;
  }
  return (
    <button
      type="button"
      className={styles.source}
      title={source.cell ? 'Go to this cell' : 'Show it in the query'}
      onClick={() => onSource(source)}
    >
      {source.label}
    </button>
  );
}
