/** What the page can ask about a scenario's rows. Each answer is computed when it is asked for. */
import { succeeds, unlessFailing } from '../base/error.ts';
import { contains, overlap } from '../base/spans.ts';
import { withinStack } from '../database/prepare.ts';
import type { Scenario } from '../database/report.ts';
import { dialectNamed } from '../dialects/index.ts';
import type { StepView } from '../explain/view.ts';
import { warningsFor } from '../explain/warnings/index.ts';
import { QueryText, surround } from '../explain/warnings/queryText.ts';
import type { Fix, Warning } from '../explain/warnings/warning.ts';
import { explainRow, iterations, lostRows, nodeRows, withDrops } from '../explain/why/index.ts';
import type {
  Explanation,
  Loss,
  NodePlace,
  NodeRows,
  Question,
  RecursionView,
  TracedLoss,
} from '../explain/why/model.ts';
import type { Trial } from '../judge/trial.ts';
import { opaquePartsOf } from '../plan/opaqueParts.ts';
import type { Grammar } from '../sql/grammar.ts';
import { parseQueryOrChange } from '../sql/parse.ts';
import { changesIn } from '../sql/walk.ts';
import { plansAt } from './plans.ts';
import type { Playground } from './playground.ts';

/** The news when both plans agree and rows were lost to UNKNOWN. */
export interface Lead extends Pick<Loss, 'headline'> {
  readonly advice?: string;
  readonly fixes: readonly Fix[];
}

export interface WhyApi {
  readonly explain: (scenario: Scenario, question: Question) => Explanation | undefined;
  readonly warnings: (scenario: Scenario) => readonly Warning[];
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

/** A trap inside a subquery, or one that the row did not fall into, has no fix for it. */
function explains({ span, undoesJoin }: Warning, { parts, isPadded }: TracedLoss): boolean {
  if (undoesJoin && !isPadded) return false;
  return parts.some((part) => (part.hasSubquery ? contains : overlap)(span, part.span));
}

/** The one that accounts for most of the rows. */
function warningBehind({ traced }: Loss, warnings: readonly Warning[]): Warning | undefined {
  return warnings
    .filter(({ fixes }) => fixes.length > 0)
    .map((warning) => ({ warning, rows: traced.filter((row) => explains(warning, row)).length }))
    .toSorted((a, b) => b.rows - a.rows)
    .find(({ rows }) => rows > 0)?.warning;
}

function keepingUnknown(query: string, { conditions, canKeepAll }: Loss, grammar?: Grammar): Fix[] {
  const edits = conditions.flatMap((span) => surround(span, '(', ') IS NOT FALSE'));
  const syntax = parseQueryOrChange(query, [], grammar);
  const fixed = new QueryText(query, syntax, grammar).apply(edits);
  // A row that passes a DELETE's filter is anything but kept.
  const title =
    canKeepAll && changesIn(syntax).length === 0
      ? 'Keep the UNKNOWN rows'
      : 'Let the filter pass UNKNOWN';
  return fixed !== query && succeeds(() => parseQueryOrChange(fixed, [], grammar))
    ? [{ title, query: fixed }]
    : [];
}

/** A run that was refused leaves lists that are empty or short, which must not pass for the rows. */
function knownNodeRows(trial: Trial, place: NodePlace): NodeRows | undefined {
  const { error } = trial.original;
  if (error && opaquePartsOf(trial.written.root).some(({ stopsEveryRun }) => stopsEveryRun)) {
    throw error;
  }
  const rows = nodeRows(trial, place);
  if (!rows || error?.kind !== 'unsupported') return rows;
  return { ...rows, note: `The run did not end, so rows may be missing. ${error.message}` };
}

/** The list and the lead both ask for them. */
const warningsOfTrial = new WeakMap<Trial, readonly Warning[]>();

/** The drop counts and the lead are extras: their failing must not cost a tree or a verdict. */
export function createWhyApi(playground: Playground): WhyApi {
  function ask<T>(scenario: Scenario, question: (trial: Trial) => T): T | undefined {
    const trial = playground.trial(scenario);
    return trial && withinStack(() => question(trial));
  }

  function warnings(scenario: Scenario): readonly Warning[] {
    const found = ask(scenario, (trial) => {
      const setup = playground.loadSetup(scenario.setup, scenario.options);
      const known = warningsOfTrial.get(trial) ?? warningsFor(scenario.query, trial.written, setup);
      warningsOfTrial.set(trial, known);
      return known;
    });
    return found ?? [];
  }

  return {
    warnings,
    explain: (scenario, question) => ask(scenario, (trial) => explainRow(trial, question)),
    nodeRows: (scenario, place) => ask(scenario, (trial) => knownNodeRows(trial, place)),
    iterations: (scenario, which, iteration) =>
      ask(scenario, (trial) => iterations(trial, which, iteration)),

    stepView(scenario, step) {
      const view = plansAt(playground, scenario, step);
      return (
        view &&
        (unlessFailing(() => ask(scenario, (trial) => withDrops(trial, step, view))) ?? view)
      );
    },

    lead(scenario) {
      const loss = unlessFailing(() => ask(scenario, lostRows));
      if (!loss) return undefined;
      const { headline } = loss;
      const warning = warningBehind(loss, warnings(scenario));
      if (warning) return { headline, advice: warning.message, fixes: warning.fixes };
      return {
        headline,
        fixes: keepingUnknown(scenario.query, loss, dialectNamed(scenario.options.dialect).grammar),
      };
    },
  };
}
