/** What any use of the solver shows: the offer to load it, its download, and how a job is going. */
import type { ComponentProps, ReactNode } from 'react';
import { sizeOf } from '../engines/wording.ts';
import { useLoading } from '../store/downloads.ts';
import { Button } from '../ui/Button.tsx';
import styles from './SolverControls.module.css';
import { SOLVER, useHasSolver } from './solver.ts';
import type { SolverJob } from './useSolverJob.ts';

/** Names the size of the download, where a click would start one. */
export function SolverButton({ children, ...rest }: ComponentProps<typeof Button>): ReactNode {
  const hasSolver = useHasSolver();
  const title = hasSolver ? undefined : 'Loads the Z3 solver, which runs here in your browser';
  return (
    <Button size="small" title={title} {...rest}>
      {children} {!hasSolver && <span className={styles.size}>{sizeOf(SOLVER.bytes)}</span>}
    </Button>
  );
}

interface SolverStatusProps {
  readonly job: SolverJob;
  /** What the solver is doing, once it has started. */
  readonly activity: string;
}

/** Words and controls for a wrapping row. Nothing, unless the job is working, stopped or failed. */
export function SolverStatus({ job, activity }: SolverStatusProps): ReactNode {
  const { ready, progress } = useLoading(({ solver }) => solver);
  const { status, error, stop, again } = job;
  if (status === 'unasked' || status === 'done') return null;
  const isWorking = status === 'working';
  const isLoading = isWorking && !ready && progress < 1;

  function words(): string {
    if (status === 'failed') {
      return `${error?.replace(/\.?$/, '.')} The rest of the page works without it.`;
    }
    if (status === 'stopped') return 'You stopped the solver.';
    if (isLoading) return `Loading the solver, ${sizeOf(SOLVER.bytes)}…`;
    return ready ? activity : 'Starting the solver…';
  }

  const restart = status === 'failed' ? 'Try again' : 'Start again';
  return (
    <>
      <p className={styles.words} role={status === 'failed' ? 'alert' : undefined}>
        {words()}
      </p>
      {isWorking && !ready && (
        <progress
          className={styles.progress}
          aria-label="Loading the solver"
          value={isLoading ? progress : undefined}
        />
      )}
      <Button size="small" onClick={isWorking ? stop : again}>
        {isWorking ? 'Stop' : restart}
      </Button>
    </>
  );
}
