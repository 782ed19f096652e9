/** What the user can change. Each change is recorded at once, so that a reload loses nothing. */
import type { Options } from '../../engine/database/report.ts';
import type { TabId, View } from '../../engine/formats/linkSchema.ts';
import { leaveLesson, recordEdit, recordState } from './navigation.ts';
import { isInLesson, usePlayground, type Script } from './playground.ts';

export function editText(texts: Partial<Script>): void {
  const { scenario } = usePlayground.getState();
  const edited = { ...scenario, ...texts };
  if (edited.setup === scenario.setup && edited.query === scenario.query) return;
  usePlayground.setState({ scenario: edited, highlight: undefined });
  recordEdit();
}

export function editOptions(options: Options, view: View = {}): void {
  usePlayground.setState((state) => ({
    scenario: { ...state.scenario, options: { ...state.scenario.options, ...options } },
    view: { ...state.view, ...view },
  }));
  recordState();
}

export function selectStep(step: View['step']): void {
  usePlayground.setState(({ view }) => ({ view: { ...view, step } }));
  recordState();
}

export function selectTab(tab: TabId): void {
  if (isInLesson(usePlayground.getState().view)) leaveLesson();
  usePlayground.setState(({ view }) => ({ view: { ...view, tab } }));
  recordState();
}

export function selectEntry(entry: string): void {
  usePlayground.setState(({ view }) => ({ view: { ...view, entry } }));
  recordState();
}
