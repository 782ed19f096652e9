/** A lecturer can hide a scenario's results, and all that tells of them, until the class has guessed. */
import { recordView } from './navigation.ts';
import { usePlayground } from './playground.ts';

export function useIsHidden(): boolean {
  return usePlayground(({ view }) => view.hidden === true);
}

export function hideResults(hidden: boolean): void {
  usePlayground.setState(({ view }) => ({
    view: { ...view, hidden: hidden || undefined },
    highlight: undefined,
  }));
  recordView();
}
