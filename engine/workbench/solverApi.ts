/** The jobs of the page's solver worker. Requests and reports are plain data. */
import { SqlError, type Span } from '../base/error.ts';
import { planOf } from '../database/counterexample.ts';
import { clockFor } from '../database/prepare.ts';
import type { Scenario } from '../database/report.ts';
import type { Contest } from '../judge/judge.ts';
import type { Place, Proof, ProofProgress } from '../prove/proof.ts';
import { prove } from '../prove/prove.ts';
import type { Z3 } from '../prove/z3.ts';
import { Search, type FoundTable, type SearchOptions } from '../search/search.ts';
import type { UserRule } from '../userRules/rule.ts';
import { conclusionOf, givenThat, supposing, type Conclusion } from './claims.ts';
import { gradeAttempt } from './grading/grade.ts';
import { refilled } from './grid/refill.ts';
import { caught, createPlayground, type Playground } from './playground.ts';
import { answerRule, type RuleAnswer } from './rules/answer.ts';
import type { Find } from './searchApi.ts';

/** Enough for the usual bug, and quick enough for each of many steps. */
const DATABASES_A_STEP = 300;

export interface ProofRequest {
  readonly scenario: Scenario;
  /** A query to hold the scenario's against, or the index of one of its optimizer's steps. */
  readonly subject: Readonly<{ other: string } | { step: number }>;
  /** The bound to reach, in rows a table. */
  readonly rows: number;
  readonly namesAssumptions: boolean;
}

export interface ShownAssumption {
  readonly sentence: string;
  /** Data that breaks it, and on which the two differ. */
  readonly without?: readonly FoundTable[];
}

/** A place in the text of the scenario's query, or of the other one. */
export interface ShownPlace {
  readonly source: 'query' | 'other';
  readonly text: string;
  readonly span: Span;
}

export interface ClaimReport extends Conclusion {
  readonly verdict: 'proved' | 'bounded';
  /** Infinity for a proof. */
  readonly rows: number;
  readonly assumptions: readonly ShownAssumption[];
  readonly provisos: readonly string[];
}

export interface UnknownReport extends Conclusion {
  readonly verdict: 'unknown';
  readonly place?: ShownPlace;
  readonly suspicion?: Readonly<{ sentence: string; inserts: string }>;
}

export interface RefutationReport extends Pick<Scenario['options'], 'parameters'> {
  readonly verdict: 'different';
  readonly find: Find;
}

export type ProofReport = ClaimReport | UnknownReport | RefutationReport;

export interface Climb extends Omit<ProofProgress, 'proof'> {
  /** The verdict, while its assumptions are still being sought. */
  readonly report?: ProofReport;
}

export interface SolverApi {
  readonly answerRule: (rule: UserRule) => RuleAnswer;
  readonly gradeAttempt: typeof gradeAttempt;
  /** Never throws for bad SQL. */
  readonly prove: (request: ProofRequest, onClimb: (climb: Climb) => void) => ProofReport;
}

function contestOf({ scenario, subject }: ProofRequest, playground: Playground): Contest {
  const { setup: text, query, options } = scenario;
  if ('other' in subject) {
    const setup = playground.loadSetup(text, options);
    const inputs = { parameters: options.parameters, clock: clockFor(setup, options.now) };
    return { left: planOf(setup, query, inputs), right: planOf(setup, subject.other, inputs) };
  }
  const step = playground.trial(scenario)?.steps.at(subject.step);
  if (!step) throw new SqlError('limit', 'The optimizer takes no such step.');
  if (step.failure) {
    throw new SqlError('unsupported', 'Planning fails at this step, so it leaves no plan.');
  }
  return { left: step.before, right: step.after, leftIs: 'written' };
}

/**
 * Two queries have been searched before they come here, and a step has not. The search also finds
 * where a step makes the query fail, of which a proof says nothing.
 */
function searchStep(
  { scenario, subject }: ProofRequest,
  contest: Contest,
  playground: Playground,
): Proof | undefined {
  if (!('step' in subject)) return undefined;
  const setup = playground.loadSetup(scenario.setup, scenario.options);
  const tries: SearchOptions[] = [{ databases: DATABASES_A_STEP }];
  if (playground.trial(scenario)?.culprit === subject.step) {
    tries.push({ shrinksOwnData: true, budget: scenario.options.budget });
  }
  for (const options of tries) {
    const { counterexample, failure } = new Search(setup, contest, options).run();
    const finding = counterexample ?? failure;
    if (finding) return { verdict: 'different', finding };
  }
  return undefined;
}

function placeIn({ scenario, subject }: ProofRequest, { side, span }: Place): ShownPlace {
  return 'other' in subject && side === 'right'
    ? { source: 'other', text: subject.other, span }
    : { source: 'query', text: scenario.query, span };
}

/** The optimizer may fold the clock's reading into a plan, so a step is proved for that time alone. */
function stoppedClock({ scenario, subject }: ProofRequest, playground: Playground): string[] {
  const now = 'step' in subject ? playground.report(scenario).now : undefined;
  return now === undefined ? [] : [`It holds with the clock at ${now}.`];
}

function reportOf(proof: Proof, request: ProofRequest, playground: Playground): ProofReport {
  if (proof.verdict === 'different') {
    const { setup: text, options } = request.scenario;
    const setup = refilled(text, playground.loadSetup(text, options), proof.finding);
    return {
      verdict: 'different',
      find: { ...proof.finding, setup },
      parameters: proof.parameters,
    };
  }
  if (proof.verdict === 'unknown') {
    const { verdict, place, suspicion } = proof;
    return {
      verdict,
      ...conclusionOf(proof),
      place: place && placeIn(request, place),
      suspicion: suspicion && { sentence: supposing(suspicion.calls), inserts: suspicion.inserts },
    };
  }
  const { verdict, assumptions = [], provisos } = proof;
  return {
    verdict,
    ...conclusionOf(proof),
    rows: verdict === 'proved' ? Infinity : proof.rows,
    assumptions: assumptions.map((assumption, index) => ({
      sentence: givenThat(assumption, index),
      without: assumption.without?.tables,
    })),
    provisos: [...provisos.map(({ message }) => message), ...stoppedClock(request, playground)],
  };
}

export function createSolverApi(z3: Z3): SolverApi {
  const playground = createPlayground();
  return {
    answerRule: (rule) => answerRule(rule, (setup, contest) => prove(z3, setup, contest)),
    gradeAttempt: (exercise, attempt, options) =>
      gradeAttempt(exercise, attempt, { ...options, z3 }),

    prove(request, onClimb) {
      const { scenario, rows, namesAssumptions } = request;
      const report = caught(() => {
        const contest = contestOf(request, playground);
        const shown = (proof: Proof): ProofReport => reportOf(proof, request, playground);
        const onProgress = ({ proof, ...climb }: ProofProgress): void =>
          onClimb({ ...climb, report: proof && shown(proof) });
        const setup = playground.loadSetup(scenario.setup, scenario.options);
        return shown(
          searchStep(request, contest, playground) ??
            prove(z3, setup, contest, { rows, namesAssumptions, onProgress }),
        );
      });
      if (!(report instanceof SqlError)) return report;
      const unknown = { verdict: 'unknown', reason: report.message } as const;
      return { verdict: 'unknown', ...conclusionOf(unknown) };
    },
  };
}
