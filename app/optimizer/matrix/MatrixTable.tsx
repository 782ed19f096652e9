import { Fragment, type ReactNode } from 'react';
import type { Cell, MarkMatrix, MatrixCase, MatrixCell } from '../../../engine/protocol.ts';
import { encodeLink } from '../../../engine/workbench/links/link.ts';
import { openHash } from '../../store/navigation.ts';
import { CellValue } from '../../ui/CellValue.tsx';
import { classNames } from '../../ui/classNames.ts';
import { FieldBadge } from '../../ui/FieldBadge.tsx';
import { Icon, type IconName } from '../../ui/Icon.tsx';
import styles from './Matrix.module.css';

type Outcome = MatrixCell['outcome'];

const OUTCOMES: Record<Outcome, Readonly<{ label: string; icon?: IconName }>> = {
  wrong: { label: 'wrong answer', icon: 'notEqual' },
  safe: { label: 'fires safely', icon: 'check' },
  'held-back': { label: 'held back', icon: 'minus' },
  unmatched: { label: 'folded away first' },
};

interface MatrixTableProps {
  readonly matrix: MarkMatrix;
  readonly isStale: boolean;
  readonly onOpen: () => void;
}

export function MatrixTable({ matrix, isStale, onOpen }: MatrixTableProps): ReactNode {
  const { cases, rows } = matrix;

  function open({ scenario }: MatrixCell): void {
    openHash(encodeLink({ scenario }));
    onOpen();
  }

  return (
    <div className={classNames(isStale && styles.stale)} aria-busy={isStale} inert={isStale}>
      <Tally cells={rows.flatMap(({ cells }) => cells)} />
      <div className={styles.scroller}>
        <table className={styles.table} aria-label="Uses of the mark against cases">
          <thead>
            <CaseRow
              label="Probe key"
              cases={cases}
              show={({ probe }) => <Keys keys={[probe]} />}
            />
            <CaseRow label="Build keys" cases={cases} show={({ build }) => <Keys keys={build} />} />
            <CaseRow label="Declared" cases={cases} show={(each) => <Declared {...each} />} />
            <CaseRow label="S in SQL" cases={cases} show={({ mark }) => truth(mark.right)} />
            <CaseRow label="S from the left join" cases={cases} show={rewrittenMark} />
          </thead>
          <tbody>
            {rows.map(({ use, cells }) => (
              <tr key={use}>
                <th scope="row">
                  <code>{use}</code>
                </th>
                {cells.map((cell, column) => {
                  const name = `${use}, for ${caseName(cases[column])}: ${OUTCOMES[cell.outcome].label}`;
                  return (
                    <td key={column}>
                      <button
                        type="button"
                        className={styles.cell}
                        data-outcome={cell.outcome}
                        aria-label={name}
                        title={name}
                        onClick={() => open(cell)}
                      >
                        <Sign outcome={cell.outcome} />
                      </button>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className={styles.footnote}>
        The guard sees a use after the other rules have simplified it, so <code>NOT NOT S</code>{' '}
        counts as <code>S</code>.
      </p>
    </div>
  );
}

function caseName({ probe, build }: MatrixCase): string {
  return `${probe ?? 'NULL'} IN (${build.map((key) => key ?? 'NULL').join(', ') || 'no rows'})`;
}

function Sign({ outcome }: { outcome: Outcome }): ReactNode {
  const { icon } = OUTCOMES[outcome];
  return icon ? <Icon name={icon} size={12} /> : '·';
}

/** The legend, with counts. */
function Tally({ cells }: { cells: readonly MatrixCell[] }): ReactNode {
  return (
    <ul className={styles.tally} aria-label="Outcomes" aria-live="polite">
      {Object.entries(OUTCOMES).map(([outcome, { label }]) => (
        <li key={outcome}>
          <span className={styles.cell} data-outcome={outcome} aria-hidden>
            <Sign outcome={outcome as Outcome} />
          </span>
          <span>
            {label}: <strong>{cells.filter((cell) => cell.outcome === outcome).length}</strong>
          </span>
        </li>
      ))}
    </ul>
  );
}

interface CaseRowProps {
  readonly label: string;
  readonly cases: readonly MatrixCase[];
  readonly show: (each: MatrixCase) => ReactNode;
}

function CaseRow({ label, cases, show }: CaseRowProps): ReactNode {
  return (
    <tr>
      <th scope="row">{label}</th>
      {cases.map((each, column) => (
        <th key={column} scope="col">
          {show(each)}
        </th>
      ))}
    </tr>
  );
}

function Keys({ keys }: { keys: readonly Cell[] }): ReactNode {
  if (keys.length === 0) return <em>no rows</em>;
  return keys.map((key, index) => (
    <Fragment key={index}>
      {index > 0 && ', '}
      <CellValue cell={key} />
    </Fragment>
  ));
}

function Declared({ probeNullable, buildNullable }: MatrixCase): ReactNode {
  return (
    <span className={styles.declared}>
      <FieldBadge name="probe" nullable={probeNullable} />
      <FieldBadge name="build" nullable={buildNullable} />
    </span>
  );
}

function truth(cell: Cell): ReactNode {
  if (cell === null) return <CellValue cell={null} />;
  return cell === 't' ? 'TRUE' : 'FALSE';
}

function rewrittenMark({ mark }: MatrixCase): ReactNode {
  if (mark.rewritten === mark.right) return truth(mark.right);
  return <span className={styles.differs}>≠ {truth(mark.rewritten)}</span>;
}
