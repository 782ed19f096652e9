import { useCallback } from 'react';
import type { RuleEntry } from '../../../engine/protocol.ts';
import { engineQueue } from '../../store/engine.ts';
import { usePlayground } from '../../store/playground.ts';
import { useRequest } from '../../store/useRequest.ts';

function askForRules(signal: AbortSignal): Promise<RuleEntry[]> {
  return engineQueue.call((api) => api.rules(), { signal });
}

/** Every rule with its guards, the user's first, fetched from the worker when first wanted. */
export function useRules(): { rules?: readonly RuleEntry[]; error?: string } {
  const { value: ours, error } = useRequest(askForRules, { isConstant: true });
  const given = usePlayground((state) => state.scenario.options.rules);
  const { value: listed } = useRequest(
    useCallback(
      (signal: AbortSignal) =>
        engineQueue.call<RuleEntry[]>((api) => api.ownRules(given ?? []), { signal }),
      [given],
    ),
    { enabled: given !== undefined },
  );
  const own = (given && listed) ?? [];
  // A user's rule takes the place of ours of the same name.
  const rules = ours && [...own, ...ours.filter(({ id }) => !own.some((rule) => rule.id === id))];
  return { rules, error };
}
