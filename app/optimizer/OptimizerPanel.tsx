import type { ReactNode } from 'react';
import { defer, required } from '../store/deferred.ts';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { Pane } from '../ui/Pane.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';

const useOptimizerTabs = defer(() => import('./OptimizerTabs.tsx'));

export function OptimizerPanel(): ReactNode {
  return (
    <Pane label="Optimizer">
      <ErrorBoundary what="This panel">
        <Content />
      </ErrorBoundary>
    </Pane>
  );
}

function Content(): ReactNode {
  const OptimizerTabs = required(useOptimizerTabs())?.OptimizerTabs;
  return OptimizerTabs ? <OptimizerTabs /> : <PanelHeader title="Optimizer" />;
}
