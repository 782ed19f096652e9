import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, type KeyboardEvent, type MouseEvent, type ReactNode, type RefObject } from 'react';
import type { Cell, DiffRow, Outcome } from '../../engine/protocol.ts';
import { CellValue } from '../ui/CellValue.tsx';
import { classNames } from '../ui/classNames.ts';
import { Icon } from '../ui/Icon.tsx';
import { SIGN_PIXELS } from './columnWidths.ts';
import type { ResultSide } from './differences.ts';
import styles from './ResultTable.module.css';
import { isUnrun } from './unrun.ts';
import { useColumnPages } from './useColumnPages.ts';

export const ROW_HEIGHT = 24;

const ARROWS = new Map([
  ['ArrowUp', -1],
  ['ArrowDown', 1],
]);

const SIGNS = {
  same: null,
  extra: <Icon name="plus" size={11} />,
  missing: <Icon name="minus" size={11} />,
  changed: <Icon name="notEqual" size={11} />,
  moved: '↑↓',
} as const;

interface ResultTableProps {
  readonly scroller: RefObject<HTMLDivElement | null>;
  readonly label: string;
  readonly side: ResultSide;
  readonly outcome: Outcome;
  /** One for each line of the table. A row that only the other side has leaves a gap. */
  readonly lines: readonly DiffRow[];
  /** In characters. */
  readonly widths: readonly number[];
  /** The line that was last jumped to or asked about. */
  readonly current: number | undefined;
  readonly onAsk?: (line: DiffRow) => void;
}

/** One side of the diff. Only the lines in sight are drawn. */
export function ResultTable(props: ResultTableProps): ReactNode {
  const { scroller, label, side, outcome, lines, widths, current, onAsk } = props;
  // oxlint-disable-next-line react/incompatible-library -- only a memoizing compiler would mind
  const virtualizer = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  const inSight = virtualizer.getVirtualItems();
  const paged = useColumnPages(scroller, widths);
  const template = [SIGN_PIXELS, ...paged.map(({ pixels }) => pixels)]
    .map((pixels) => `${pixels}px`)
    .join(' ');

  function onKeyDown(event: KeyboardEvent): void {
    const step = ARROWS.get(event.key);
    const next = current === undefined ? (inSight.at(0)?.index ?? 0) : current + (step ?? 0);
    if (!onAsk || step === undefined || next < 0 || next >= lines.length) return;
    event.preventDefault();
    onAsk(lines[next]);
    // One line further, as the column names cover one.
    virtualizer.scrollToIndex(step > 0 ? next + 1 : next);
  }

  function onClick({ target }: MouseEvent): void {
    const row = target instanceof Element ? target.closest('[data-diff]') : null;
    if (row) onAsk?.(lines[Number(row.ariaRowIndex) - 2]);
  }

  return (
    <div
      ref={scroller}
      className={styles.table}
      role="table"
      aria-label={label}
      aria-rowcount={lines.length + 1}
      aria-description={onAsk && 'The up and down arrows pick a row to explain.'}
      data-askable={onAsk && ''}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onClick={onClick}
    >
      <div
        className={styles.head}
        style={{ gridTemplateColumns: template, height: ROW_HEIGHT }}
        role="row"
        aria-rowindex={1}
      >
        <span role="columnheader" data-starts-page>
          <span className="visually-hidden">Difference</span>
        </span>
        {outcome.columns.map(({ name, type, nullable }, column) => (
          <span
            key={column}
            className={styles.cell}
            role="columnheader"
            data-starts-page={paged[column].startsPage || undefined}
            data-further={paged[column].further}
            title={`${name}: ${type}, ${nullable ? 'may be NULL' : 'never NULL'}`}
          >
            {name}
            {nullable && <b className={styles.nullable}>?</b>}
          </span>
        ))}
      </div>
      <div
        role="rowgroup"
        style={{ height: virtualizer.getTotalSize(), paddingTop: inSight[0]?.start }}
      >
        {inSight.map(({ index }) => {
          const row = lines[index][side];
          return (
            <Line
              key={index}
              index={index}
              line={lines[index]}
              cells={row === undefined ? undefined : outcome.rows[row]}
              columns={outcome.columns}
              template={template}
              current={index === current}
            />
          );
        })}
      </div>
      {outcome.rows.length === 0 && !isUnrun(outcome) && (
        <div className={styles.none} style={{ top: ROW_HEIGHT }} aria-hidden>
          no rows
        </div>
      )}
    </div>
  );
}

interface LineProps {
  readonly index: number;
  readonly line: DiffRow;
  readonly cells: readonly Cell[] | undefined;
  readonly columns: Outcome['columns'];
  readonly template: string;
  readonly current: boolean;
}

const Line = memo(function Line(props: LineProps): ReactNode {
  const { index, line, cells, columns, template, current } = props;
  const style = { gridTemplateColumns: template, height: ROW_HEIGHT };
  if (!cells) return <div className={styles.gap} style={style} aria-hidden />;
  return (
    <div
      className={classNames(styles.row, current && styles.current)}
      style={style}
      role="row"
      aria-rowindex={index + 2}
      data-diff={line.kind}
    >
      <span className={styles.sign} role="cell" aria-label={line.kind} title={`${line.kind} row`}>
        {SIGNS[line.kind]}
      </span>
      {cells.map((cell, column) => (
        <span
          key={column}
          className={classNames(styles.cell, line.cells?.includes(column) && styles.changed)}
          role="cell"
          title={cell ?? undefined}
        >
          <CellValue cell={cell} type={columns[column].type} />
        </span>
      ))}
    </div>
  );
});
