/** What the page can ask about a scenario's rows. Each answer is computed when it is asked for. */
import type { Trial } from '../explain/trial.ts';
import type { StepView } from '../explain/view.ts';
import type { Fix } from '../explain/warnings/warning.ts';
import { explainRow, iterations, lostRows, nodeRows, withDrops } from '../explain/why/index.ts';
import type {
  Explanation,
  Loss,
  NodePlace,
  NodeRows,
  Question,
  RecursionView,
} from '../explain/why/model.ts';
import { parseQuery } from '../sql/parse.ts';
import { succeeds, unlessFailing, type Span } from '../values/error.ts';
import { overlap } from '../values/spans.ts';
import type { Playground } from './playground.ts';
import { withinStack } from './prepare.ts';
import type { Scenario } from './report.ts';

/** The news when both plans agree and rows were lost to UNKNOWN. */
export interface Lead extends Pick<Loss, 'headline'> {
  readonly advice?: string;
  readonly fixes: readonly Fix[];
}

export interface WhyApi {
  readonly explain: (scenario: Scenario, question: Question) => Explanation | undefined;
  readonly lead: (scenario: Scenario) => Lead | undefined;
  readonly nodeRows: (scenario: Scenario, place: NodePlace) => NodeRows | undefined;
  readonly iterations: (
    scenario: Scenario,
    which: number,
    iteration?: number,
  ) => RecursionView | undefined;
  /** With the rows that each node dropped. */
  readonly stepView: (scenario: Scenario, step: number | 'all') => StepView | undefined;
}

function keepingUnknown(query: string, { start, end }: Span): Fix[] {
  const fixed = `${query.slice(0, start)}(${query.slice(start, end)}) IS NOT FALSE${query.slice(end)}`;
  return succeeds(() => parseQuery(fixed, []))
    ? [{ title: 'Keep the UNKNOWN rows', query: fixed }]
    : [];
}

/** The drop counts and the lead are extras: their failing must not cost a tree or a verdict. */
export function createWhyApi(playground: Playground): WhyApi {
  function ask<T>(scenario: Scenario, question: (trial: Trial) => T): T | undefined {
    const trial = playground.trial(scenario);
    return trial && withinStack(() => question(trial));
  }

  return {
    explain: (scenario, question) => ask(scenario, (trial) => explainRow(trial, question)),
    nodeRows: (scenario, place) => ask(scenario, (trial) => nodeRows(trial, place)),
    iterations: (scenario, which, iteration) =>
      ask(scenario, (trial) => iterations(trial, which, iteration)),

    stepView(scenario, step) {
      const view = playground.stepView(scenario, step);
      return (
        view &&
        (unlessFailing(() => ask(scenario, (trial) => withDrops(trial, step, view))) ?? view)
      );
    },

    lead(scenario) {
      const report = playground.report(scenario);
      const loss = unlessFailing(() => ask(scenario, lostRows));
      if (!loss || report.verdict === 'error') return undefined;
      const { headline, unknownParts, clause } = loss;
      const warning = report.warnings.find(
        ({ span, fixes }) => fixes.length > 0 && unknownParts.some((part) => overlap(part, span)),
      );
      if (warning) return { headline, advice: warning.message, fixes: warning.fixes };
      return { headline, fixes: clause ? keepingUnknown(scenario.query, clause) : [] };
    },
  };
}
