/** Two queries over one setup: their results, their plans and the reasons for their rows. */
import { SqlError, unlessFailing } from '../base/error.ts';
import { counted, plainText } from '../base/wording.ts';
import { outcomeOf, parameterReports } from '../database/analysis.ts';
import { planOf } from '../database/counterexample.ts';
import { clockFor, withinStack } from '../database/prepare.ts';
import type { Outcome, ScenarioOptions } from '../database/report.ts';
import { budgetFor } from '../execute/budget.ts';
import { planView } from '../explain/planView.ts';
import type { Phrase, PlanView, ResultDiff, StepView } from '../explain/view.ts';
import { watchPlan } from '../explain/watch.ts';
import { withDropCounts } from '../explain/why/dropCounts.ts';
import { explain } from '../explain/why/explanation.ts';
import type { Subject } from '../explain/why/inquiry.ts';
import type { Explanation, Question } from '../explain/why/model.ts';
import type { AnsweredQuery, PairSubject } from '../export/exported.ts';
import { NullabilityAnalysis } from '../facts/nullability.ts';
import { SOUND_RULES } from '../facts/nullabilityRules.ts';
import { cutShort } from '../judge/trial.ts';
import type { Plan } from '../plan/node.ts';
import { listed, say } from '../plan/phrase.ts';
import { CONTEST_SIDES, Judge, type Ruling, type ContestSide } from '../judge/judge.ts';
import type { Setup } from '../statements/setup.ts';
import { caught, problemOf, type Playground } from './playground.ts';
import type { Inputs, Problem } from './report.ts';

export interface QueryPair extends Pick<ScenarioOptions, 'parameters' | 'now' | 'dialect'> {
  readonly setup: string;
  readonly left: string;
  readonly right: string;
  /** Multiplies the default budget. */
  readonly budget?: number;
}

export interface PairProblem extends Omit<Problem, 'source'> {
  readonly source: 'setup' | ContestSide;
}

export interface PairAnalysis extends Inputs {
  /** On the setup's own rows. */
  readonly verdict: 'same' | 'different' | 'inconclusive';
  readonly headline: string;
  readonly detail: Phrase;
  readonly left: Outcome;
  readonly right: Outcome;
  /** With the left query as its original. */
  readonly diff: ResultDiff;
  /** Both as written, the left one first. */
  readonly plans: StepView;
}

export type PairReport = PairAnalysis | Readonly<{ verdict: 'error'; problem: PairProblem }>;

export interface Compared {
  readonly report: PairReport;
  readonly explain: (question: Question) => Explanation | undefined;
  /** For exports. Absent where the verdict is `error`. */
  readonly subject?: PairSubject;
}

const LABELS = { left: 'Query A', right: 'Query B' } as const;
const NAMES = { left: 'query A', right: 'query B' } as const;
const RULES = SOUND_RULES.conservative;

function differences({ extra, missing, changed, moved }: ResultDiff): string {
  const parts = [
    missing > 0 && `${counted(missing, 'row')} only in A`,
    extra > 0 && `${counted(extra, 'row')} only in B`,
    changed > 0 && `another value in ${counted(changed, 'row')}`,
    moved > 0 && `${counted(moved, 'row')} in another order`,
  ];
  return plainText(listed(parts.filter((part) => part !== false)));
}

function wordsFor(
  { left, right, difference, doubt }: Ruling,
  diff: ResultDiff,
): Pick<PairAnalysis, 'verdict' | 'headline' | 'detail'> {
  const [widthA, widthB] = [left.types.length, right.types.length];
  const widths =
    widthA === widthB ? [] : say`A has ${counted(widthA, 'column')} and B has ${widthB}.`;
  if (difference?.kind === 'rows') {
    return {
      verdict: 'different',
      headline: `The queries differ: ${differences(diff)}.`,
      detail: widths,
    };
  }
  const unrun = CONTEST_SIDES.filter(
    (side) => ({ left, right })[side].error?.kind === 'unsupported',
  );
  if (unrun.length > 0) {
    const which = unrun.length > 1 ? 'neither can' : `${NAMES[unrun[0]]} cannot`;
    return {
      verdict: 'inconclusive',
      headline: `Both queries are planned, but ${which} run here as it stands.`,
      detail: [(unrun[0] === 'left' ? left : right).error!.message],
    };
  }
  if (difference?.kind === 'error') {
    const headline = `${LABELS[difference.side]} fails on this data, and the other does not.`;
    return { verdict: 'different', headline, detail: [difference.message] };
  }
  const error = left.error ?? right.error;
  if (error) {
    const failing =
      left.error && right.error
        ? 'Neither query runs'
        : `${left.error ? LABELS.left : LABELS.right} does not run`;
    const headline = `${failing} to its end, so there is nothing to compare.`;
    return { verdict: 'inconclusive', headline, detail: [error.message] };
  }
  if (doubt) {
    return {
      verdict: 'inconclusive',
      headline: 'The results differ, but both queries may mean the same.',
      detail: say`In ${NAMES[doubt.side]}, SQL leaves open ${doubt.reason}, and the difference may rest on that.`,
    };
  }
  const count = left.rows.length;
  const rows = count === 0 ? 'no rows' : `the same ${count === 1 ? 'row' : counted(count, 'row')}`;
  return {
    verdict: 'same',
    headline: `On this data, both queries return ${rows}.`,
    detail: widths,
  };
}

function drawn(subject: Subject, query: string): PlanView {
  const { plan, data, budget } = subject;
  const view = planView(
    plan,
    { query, written: plan },
    {
      nullability: new NullabilityAnalysis(plan.root, RULES),
      watched: watchPlan(plan, data, budget, () => false),
    },
  );
  return unlessFailing(() => withinStack(() => withDropCounts(view, subject))) ?? view;
}

function analyse(
  setup: Setup,
  plans: Record<ContestSide, Plan>,
  pair: QueryPair,
  now: string | undefined,
): Compared {
  const { data } = setup;
  const budget = budgetFor(data, pair.budget);
  const judge = new Judge(plans);
  const ruling = judge.rule(data, budget);
  const answers = { left: cutShort(ruling.left, 0), right: cutShort(ruling.right, 0) };
  const diff = judge.diff(answers.left, answers.right);
  const subject = (side: ContestSide): Subject => ({
    label: LABELS[side],
    name: NAMES[side],
    plan: plans[side],
    answer: answers[side],
    isWritten: true,
    data,
    budget,
  });
  const comparison = { left: subject('left'), right: subject('right'), diff, isJudged: false };
  const answered = (side: ContestSide): Required<AnsweredQuery> => ({
    label: LABELS[side],
    sql: pair[side],
    plan: plans[side],
    answer: answers[side],
  });
  const words = wordsFor(ruling, diff);
  return {
    subject: {
      ...words,
      setup,
      inputs: { parameters: pair.parameters, now },
      budget,
      diff,
      queries: [answered('left'), answered('right')],
    },
    report: {
      ...words,
      left: outcomeOf(plans.left, RULES, answers.left),
      right: outcomeOf(plans.right, RULES, answers.right),
      diff,
      parameters: parameterReports(plans.left, plans.right),
      now,
      plans: {
        before: drawn(comparison.left, pair.left),
        after: drawn(comparison.right, pair.right),
        unrelated: true,
      },
    },
    explain: (question) => withinStack(() => explain(comparison, question)),
  };
}

function refused(source: PairProblem['source'], error: SqlError): Compared {
  return { report: problemOf(source, error), explain: () => undefined };
}

/** Never throws for bad SQL. */
export function compareQueries(loadSetup: Playground['loadSetup'], pair: QueryPair): Compared {
  const setup = caught(() => loadSetup(pair.setup, pair));
  if (setup instanceof SqlError) return refused('setup', setup);
  const clock = caught(() => clockFor(setup, pair.now));
  if (clock instanceof SqlError) return refused('left', clock);
  const inputs = { clock, parameters: pair.parameters };
  const left = caught(() => planOf(setup, pair.left, inputs));
  if (left instanceof SqlError) return refused('left', left);
  const right = caught(() => planOf(setup, pair.right, inputs));
  if (right instanceof SqlError) return refused('right', right);
  const now = clock.reading ?? setup.schema.clock?.reading;
  const compared = caught(() => analyse(setup, { left, right }, pair, now));
  return compared instanceof SqlError ? refused('left', compared) : compared;
}

let latest: Readonly<{ key: string; setup: string; compared: Compared }> | undefined;

/** Remembers the last pair, since the page asks about its rows one by one. */
export function compareAgain(loadSetup: Playground['loadSetup'], pair: QueryPair): Compared {
  const key = JSON.stringify({ ...pair, setup: undefined });
  // A clock that is not fixed yet must be read afresh.
  const { report } = latest?.compared ?? {};
  const isStale =
    pair.now === undefined && report?.verdict !== 'error' && report?.now !== undefined;
  if (latest?.key !== key || latest.setup !== pair.setup || isStale) {
    latest = { key, setup: pair.setup, compared: compareQueries(loadSetup, pair) };
  }
  return latest.compared;
}
