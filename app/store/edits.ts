/** What the user can change. Each change is recorded at once, so that a reload loses nothing. */
import type {
  Cell,
  Inputs,
  Scenario,
  ScenarioOptions,
  TabId,
  View,
} from '../../engine/protocol.ts';
import { leaveLesson, recordEdit, recordState, recordView } from './navigation.ts';
import { isInLesson, usePlayground, type Script } from './playground.ts';

export function editText(texts: Partial<Script>): void {
  const { scenario, view } = usePlayground.getState();
  const edited = { ...scenario, ...texts };
  if (edited.setup === scenario.setup && edited.query === scenario.query) return;
  usePlayground.setState({
    scenario: edited,
    view: view.observed ? { ...view, observed: { ...view.observed, isStale: true } } : view,
    highlight: undefined,
  });
  recordEdit();
}

export function editOptions(options: ScenarioOptions, view: View = {}): void {
  usePlayground.setState((state) => ({
    scenario: { ...state.scenario, options: { ...state.scenario.options, ...options } },
    view: { ...state.view, ...view },
  }));
  recordState();
}

/** Puts another scenario in this history entry, as a lesson does from stage to stage. */
export function replaceScenario(scenario: Scenario, view: View): void {
  usePlayground.setState((state) => ({
    scenario,
    view: { ...state.view, ...view },
    highlight: undefined,
  }));
  recordState();
}

/** `undefined` takes the value away. */
export function editParameter(name: string, value: Cell | undefined): void {
  const values = new Map(
    Object.entries(usePlayground.getState().scenario.options.parameters ?? {}),
  );
  if (value === undefined) values.delete(name);
  else values.set(name, value);
  editOptions({ parameters: Object.fromEntries(values) });
}

/** Stops a clock that was just read for the first time. Tells whether the scenario has changed. */
export function fixClock(now: string | undefined): boolean {
  if (now === undefined || usePlayground.getState().scenario.options.now !== undefined) {
    return false;
  }
  editOptions({ now });
  return true;
}

/** A report may add fields or take them away, and a draft holds the values of just those on show. */
export function recordInputs(): void {
  const { parameters, now } = usePlayground.getState().scenario.options;
  if (parameters !== undefined || now !== undefined) recordView();
}

export function showComparedInputs(compared: Inputs): void {
  usePlayground.setState({ compared });
  recordInputs();
}

export function selectStep(step: View['step']): void {
  usePlayground.setState(({ view }) => ({ view: { ...view, step } }));
  recordView();
}

export function selectPlanForm(form: View['form']): void {
  usePlayground.setState(({ view }) => ({ view: { ...view, form } }));
  recordState();
}

export function selectTab(tab: TabId): void {
  if (isInLesson(usePlayground.getState().view)) leaveLesson();
  usePlayground.setState(({ view }) => ({ view: { ...view, tab } }));
  recordView();
}

export function selectEntry(entry: string): void {
  usePlayground.setState(({ view }) => ({ view: { ...view, entry } }));
  recordView();
}
