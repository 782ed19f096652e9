import type { ReactNode } from 'react';
import { counted } from '../../../engine/base/wording.ts';
import type { ExerciseSet } from '../../../engine/protocol.ts';
import type { GivenFile } from '../../../engine/workbench/homework/entries.ts';
import { marksCsv } from '../../../engine/workbench/homework/marksCsv.ts';
import { SolverButton, SolverStatus } from '../../solver/SolverControls.tsx';
import { useOfferedJob } from '../../solver/useOfferedJob.ts';
import { Button } from '../../ui/Button.tsx';
import { download, fileStem } from '../../ui/download.ts';
import { startSolver } from '../grader.ts';
import styles from './Homework.module.css';
import { MarksTable } from './MarksTable.tsx';
import { useMarks } from './useMarks.ts';

/** Without it, Excel reads a name with an accent in the wrong encoding. */
const BYTE_ORDER_MARK = '\uFEFF';

interface MarksProps {
  readonly set: ExerciseSet;
  readonly files: readonly GivenFile[];
}

/** The marks, and whether the solver had a part in them. */
export function Marks({ set, files }: MarksProps): ReactNode {
  const hasUseForSolver = set.exercises.some(({ kind }) => kind === undefined || kind === 'guards');
  const start = useOfferedJob(startSolver, hasUseForSolver);
  const usesSolver = start.status === 'done';
  return (
    <>
      {hasUseForSolver && (
        <div className={styles.solver}>
          {start.status !== 'working' && (
            <p>
              {usesSolver
                ? 'These marks are with the solver.'
                : 'These marks are without the solver, which can prove answers right and may find a few more wrong.'}
            </p>
          )}
          {start.status === 'unasked' && (
            <SolverButton onClick={start.accept}>Mark with the solver</SolverButton>
          )}
          <SolverStatus job={start} activity="Starting the solver…" />
        </div>
      )}
      {start.status !== 'working' && <Marking set={set} files={files} usesSolver={usesSolver} />}
    </>
  );
}

function Marking({ set, files, usesSolver }: MarksProps & { usesSolver: boolean }): ReactNode {
  const { rows, status, error, stop, again } = useMarks(set, files, usesSolver);
  const unmarked = rows.filter(({ marks }) => !marks).length;
  const sofar = `${rows.length} of ${counted(files.length, 'file')}`;
  const summaries = {
    pending: `Marking: ${sofar}.`,
    idle: `Stopped after ${sofar}.`,
    failed: `Marking failed. ${error}`,
    done: `${counted(rows.length - unmarked, 'hand-in')} marked.${unmarked > 0 ? ` ${counted(unmarked, 'file')} left out.` : ''}`,
  };

  function saveCsv(): void {
    const csv = new Blob([BYTE_ORDER_MARK, marksCsv(set, rows, usesSolver)], { type: 'text/csv' });
    download(csv, `${fileStem(set.title, 'homework')}.marks.csv`);
  }

  return (
    <>
      <div className={styles.bar}>
        <strong role="status" aria-label="Progress" aria-busy={status === 'pending'}>
          {summaries[status]}
        </strong>
        {status === 'pending' && (
          <progress aria-label="Marked" max={files.length} value={rows.length} />
        )}
        {status === 'pending' && <Button onClick={stop}>Stop</Button>}
        {(status === 'idle' || status === 'failed') && <Button onClick={again}>Go on</Button>}
        {status !== 'pending' && rows.length > 0 && (
          <Button variant={status === 'done' ? 'primary' : 'outline'} onClick={saveCsv}>
            {status === 'done' ? 'Save as CSV' : `Save these ${rows.length} as CSV`}
          </Button>
        )}
      </div>
      <MarksTable set={set} rows={rows} />
    </>
  );
}
