import type { RuleEntry } from '../../../engine/protocol.ts';
import { engineQueue } from '../../store/engine.ts';
import { useRequest } from '../../store/useRequest.ts';

function askForRules(signal: AbortSignal): Promise<RuleEntry[]> {
  return engineQueue.call((api) => api.rules(), { signal });
}

/** Every rule with its guards, fetched from the worker when first wanted. */
export function useRules(): { rules?: readonly RuleEntry[]; error?: string } {
  const { value: rules, error } = useRequest(askForRules, { isConstant: true });
  return { rules, error };
}
