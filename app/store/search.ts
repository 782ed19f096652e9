/** What the user can do with a comparison, a search and its finds. */
import { create } from 'zustand';
import type { View } from '../../engine/protocol.ts';
import { editText } from './edits.ts';
import { forkDraft, openPage, recordEdit, recordState } from './navigation.ts';
import { usePlayground } from './playground.ts';

/** A find that was loaded, and the setup that it replaced. */
export const useLoadedFind = create<{ loaded?: Readonly<{ setup: string; before: string }> }>(
  () => ({}),
);

/** Opens two queries side by side, as a new history entry. The setup is the current one if left out. */
export function openCompare(left: string, right: string, setup?: string): void {
  const scenario = {
    setup: setup ?? usePlayground.getState().scenario.setup,
    query: left,
    options: {},
  };
  openPage({ scenario, view: { tab: 'compare', otherQuery: right } });
}

export function editOtherQuery(otherQuery: string): void {
  usePlayground.setState(({ view }) => ({ view: { ...view, otherQuery } }));
  recordEdit();
}

export function editSearch(changes: View['search']): void {
  usePlayground.setState(({ view }) => ({
    view: { ...view, search: { ...view.search, ...changes } },
  }));
  recordState();
}

/** The find gets a draft of its own, so that the user's rows outlast a reload too. */
export function loadFind(setup: string): void {
  const before = usePlayground.getState().scenario.setup;
  forkDraft();
  editText({ setup });
  editSearch({ shrinks: undefined });
  useLoadedFind.setState({ loaded: { setup, before } });
}

export function undoLoadFind(): void {
  const { loaded } = useLoadedFind.getState();
  if (loaded) editText({ setup: loaded.before });
  forgetLoadedFind();
}

export function forgetLoadedFind(): void {
  useLoadedFind.setState({ loaded: undefined });
}
