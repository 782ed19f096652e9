/** What the Optimizer panel shows. Other panels can point it at a rule. */
import { create } from 'zustand';

interface OptimizerPanelState {
  readonly tab: 'bugs' | 'rules';
  /** A new object for each request, so that asking twice for one rule scrolls to it twice. */
  readonly sought?: Readonly<{ rule: string }>;
}

export const useOptimizerPanel = create<OptimizerPanelState>(() => ({ tab: 'bugs' }));

export function findRule(rule: string): void {
  useOptimizerPanel.setState({ tab: 'rules', sought: { rule } });
}
