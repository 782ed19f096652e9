/** Runs the scenario whenever it changes. Starting a run abandons the one before it. */
import type { Analysis, Report, Scenario } from '../../engine/protocol.ts';
import { fixClock, recordInputs } from './edits.ts';
import { askEngine, engineQueue } from './engine.ts';
import { analysisOf, selectedStep, usePlayground, type Answer } from './playground.ts';
import { failRun, forgetSetup, holdsSetup, loadSetup } from './setupLoad.ts';
import { TYPING_PAUSE_MS } from './typingPause.ts';
import { useWhy } from './why.ts';

/** A run that ends sooner than this shows no sign of having run. */
export const SLOW_MS = 500;

let currentRun = new AbortController();
let currentPlans = new AbortController();

export function startRuns(): void {
  usePlayground.subscribe((state, previous) => {
    const { scenario, view, visit, answer } = state;
    if (visit !== previous.visit) useWhy.setState(useWhy.getInitialState(), true);
    if (visit !== previous.visit) runAfter(0);
    else if (scenario.options !== previous.scenario.options) runAfter(0);
    else if (scenario !== previous.scenario) runAfter(TYPING_PAUSE_MS);
    else if (answer?.scenario === scenario) {
      if (answer !== previous.answer || view.step !== previous.view.step) void fetchPlans(answer);
    }
  });
}

export function runAgain(): void {
  runAfter(0);
}

export function stopRun(): void {
  abandonRun();
  forgetSetup();
  engineQueue.replace();
  usePlayground.setState({ run: { status: 'stopped' } });
}

function abandonRun(): void {
  currentRun.abort();
  currentPlans.abort();
}

function runAfter(delay: number): void {
  abandonRun();
  const { signal } = (currentRun = new AbortController());
  const { scenario, run } = usePlayground.getState();
  if (!holdsSetup(scenario)) forgetSetup();
  if (run.status !== 'slow') usePlayground.setState({ run: { status: 'running' } });
  const start = (): void => void runScenario(scenario, signal);
  // A timer would wait for React to draw, which the worker's start can overlap.
  if (delay === 0) queueMicrotask(start);
  else setTimeout(start, delay);
}

async function runScenario(scenario: Scenario, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return;
  await watch(signal, async () => {
    await loadSetup(scenario);
    const report = await askEngine<Report>(signal, (api) => api.report(scenario));
    signal.throwIfAborted();
    if (fixClock(report.now)) return;
    const answer = { scenario, report };
    // The verdict waits for its lead only where one is on show, which would otherwise blink.
    const waits = useWhy.getState().lead !== undefined;
    if (waits) await fetchLead(answer, signal);
    signal.throwIfAborted();
    showAnswer(answer);
    recordInputs();
    await Promise.all([fetchWarnings(answer, signal), !waits && fetchLead(answer, signal)]);
  });
}

async function fetchWarnings(answer: Answer, signal: AbortSignal): Promise<void> {
  const warnings = await askEngine(signal, (api) => api.warnings(answer.scenario));
  signal.throwIfAborted();
  useWhy.setState({ warned: { answer, warnings } });
}

async function fetchLead(answer: Answer, signal: AbortSignal): Promise<void> {
  const { scenario, report } = answer;
  if (report.verdict === 'error') return;
  const lead =
    report.verdict === 'same' ? await askEngine(signal, (api) => api.lead(scenario)) : undefined;
  signal.throwIfAborted();
  useWhy.setState({ lead: lead && { ...lead, answer } });
}

function showAnswer(answer: Answer): void {
  const { analysed, view } = usePlayground.getState();
  const earlier = analysisOf(analysed);
  const analysis = analysisOf(answer);
  if (analysis && useWhy.getState().question?.kind === 'result') {
    useWhy.setState({ question: undefined });
  }
  const keepsStep = !earlier || !analysis || tellSameStory(earlier, analysis);
  usePlayground.setState({
    answer,
    analysed: analysis ? answer : analysed,
    view: keepsStep ? view : { ...view, step: undefined },
    run: { status: 'done' },
  });
}

/** Whether a step that was chosen in one analysis is still the one to show in the other. */
function tellSameStory(a: Analysis, b: Analysis): boolean {
  const rules = (analysis: Analysis): string => analysis.steps.map((step) => step.rule).join();
  return rules(a) === rules(b) && (b.culprit === null || b.culprit === a.culprit);
}

async function fetchPlans(answer: Answer): Promise<void> {
  currentPlans.abort();
  const { signal } = (currentPlans = new AbortController());
  const step = selectedStep(usePlayground.getState().view, analysisOf(answer));
  await watch(signal, async () => {
    const view = await askEngine(signal, (api) => api.stepView(answer.scenario, step));
    signal.throwIfAborted();
    usePlayground.setState({
      run: { status: 'done' },
      ...(view && { plans: { answer, step, view } }),
    });
  });
}

/** Shows that work is slow or has failed, unless it has been abandoned. */
async function watch(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  const slowTimer = setTimeout(() => {
    if (!signal.aborted) usePlayground.setState({ run: { status: 'slow' } });
  }, SLOW_MS);
  try {
    await work();
    const isShownAsSlow = usePlayground.getState().run.status === 'slow';
    if (isShownAsSlow && !signal.aborted) usePlayground.setState({ run: { status: 'done' } });
  } catch (error) {
    if (!signal.aborted) failRun(error);
  } finally {
    clearTimeout(slowTimer);
  }
}
