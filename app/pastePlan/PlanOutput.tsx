import { useMemo, type ReactNode } from 'react';
import type {
  NodeView,
  PastedPlans,
  PlanDifference,
  PlanView,
  StageChoice,
} from '../../engine/protocol.ts';
import { counted } from '../../engine/base/wording.ts';
import { StepBar } from '../steps/StepBar.tsx';
import { nodesOf } from '../tree/focus.ts';
import { NullHandlingNote } from '../tree/Notes.tsx';
import { PlanBoard } from '../tree/PlanBoard.tsx';
import { PlanPair } from '../tree/PlanPair.tsx';
import { sceneOfPlan } from '../tree/scene.ts';
import { Button } from '../ui/Button.tsx';
import { PhraseText } from '../ui/PhraseText.tsx';
import styles from './PastePlan.module.css';
import { chooseStage } from '../store/pastedPlans.ts';

const MOST_REMARKS = 2;

/** The steps of a pasted plan, if it has any, and its tree or trees. */
export function PlanOutput({
  plans,
  stage,
}: {
  plans: PastedPlans;
  stage: StageChoice;
}): ReactNode {
  const { readings, single, difference } = plans;
  const steps = readings.length === 1 && readings[0].ok ? readings[0].overview.steps : [];
  return (
    <>
      {steps.length > 0 && (
        <StepBar
          steps={steps}
          culprit={null}
          heldBack={[]}
          selected={single || stage === 'final' ? 'all' : stage}
          onSelect={chooseStage}
        >
          <Button size="small" onClick={() => chooseStage(single ? 'all' : 'final')}>
            {single ? 'Beside the first plan' : 'Final plan alone'}
          </Button>
        </StepBar>
      )}
      <div className={styles.trees}>
        {single && <SinglePlan {...single} />}
        {difference && (
          <PlanPair
            view={difference.view}
            stepIndex={steps.length > 0 && typeof stage === 'number' ? stage : 'all'}
            captions={{
              titles: difference.titles,
              before: <SensitiveNodes root={difference.view.before.root} />,
              after: <DifferenceNote difference={difference} />,
            }}
          />
        )}
      </div>
    </>
  );
}

function SinglePlan({ title, plan }: { title: string; plan: PlanView }): ReactNode {
  const scene = useMemo(() => sceneOfPlan(plan), [plan]);
  const note = <SensitiveNodes root={plan.root} />;
  return <PlanBoard scene={scene} titles={[title]} notes={[note]} />;
}

function DifferenceNote({ difference }: { difference: PlanDifference }): ReactNode {
  const arrivals = nodesOf(difference.view.after.root).filter(
    (node) => node.change && node.nullHandling,
  );
  return (
    <>
      <p>
        <PhraseText phrase={difference.description} />
      </p>
      {arrivals.slice(0, MOST_REMARKS).map((node) => (
        <NullHandlingNote key={node.id} node={node} named />
      ))}
    </>
  );
}

function SensitiveNodes({ root }: { root: NodeView }): ReactNode {
  const sensitive = nodesOf(root).filter((node) => node.nullHandling);
  const others = sensitive.length - MOST_REMARKS;
  if (sensitive.length === 0) {
    return (
      <p className={styles.muted}>
        Nothing here is shown to be an anti, semi or mark join or a hashed subplan. Select a node to
        see what it does.
      </p>
    );
  }
  return (
    <>
      {sensitive.slice(0, MOST_REMARKS).map((node) => (
        <NullHandlingNote key={node.id} node={node} named />
      ))}
      {others > 0 && (
        <p className={styles.muted}>The tree marks {counted(others, 'more such operator')}.</p>
      )}
    </>
  );
}
