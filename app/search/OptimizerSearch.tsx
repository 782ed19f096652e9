import type { ReactNode } from 'react';
import { defer, required } from '../store/deferred.ts';
import { isAtRisk, usePlayground } from '../store/playground.ts';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { LoadedFindNotice } from './SearchControls.tsx';

const useSearchPanel = defer(() => import('./SearchPanel.tsx'));

/** Searches unasked where a suspect optimizer got away with it, and shrinks failing data when asked. */
export function OptimizerSearch(): ReactNode {
  const answer = usePlayground((state) => state.answer);
  return (
    <ErrorBoundary what="The search" resetKey={answer}>
      <LoadedFindNotice />
      <Search />
    </ErrorBoundary>
  );
}

function Search(): ReactNode {
  const answer = usePlayground((state) => state.answer);
  const shrinks = usePlayground(({ view }) => view.search?.shrinks);
  const SearchPanel = required(useSearchPanel())?.SearchPanel;
  if (!answer || !SearchPanel) return null;
  const { scenario, report } = answer;
  const { verdict } = report;
  const isWanted =
    verdict === 'same' ? isAtRisk(scenario.options) : verdict === 'different' && shrinks;
  return isWanted && verdict !== 'error' && <SearchPanel scenario={scenario} verdict={verdict} />;
}
