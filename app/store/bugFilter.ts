import { create } from 'zustand';
import { NO_FILTER, type BugFilter } from '../gallery/filter.ts';

/** Outlasts a visit to the playground, so that coming back finds the same list. */
export const useFilter = create<BugFilter>(() => NO_FILTER);

export function setFilter(filter: BugFilter): void {
  useFilter.setState(filter);
}
