import { lazy, Suspense, useCallback, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { BugEntry, Relevance } from '../../engine/protocol.ts';
import { replayedBugs } from '../store/bugSwitches.ts';
import { selectTab } from '../store/edits.ts';
import { askEngine } from '../store/engine.ts';
import { usePlayground } from '../store/playground.ts';
import { useRequest } from '../store/useRequest.ts';
import { BugRow } from './BugRow.tsx';
import { ExampleStory } from './ExampleStory.tsx';
import { GuardChoice } from './GuardChoice.tsx';
import styles from './OptimizerPanel.module.css';
import { RecursionChoice } from './RecursionChoice.tsx';
import { RulesInPlay } from './rules/RulesInPlay.tsx';

const OwnRules = lazy(() => import('./rules/OwnRules.tsx'));

/** Asked once the plans are drawn, which matter more. */
function useRelevance(): Relevance | undefined {
  const scenario = usePlayground(({ plans }) => plans?.answer.scenario);
  return useRequest(
    useCallback(
      (signal: AbortSignal) =>
        askEngine(signal, async (api) => scenario && api.relevance(scenario)),
      [scenario],
    ),
  ).value;
}

/** What bears on the query on show. Its controls come first, so that they need no scrolling. */
export function QueryTab(): ReactNode {
  const relevance = useRelevance();
  const gallery = usePlayground((state) => state.gallery);
  const hasOwnRules = usePlayground((state) => state.scenario.options.rules !== undefined);
  const replayed = usePlayground(useShallow(replayedBugs));

  function needsRow(bug: BugEntry): boolean {
    // The choice of guard is the switch of a suggested one.
    const isInChoice =
      relevance?.hasBucketedSemiJoin && bug.markGuard && bug.evidence === 'suggested';
    return !isInChoice && (replayed.includes(bug) || relevance?.bugs.includes(bug.id) === true);
  }
  const bugs = gallery.filter(needsRow);

  return (
    <>
      <Suspense>{hasOwnRules && <OwnRules />}</Suspense>
      {relevance?.hasBucketedSemiJoin && <GuardChoice />}
      {relevance?.recursionModes && (
        <RecursionChoice modesAgree={relevance.recursionModes === 'agree'} />
      )}
      <ExampleStory />
      <div className={styles.section}>
        {bugs.length > 0 ? <h3>Bugs to try</h3> : relevance && <p>No bug would change its plan</p>}
        <button type="button" className={styles.link} onClick={() => selectTab('bugs')}>
          Show all bugs
        </button>
      </div>
      {bugs.map((bug) => (
        <BugRow key={bug.id} bug={bug} />
      ))}
      <RulesInPlay />
    </>
  );
}
