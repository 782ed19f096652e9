/** Compares the two queries whenever either of them, or the setup, changes. */
import { useCallback, useEffect, useState } from 'react';
import type { PairAnalysis, PairReport, QueryPair, Scenario } from '../../engine/protocol.ts';
import { fixClock, showComparedInputs } from '../store/edits.ts';
import { askEngine } from '../store/engine.ts';
import { usePlayground, type Run } from '../store/playground.ts';
import { SLOW_MS, stopRun } from '../store/runs.ts';
import { TYPING_PAUSE_MS } from '../store/typingPause.ts';
import { useRequest } from '../store/useRequest.ts';
import { askWhy, useWhy } from '../store/why.ts';

/** A report, with the texts that its spans point into. */
export interface PairAnswer<Report = PairReport> {
  readonly scenario: Scenario;
  readonly pair: QueryPair;
  readonly report: Report;
}

export interface ComparisonState {
  readonly run: Run;
  readonly answer?: PairAnswer;
  /** The latest results and plans. They outlast an error, to keep the screen still during typing. */
  readonly analysed?: PairAnswer<PairAnalysis>;
}

export interface RunControls {
  readonly stop: () => void;
  readonly again: () => void;
}

export function useOtherQuery(): string {
  return usePlayground(({ view }) => view.otherQuery ?? '');
}

/** Nothing, where the queries read the clock: it is stopped, and that starts a new comparison. */
async function compare(
  scenario: Scenario,
  right: string,
  signal: AbortSignal,
): Promise<PairAnswer | undefined> {
  await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
  const { budget, parameters, now, dialect } = scenario.options;
  const pair = {
    setup: scenario.setup,
    left: scenario.query,
    right,
    budget,
    parameters,
    now,
    dialect,
  };
  const report = await askEngine<PairReport>(signal, (api) => api.compare(pair));
  signal.throwIfAborted();
  if (report.verdict !== 'error') {
    if (fixClock(report.now)) return undefined;
    showComparedInputs({ parameters: report.parameters, now: report.now });
  }
  if (useWhy.getState().question?.kind === 'result') askWhy(undefined);
  return { scenario, pair, report };
}

/** Whether an answer has been awaited for long. Each new `request` starts the count again. */
function useIsSlow(isPending: boolean, request: unknown): boolean {
  const [isSlow, setSlow] = useState(false);
  if (isSlow && !isPending) setSlow(false);
  useEffect(() => {
    if (!isPending) return undefined;
    const timer = setTimeout(() => setSlow(true), TYPING_PAUSE_MS + SLOW_MS);
    return () => clearTimeout(timer);
  }, [isPending, request]);
  return isSlow;
}

export function useComparison(): ComparisonState & RunControls {
  const scenario = usePlayground((state) => state.scenario);
  const right = useOtherQuery();
  const ask = useCallback(
    (signal: AbortSignal) => compare(scenario, right, signal),
    [scenario, right],
  );
  const { status, value, error, stop, again } = useRequest(ask);
  const isSlow = useIsSlow(status === 'pending', ask);

  const [shown, setShown] = useState<Omit<ComparisonState, 'run'>>({});
  if (value && value !== shown.answer) {
    const { report } = value;
    const analysed = report.verdict === 'error' ? shown.analysed : { ...value, report };
    setShown({ answer: value, analysed });
  }

  function run(): Run {
    if (error !== undefined) return { status: 'failed', message: error };
    if (status === 'idle') return { status: 'stopped' };
    if (isSlow) return { status: 'slow' };
    return { status: shown.answer ? 'done' : 'running' };
  }

  return {
    ...shown,
    run: run(),
    stop() {
      stop();
      stopRun();
    },
    again,
  };
}
