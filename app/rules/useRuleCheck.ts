/** Reads the rule on show, searches for a counterexample, and then asks the solver if it is at hand. */
import { useCallback, useEffect, useMemo, useState } from 'react';
import type {
  RuleAnswer,
  RuleOutline,
  RuleReading,
  RuleText,
  UserRule,
} from '../../engine/protocol.ts';
import { searchQueue } from '../search/useSearch.ts';
import { SOLVER } from '../solver/solver.ts';
import { useOfferedJob, type OfferedJob } from '../solver/useOfferedJob.ts';
import { askEngine } from '../store/engine.ts';
import { ruleOnShow, showRuleAnswer } from '../store/ownRules.ts';
import { usePlayground } from '../store/playground.ts';
import { TYPING_PAUSE_MS } from '../store/typingPause.ts';
import { useRequest, type WorkerRequest } from '../store/useRequest.ts';

export interface RuleCheck {
  /** With the text that its spans point into. */
  readonly reading?: RuleReading & { readonly of: RuleText };
  /** The latest that there was. It outlasts a mistake, to keep the screen still during typing. */
  readonly outline?: RuleOutline;
  /** Of the rule as it was last read. */
  readonly answer?: RuleAnswer;
  /** The latest that there was, of whichever rule. */
  readonly lastAnswer?: RuleAnswer;
  /** What the answer waits for. */
  readonly request: Omit<WorkerRequest<unknown>, 'value'>;
  readonly solver: OfferedJob;
}

function useLatest<Value>(value: Value | undefined): Value | undefined {
  const [latest, setLatest] = useState(value);
  if (value !== undefined && value !== latest) setLatest(value);
  return value ?? latest;
}

function useReading(): WorkerRequest<NonNullable<RuleCheck['reading']>> {
  const ruleText = usePlayground(ruleOnShow);
  return useRequest(
    useCallback(
      async (signal: AbortSignal) => {
        const reading = await askEngine<RuleReading>(signal, (api) => api.readRuleText(ruleText));
        return { ...reading, of: ruleText };
      },
      [ruleText],
    ),
  );
}

export function useRuleCheck(): RuleCheck {
  const read = useReading();
  const reading = read.value;
  // An edit of a comment leaves the rule as it is, and starts no new check.
  const json = reading?.outline && JSON.stringify(reading.outline.rule);
  const rule = useMemo(() => (json === undefined ? json : (JSON.parse(json) as UserRule)), [json]);

  const search = useRequest(
    useCallback(
      async (signal: AbortSignal) => {
        await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
        return searchQueue.call<RuleAnswer>((api) => api.answerRule(rule!), { signal });
      },
      [rule],
    ),
    { enabled: rule !== undefined },
  );
  const searched = search.status === 'done' ? search.value : undefined;

  const solver = useOfferedJob(
    useCallback(
      (signal: AbortSignal) => SOLVER.call<RuleAnswer>(signal, (api) => api.answerRule(rule!)),
      [rule],
    ),
    searched?.report.wantsSolver === true,
  );

  const answer = solver.value ?? searched;
  useEffect(() => {
    showRuleAnswer(answer);
    return () => showRuleAnswer(undefined);
  }, [answer]);
  return {
    reading,
    outline: useLatest(reading?.outline),
    answer,
    lastAnswer: useLatest(answer),
    request: read.status === 'failed' || rule === undefined ? read : search,
    solver,
  };
}
