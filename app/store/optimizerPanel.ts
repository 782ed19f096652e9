/** What the Optimizer panel shows. Other panels can point it at a rule. */
import { create } from 'zustand';
import { usePlayground } from './playground.ts';

interface OptimizerPanelState {
  readonly tab: 'query' | 'rules';
  /** A new object for each request, so that asking twice for one rule scrolls to it twice. */
  readonly sought?: Readonly<{ rule: string }>;
}

export const useOptimizerPanel = create<OptimizerPanelState>(() => ({ tab: 'query' }));

// A request that outlived its scenario or tab would pull the page to the panel again.
usePlayground.subscribe(({ visit, view }, previous) => {
  if (visit !== previous.visit || view.tab !== previous.view.tab) {
    useOptimizerPanel.setState({ sought: undefined });
  }
});

export function findRule(rule: string): void {
  useOptimizerPanel.setState({ tab: 'rules', sought: { rule } });
}

export function selectOptimizerTab(tab: OptimizerPanelState['tab']): void {
  useOptimizerPanel.setState({ tab, sought: undefined });
}
