import type { ReactNode } from 'react';
import { LARGEST_BOUND } from '../../engine/base/limits.ts';
import { counted } from '../../engine/base/wording.ts';
import type {
  ClaimReport,
  Climb,
  ProofReport,
  ProofRequest,
  UnknownReport,
} from '../../engine/protocol.ts';
import { SolverStatus } from '../solver/SolverControls.tsx';
import type { SolverJob } from '../solver/useSolverJob.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Ladder } from './Ladder.tsx';
import styles from './Proof.module.css';
import { ClaimDetails, PlaceLink, UnknownDetails } from './ProofDetails.tsx';
import { SolverFind } from './SolverFind.tsx';
import type { ProofJob } from './useProof.ts';

const ICONS = {
  proved: 'check',
  bounded: 'atMost',
  unknown: 'alert',
  different: 'notEqual',
} as const;

interface ProofFrameProps {
  readonly job: SolverJob;
  readonly verdict?: ProofReport['verdict'];
  readonly children: ReactNode;
}

export function ProofFrame({ job, verdict, children }: ProofFrameProps): ReactNode {
  return (
    <section
      className={styles.panel}
      aria-label="Proof"
      aria-busy={job.status === 'working'}
      data-proof={verdict}
    >
      {children}
    </section>
  );
}

interface HeadlineProps {
  readonly verdict: keyof typeof ICONS;
  readonly headline: string;
  readonly children?: ReactNode;
}

export function Headline({ verdict, headline, children }: HeadlineProps): ReactNode {
  return (
    <p className={styles.words} aria-live="polite">
      <strong className={styles.headline}>
        <Icon name={ICONS[verdict]} size={13} />
        {headline}
      </strong>{' '}
      {children}
    </p>
  );
}

function activityOf({ trying = 1 }: Partial<Climb>): string {
  if (trying === 'assumptions') return 'Finding the constraints that this needs…';
  if (trying === 'all sizes') return 'Trying for tables of any size…';
  return `Checking every database of up to ${counted(trying, 'row')} a table…`;
}

interface ProofPanelProps {
  readonly job: ProofJob;
  readonly request: ProofRequest;
  readonly onRaiseBound: (rows: number) => void;
  /** More controls, set at the right. */
  readonly children?: ReactNode;
}

/** One proof: its climb while the solver works, and then its verdict. */
export function ProofPanel({ job, request, onRaiseBound, children }: ProofPanelProps): ReactNode {
  const climb = job.value ?? {};
  const { report, rows: reached = 0, trying } = climb;
  const status = <SolverStatus job={job} activity={activityOf(climb)} />;
  if (!report) {
    return (
      <ProofFrame job={job}>
        <div className={styles.line}>
          {job.status !== 'failed' && (
            <Ladder
              bound={request.rows}
              reached={reached}
              trying={job.status === 'working' ? trying : undefined}
            />
          )}
          {status}
          {children}
        </div>
      </ProofFrame>
    );
  }
  if (report.verdict === 'different') {
    return (
      <ProofFrame job={job} verdict="different">
        <SolverFind report={report} scenario={request.scenario} subject={request.subject}>
          {children}
        </SolverFind>
      </ProofFrame>
    );
  }
  const next = request.rows + 1;
  const canGoOn = report.verdict === 'bounded' && report.rows >= request.rows;
  return (
    <ProofFrame job={job} verdict={report.verdict}>
      <Outcome report={report} request={request}>
        {canGoOn && next <= LARGEST_BOUND && (
          <Button size="small" onClick={() => onRaiseBound(next)}>
            Try {next} rows
          </Button>
        )}
        {children}
      </Outcome>
      {job.status !== 'done' && <div className={styles.line}>{status}</div>}
    </ProofFrame>
  );
}

interface OutcomeProps {
  readonly report: ClaimReport | UnknownReport;
  readonly request: ProofRequest;
  readonly children: ReactNode;
}

function Outcome({ report, request: { rows, subject }, children }: OutcomeProps): ReactNode {
  const isUnknown = report.verdict === 'unknown';
  return (
    <>
      <div className={styles.line}>
        {'step' in subject && <span>Step {subject.step + 1}</span>}
        {!isUnknown && <Ladder bound={rows} reached={report.rows} />}
        <Headline verdict={report.verdict} headline={report.headline}>
          {report.detail} {isUnknown && report.place && <PlaceLink {...report.place} />}
        </Headline>
        {children}
      </div>
      {isUnknown ? <UnknownDetails {...report} /> : <ClaimDetails {...report} />}
    </>
  );
}
