/** The parameters and the clock that are on show. No link or draft holds any others. */
import type { Inputs, PageState, Scenario } from '../../engine/protocol.ts';
import { sectionOf } from '../../engine/workbench/links/section.ts';
import { analysisOf, exampleOnShow, type PlaygroundState } from './playground.ts';

/** Until a query has been planned, they are whatever the scenario came with. */
export function inputsOnShow({ view, compared, analysed, scenario }: PlaygroundState): Inputs {
  const isComparing = view.tab === 'compare';
  if (isComparing && compared) return compared;
  const analysis = isComparing ? undefined : analysisOf(analysed);
  if (analysis) return { parameters: analysis.parameters, now: analysed?.report.now };
  const { parameters = {}, now } = scenario.options;
  return { parameters: Object.keys(parameters).map((name) => ({ name, text: name })), now };
}

function scenarioOnShow(state: PlaygroundState): Scenario {
  const { parameters = {}, now, ...options } = state.scenario.options;
  const shown = inputsOnShow(state);
  const values = Object.entries(parameters).filter(([key]) =>
    shown.parameters.some(({ name }) => name === key),
  );
  return {
    ...state.scenario,
    options: {
      ...options,
      ...(values.length > 0 && { parameters: Object.fromEntries(values) }),
      ...(now !== undefined && shown.now !== undefined && { now }),
    },
  };
}

/** The state itself keeps the other values, for when an edit brings their fields back. */
export function pageOnShow(state: PlaygroundState): Required<PageState> {
  return { scenario: scenarioOnShow(state), view: state.view };
}

/** What a link may hold. A draft has the other sections' work too. */
export function sectionOnShow(state: PlaygroundState): Required<PageState> {
  const { scenario, view } = pageOnShow(state);
  return sectionOf({ scenario, view: { ...view, entry: view.entry ?? exampleOnShow(state)?.id } });
}
