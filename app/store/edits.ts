/** What the user can change. Each change is recorded at once, so that a reload loses nothing. */
import type { Options } from '../../engine/database/report.ts';
import type { View } from '../../engine/formats/linkSchema.ts';
import { newDraftId } from './drafts.ts';
import { recordState } from './navigation.ts';
import { usePlayground, type Script } from './playground.ts';

export function editText(texts: Partial<Script>): void {
  const { scenario, origin } = usePlayground.getState();
  const edited = { ...scenario, ...texts };
  if (edited.setup === scenario.setup && edited.query === scenario.query) return;
  usePlayground.setState({
    scenario: edited,
    // A draft of its own, so that editing a link never overwrites earlier work.
    origin: origin?.kind === 'draft' ? origin : { kind: 'draft', id: newDraftId() },
    highlight: undefined,
  });
  recordState();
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
