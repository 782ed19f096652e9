import {
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type ReactNode,
} from 'react';
import type { Analysis, DiffRow, Outcome } from '../../engine/protocol.ts';
import { counted } from '../../engine/base/wording.ts';
import { Button } from '../ui/Button.tsx';

import { Icon } from '../ui/Icon.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { columnWidths, tableWidth } from './columnWidths.ts';
import { differenceStarts, linesOf, summarize, type ResultSide } from './differences.ts';
import styles from './ResultDiffView.module.css';
import { ResultTable, ROW_HEIGHT } from './ResultTable.tsx';
import { isUnrun } from './unrun.ts';
import { useScrollTogether } from './useScrollTogether.ts';

const SIDES: readonly ResultSide[] = ['original', 'optimized'];
const LABELS = { original: 'As written', optimized: 'Optimized', both: 'As written and optimized' };

/** A diff this short needs no button to get about in. */
const LINES_IN_SIGHT = 3;
const MOST_LINES_WANTED = 6;

export interface Asking {
  readonly title?: ReactNode;
  /** Stands in the header. */
  readonly tools?: ReactNode;
  readonly labels?: Readonly<Record<ResultSide, string> & { both?: string }>;
  /** The row being explained, by its place in the diff. */
  readonly asked?: number;
  readonly onAsk?: (line: number) => void;
}

type Props = Pick<Analysis, 'original' | 'optimized' | 'diff'> &
  Partial<Pick<Analysis, 'verdict'>> &
  Asking;

/** Two outcomes side by side, with matching rows on the same line. If they agree, just one. */
export function ResultDiffView(props: Props): ReactNode {
  const { original, optimized, diff, title = 'Results', labels = LABELS, asked, onAsk } = props;
  const isAgreed = props.verdict === 'same';
  const sides = isAgreed ? SIDES.slice(0, 1) : SIDES;
  const labelOf = (side: ResultSide): string =>
    isAgreed ? (labels.both ?? `${labels.original} and ${labels.optimized}`) : labels[side];
  const left = useRef<HTMLDivElement>(null);
  const right = useRef<HTMLDivElement>(null);
  useScrollTogether(left, right, !isAgreed);

  const widths = useMemo(() => columnWidths([original, optimized]), [original, optimized]);
  const lines = useMemo(
    () => ({ original: linesOf(diff, 'original'), optimized: linesOf(diff, 'optimized') }),
    [diff],
  );
  // Rows do not differ from a result that is merely unknown.
  const isComparable = !isUnrun(original) && !isUnrun(optimized);
  const starts = useMemo(
    () => (isComparable ? differenceStarts(lines.original) : []),
    [lines, isComparable],
  );
  const [jump, setJump] = useState<Readonly<{ starts: number[]; position: number }>>();
  const position = jump?.starts === starts ? jump.position : undefined;
  const current = position === undefined ? undefined : starts[position];

  const unfinished = original.status === 'stopped' || optimized.status === 'stopped';
  const canJump = starts.length > 0 && diff.rows.length > LINES_IN_SIGHT;

  useLayoutEffect(() => {
    // One line above it stays in sight, as context.
    if (jump) left.current?.scrollTo({ top: (jump.starts[jump.position] - 1) * ROW_HEIGHT });
  }, [jump]);

  const ask = onAsk && ((line: DiffRow): void => onAsk(diff.rows.indexOf(line)));

  function jumpBy(direction: -1 | 1): void {
    const from = position ?? (direction === 1 ? -1 : 0);
    const next = (from + direction + starts.length) % starts.length;
    setJump({ starts, position: next });
    ask?.(lines.original[starts[next]]);
  }

  return (
    <section
      className={styles.diff}
      style={roomWanted(diff.rows.length, sides.length * tableWidth(widths))}
      aria-label="Results"
      data-agreed={isAgreed || undefined}
    >
      <PanelHeader title={title}>
        {starts.length > 0 && (
          <span className={styles.summary}>
            {summarize(diff)}
            {unfinished && ' so far'}
          </span>
        )}
        {canJump && starts.length > 1 && (
          <Button
            variant="quiet"
            size="small"
            aria-label="Previous difference"
            data-repeats
            onClick={() => jumpBy(-1)}
          >
            <Icon name="left" size={12} />
          </Button>
        )}
        {canJump && (
          <Button
            variant="quiet"
            size="small"
            aria-label="Next difference"
            data-repeats
            title="Next difference"
            onClick={() => jumpBy(1)}
          >
            Next <Icon name="right" size={12} />
          </Button>
        )}
        {props.tools}
      </PanelHeader>
      {SIDES.map((side) => (
        <Failure key={side} label={labels[side]} outcome={props[side]} />
      ))}
      <div className={styles.sides}>
        {sides.map((side) => (
          <div key={side} className={styles.side}>
            <h3 className={styles.heading}>
              <strong>{labelOf(side)}</strong> · {describeOutcome(props[side])}
              {isAgreed && onAsk && asked === undefined && diff.rows.length > 0 && (
                <span className={styles.hint}> · Click one to ask why</span>
              )}
            </h3>
            <ResultTable
              scroller={side === 'original' ? left : right}
              label={labelOf(side)}
              side={side}
              outcome={props[side]}
              lines={
                isComparable ? lines[side] : lines[side].map((line) => ({ ...line, kind: 'same' }))
              }
              widths={widths}
              current={asked === undefined ? current : lines[side].indexOf(diff.rows[asked])}
              onAsk={isComparable ? ask : undefined}
            />
          </div>
        ))}
      </div>
    </section>
  );
}

/** Tells the panel's layout how much room the tables could use. */
function roomWanted(lines: number, tablesWidth: number): CSSProperties {
  const width = lines > 0 ? tablesWidth : 0;
  // Besides the lines: the column names, and one to spare.
  const height = (Math.min(lines, MOST_LINES_WANTED) + 2) * ROW_HEIGHT;
  return { '--tables-width': `${width}px`, '--tables-height': `${height}px` } as CSSProperties;
}

function Failure({ label, outcome }: { label: string; outcome: Outcome }): ReactNode {
  if (outcome.status === 'ok') return null;
  return (
    <p
      className={styles.message}
      data-status={isUnrun(outcome) ? 'unrun' : outcome.status}
      tabIndex={0}
    >
      <strong>{label}:</strong> {outcome.message}
    </p>
  );
}

function describeOutcome(outcome: Outcome): string {
  if (isUnrun(outcome)) return 'cannot run here';
  const { status, rows, omitted } = outcome;
  const count = counted(rows.length, 'row');
  if (omitted) return `${counted(rows.length + omitted, 'row')}, ${count} shown`;
  if (status === 'ok') return count;
  if (status === 'stopped') {
    return rows.length > 0 ? `stopped, ${rows.length.toLocaleString('en-US')} shown` : 'stopped';
  }
  return rows.length > 0 ? `failed after ${count}` : 'failed';
}
