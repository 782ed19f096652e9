/** Cuts a page down to its open section, since a link must hold nothing that its maker cannot see. */
import type { Scenario } from '../../database/report.ts';
import type { PageState, View } from './linkSchema.ts';

const NOTHING: Scenario = { setup: '', query: '', options: {} };

/** Each section names the fields of the view that it shows, so a new one is private until listed. */
export function sectionOf({ scenario, view = {} }: PageState): Required<PageState> {
  const { tab, step, form, fixed, search, hidden, otherQuery, pasted, entry, lesson, practice } =
    view;
  const { prove, proveSteps, observed } = view;
  switch (tab ?? 'optimize') {
    case 'optimize':
      return { scenario, view: { step, form, fixed, search, proveSteps, hidden, observed } };
    case 'compare':
      return {
        scenario: withoutOptimizer(scenario),
        view: { tab, form, otherQuery, search, prove, hidden },
      };
    case 'rules':
      return { scenario: NOTHING, view: { tab, form, rule: view.rule } };
    case 'plan':
      return { scenario: NOTHING, view: { tab, form, pasted } };
    case 'bugs':
      return { scenario: NOTHING, view: { tab, entry } };
    case 'lessons':
      // An answer to homework is private, though it is on the screen.
      if (view.homework) return { scenario: NOTHING, view: { tab, homework: view.homework } };
      if (!lesson && !practice) return { scenario: NOTHING, view: { tab } };
      return {
        scenario,
        view: {
          tab,
          step,
          form,
          fixed,
          search,
          hidden,
          practice,
          lesson: lesson && stageOf(lesson),
        },
      };
  }
}

function withoutOptimizer(scenario: Scenario): Scenario {
  const options = {
    ...scenario.options,
    optimize: undefined,
    bugs: undefined,
    recursion: undefined,
    disabledRules: undefined,
    disabledGuards: undefined,
    rules: undefined,
  };
  return { ...scenario, options };
}

/** A student's prediction is on show only until the lesson moves on. */
function stageOf(lesson: NonNullable<View['lesson']>): View['lesson'] {
  const { id, stage } = lesson;
  return stage === 'change' || stage === 'exercise' ? { id, stage } : lesson;
}
