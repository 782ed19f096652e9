/** The plans to draw. They come after the verdict, so the playground does without their code. */
import { SqlError } from '../base/error.ts';
import type { Scenario } from '../database/report.ts';
import { stepView } from '../explain/stepView.ts';
import type { StepView } from '../explain/view.ts';
import { caught, type Playground } from './playground.ts';

/** Nothing, where there is no plan. */
export function plansAt(
  playground: Playground,
  scenario: Scenario,
  step: number | 'all',
): StepView | undefined {
  const trial = playground.trial(scenario);
  const view = trial && caught(() => stepView(trial, scenario.query, step));
  return view instanceof SqlError ? undefined : view;
}
