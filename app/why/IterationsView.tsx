import type { ReactNode } from 'react';
import type { RecursionUnderPlan, RecursionView } from '../../engine/protocol.ts';
import { Button } from '../ui/Button.tsx';
import { classNames } from '../ui/classNames.ts';
import { Icon } from '../ui/Icon.tsx';
import { FixpointPasses } from './FixpointPasses.tsx';
import styles from './Panels.module.css';
import { RowListView } from './RowListView.tsx';

interface IterationsViewProps {
  readonly view: RecursionView;
  /** Where the scrubber stands, which may be ahead of `view`. */
  readonly iteration: number;
  readonly onIteration: (iteration: number) => void;
  /** Stands before the scrubber, to name or choose the CTE. */
  readonly children?: ReactNode;
}

const MOST_CLAIMS = 3;

const numeral = (count: number): string => count.toLocaleString('en-US');

/** A recursive CTE under each plan, one iteration at a time. Fills its parent. */
export function IterationsView({
  view,
  iteration,
  onIteration,
  children,
}: IterationsViewProps): ReactNode {
  const { plans, last, partsAt, brokenClaims } = view;
  const marks = [
    ...brokenClaims.slice(0, MOST_CLAIMS).map(({ iteration: at, column }) => ({
      at,
      kind: 'claim',
      text: `“${column} is never NULL” breaks`,
    })),
    ...(partsAt === undefined ? [] : [{ at: partsAt, kind: 'parting', text: 'The plans part' }]),
  ];
  const position = iteration === 0 ? 'Anchor' : `Iteration ${numeral(iteration)}`;
  return (
    <div className={styles.panel}>
      <div className={styles.bar}>
        {children}
        <Button
          variant="quiet"
          size="small"
          aria-label="Previous iteration"
          data-repeats
          onClick={() => onIteration(Math.max(0, iteration - 1))}
        >
          <Icon name="left" size={12} />
        </Button>
        <div className={styles.scrubber}>
          <input
            type="range"
            aria-label="Iteration"
            aria-valuetext={position}
            min={0}
            max={last}
            value={iteration}
            onChange={(event) => onIteration(event.target.valueAsNumber)}
          />
          <div className={styles.ticks} aria-hidden>
            {marks.map(({ at, kind, text }) => (
              <span key={text} data-mark={kind} style={{ left: `${(100 * at) / (last || 1)}%` }} />
            ))}
          </div>
        </div>
        <Button
          variant="quiet"
          size="small"
          aria-label="Next iteration"
          data-repeats
          onClick={() => onIteration(Math.min(last, iteration + 1))}
        >
          <Icon name="right" size={12} />
        </Button>
        <strong className={styles.position}>{position}</strong>
      </div>
      {marks.length > 0 && (
        <div className={styles.marks}>
          {' '}
          {marks.map(({ at, kind, text }) => (
            <button
              key={text}
              type="button"
              className={styles.mark}
              data-mark={kind}
              aria-pressed={at === iteration}
              onClick={() => onIteration(at)}
            >
              {text} in {at === 0 ? 'the anchor' : `iteration ${numeral(at)}`}
            </button>
          ))}
        </div>
      )}
      <div className={styles.plans}>
        {plans.map((plan, side) => (
          <UnderPlan
            key={plan.plan}
            plan={plan}
            isWrong={side > 0 && view.iteration === partsAt}
            passesTitle={
              side === 0 ? 'The nullability fixpoint, pass by pass' : 'What the optimizer assumed'
            }
          />
        ))}
        {plans.length === 0 && <p className={styles.muted}>This recursive CTE never ran.</p>}
      </div>
    </div>
  );
}

interface UnderPlanProps {
  readonly plan: RecursionUnderPlan;
  readonly isWrong: boolean;
  readonly passesTitle: string;
}

function UnderPlan({ plan, isWrong, passesTitle }: UnderPlanProps): ReactNode {
  const { iteration, last, hasEnded } = plan;
  return (
    <div className={styles.plan} role="group" aria-label={`${plan.plan}: the recursion`}>
      <p className={classNames(isWrong && styles.wrong)}>
        <strong>{plan.plan}</strong> · {hasEnded ? 'ends with' : 'still going at'} iteration{' '}
        {numeral(last)}
        {isWrong && ' · finds other rows here'}
      </p>
      {iteration ? (
        <div className={styles.rounds}>
          <RowListView list={iteration.workTable} />
          <RowListView list={iteration.found} />
          <RowListView list={iteration.duplicates} />
        </div>
      ) : (
        <p className={styles.muted}>It is over by now.</p>
      )}
      <FixpointPasses title={passesTitle} columns={plan.columns} passes={plan.passes} />
    </div>
  );
}
