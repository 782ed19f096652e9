/** Compares the two queries whenever either of them, or the setup, changes. */
import { useEffect, useState } from 'react';
import type { PairAnalysis, PairReport, QueryPair, Scenario } from '../../engine/protocol.ts';
import { fixClock, recordInputs } from '../store/edits.ts';
import { engineQueue } from '../store/engine.ts';
import { usePlayground, type Run } from '../store/playground.ts';
import { SLOW_MS, stopRun, TYPING_PAUSE_MS } from '../store/runs.ts';
import { askWhy, useWhy } from '../store/why.ts';
import { messageOf } from '../ui/messageOf.ts';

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

export function useComparison(): ComparisonState & RunControls {
  const scenario = usePlayground((state) => state.scenario);
  const right = useOtherQuery();
  const [state, setState] = useState<ComparisonState>({ run: { status: 'running' } });
  const [halted, setHalted] = useState<Readonly<{ scenario: Scenario; right: string; run: Run }>>();
  const halt = halted?.scenario === scenario && halted.right === right ? halted.run : undefined;

  useEffect(() => {
    if (halt) return undefined;
    const control = new AbortController();
    const { signal } = control;
    const pair = {
      setup: scenario.setup,
      left: scenario.query,
      right,
      budget: scenario.options.budget,
      parameters: scenario.options.parameters,
      now: scenario.options.now,
    };
    async function compare(): Promise<void> {
      const report = await engineQueue.call<PairReport>((api) => api.compare(pair), {
        signal,
        givesWay: true,
      });
      signal.throwIfAborted();
      if (report.verdict !== 'error') {
        if (fixClock(report.now)) return;
        usePlayground.setState({ compared: { parameters: report.parameters, now: report.now } });
        recordInputs();
      }
      if (useWhy.getState().question?.kind === 'result') askWhy(undefined);
      setState(({ analysed }) => ({
        run: { status: 'done' },
        answer: { scenario, pair, report },
        analysed: report.verdict === 'error' ? analysed : { scenario, pair, report },
      }));
    }
    const slowTimer = setTimeout(
      () => setState((earlier) => ({ ...earlier, run: { status: 'slow' } })),
      TYPING_PAUSE_MS + SLOW_MS,
    );
    const startTimer = setTimeout(() => {
      compare()
        .catch((error: unknown) => {
          if (signal.aborted) return;
          setHalted({ scenario, right, run: { status: 'failed', message: messageOf(error) } });
        })
        .finally(() => clearTimeout(slowTimer));
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(slowTimer);
      clearTimeout(startTimer);
      control.abort();
    };
  }, [scenario, right, halt]);

  return {
    ...state,
    run: halt ?? state.run,
    stop() {
      setHalted({ scenario, right, run: { status: 'stopped' } });
      stopRun();
    },
    again: () => setHalted(undefined),
  };
}
