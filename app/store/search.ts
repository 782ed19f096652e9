/** What the user can do with a comparison, a search and its finds. */
import { create } from 'zustand';
import type { Scenario, View } from '../../engine/protocol.ts';
import { closeDialog } from './dialogs.ts';
import { editOptions, editText } from './edits.ts';
import { engine } from './engine.ts';
import { forkDraft, openPage, recordEdit, recordView } from './navigation.ts';
import { usePlayground } from './playground.ts';

type ParameterValues = Scenario['options']['parameters'];

interface LoadedFind {
  readonly setup: string;
  /** The user's own setup, which it or an earlier find replaced. */
  readonly before: string;
  /** The user's own values, where the find has replaced them. */
  readonly parameters?: ParameterValues;
  readonly message: string;
  readonly isDismissed?: boolean;
}

export const useLoadedFind = create<{ loaded?: LoadedFind }>(() => ({}));

/** Opens two queries side by side, as a new history entry. */
export function openCompare(scenario: Scenario, otherQuery: string): void {
  openPage({ scenario, view: { tab: 'compare', otherQuery } });
}

/** Holds the query against its plan after this many steps. Gives the reason, where SQL cannot say that. */
export async function editStepAsSql(
  scenario: Scenario,
  steps: number,
): Promise<string | undefined> {
  const exported = await engine.exportAs(scenario, { format: 'plan', steps });
  if ('refusal' in exported) return exported.refusal;
  const { budget, parameters, now, dialect } = scenario.options;
  const comments = exported.remarks.map((remark) => `-- ${remark.replaceAll(/\s+/g, ' ')}\n`);
  closeDialog();
  openCompare(
    { ...scenario, options: { budget, parameters, now, dialect } },
    comments.join('') + exported.text,
  );
  return undefined;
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
export function loadFind(
  setup: string,
  message = 'The data that was found is now in the Data panel.',
): void {
  const { scenario } = usePlayground.getState();
  const { loaded } = useLoadedFind.getState();
  const earlier = loaded?.setup === scenario.setup ? loaded : undefined;
  const before = earlier?.before ?? scenario.setup;
  if (!earlier) forkDraft();
  editText({ setup });
  editSearch({ shrinks: undefined });
  useLoadedFind.setState({ loaded: { ...earlier, setup, before, message, isDismissed: false } });
}

/** For a find that needs these values too. */
export function loadFindWith(setup: string, values: ParameterValues): void {
  const { parameters = {} } = usePlayground.getState().scenario.options;
  loadFind(setup, 'The data and the values that were found are now in their panels.');
  editOptions({ parameters: values });
  useLoadedFind.setState(({ loaded }) => ({ loaded: loaded && { parameters, ...loaded } }));
}

export function undoLoadFind(): void {
  const { loaded } = useLoadedFind.getState();
  if (loaded) editText({ setup: loaded.before });
  if (loaded?.parameters) editOptions({ parameters: loaded.parameters });
  useLoadedFind.setState({ loaded: undefined });
}

export function dismissLoadedFind(): void {
  useLoadedFind.setState(({ loaded }) => ({ loaded: loaded && { ...loaded, isDismissed: true } }));
}
