/** What the user can do with a comparison, a search and its finds. */
import { create } from 'zustand';
import type { View } from '../../engine/protocol.ts';
import { editText } from './edits.ts';
import { forkDraft, openPage, recordEdit, recordView } from './navigation.ts';
import { usePlayground } from './playground.ts';

interface LoadedFind {
  readonly setup: string;
  /** The user's own setup, which it or an earlier find replaced. */
  readonly before: string;
  readonly isDismissed?: boolean;
}

export const useLoadedFind = create<{ loaded?: LoadedFind }>(() => ({}));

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
  recordView();
}

/** The find gets a draft of its own, so that the user's rows outlast a reload too. */
export function loadFind(setup: string): void {
  const { scenario } = usePlayground.getState();
  const { loaded } = useLoadedFind.getState();
  const earlier = loaded?.setup === scenario.setup ? loaded : undefined;
  const before = earlier?.before ?? scenario.setup;
  if (!earlier) forkDraft();
  editText({ setup });
  editSearch({ shrinks: undefined });
  useLoadedFind.setState({ loaded: { setup, before } });
}

export function undoLoadFind(): void {
  const { loaded } = useLoadedFind.getState();
  if (loaded) editText({ setup: loaded.before });
  useLoadedFind.setState({ loaded: undefined });
}

export function dismissLoadedFind(): void {
  useLoadedFind.setState(({ loaded }) => ({ loaded: loaded && { ...loaded, isDismissed: true } }));
}
