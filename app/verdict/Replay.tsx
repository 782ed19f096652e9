import { Fragment, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { ReportLink } from '../optimizer/ReportLink.tsx';
import { isAnyBugOn, replayedBugs, switchReplay } from '../store/bugSwitches.ts';
import { usePlayground } from '../store/playground.ts';
import { Segmented } from '../ui/Segmented.tsx';

export const REPLAY_MODES = [
  { value: 'bug', label: 'Bug' },
  { value: 'fixed', label: 'Fixed' },
] as const;

export type ReplayMode = (typeof REPLAY_MODES)[number]['value'];

/** Says that a wrong answer is on purpose, and whose report it follows. */
export function ReplayNotice(): ReactNode {
  const bugs = usePlayground(useShallow(replayedBugs));
  const isOn = usePlayground(isAnyBugOn);
  const isSound = usePlayground((state) => !state.scenario.options.disabledGuards?.length);
  if (bugs.length === 0) return null;

  const models = bugs.length === 1 ? 'a model' : 'models';
  const ours = isSound ? 'our own sound optimizer' : 'our own optimizer';
  const doing = isOn ? 'Deliberately replaying' : `Running ${ours} in place of`;
  return (
    <>
      {`${doing} ${models} of `}
      {bugs.map((bug, index) => (
        <Fragment key={bug.id}>
          {index > 0 && (index === bugs.length - 1 ? ' and ' : ', ')}
          {bug.evidence === 'suggested' && 'a suggestion in '}
          <ReportLink bug={bug} />
        </Fragment>
      ))}
      .
    </>
  );
}

export function ReplaySwitch(): ReactNode {
  const isOffered = usePlayground((state) => replayedBugs(state).length > 0);
  const isOn = usePlayground(isAnyBugOn);
  if (!isOffered) return null;
  return (
    <Segmented
      label="Replay"
      options={REPLAY_MODES}
      value={isOn ? 'bug' : 'fixed'}
      onChange={switchReplay}
    />
  );
}
