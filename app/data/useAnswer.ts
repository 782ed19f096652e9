import { useEffect, useState } from 'react';
import type { Refusal } from '../../engine/protocol.ts';
import { messageOf } from '../ui/messageOf.ts';

type Ask<Answer> = (signal: AbortSignal) => Promise<Answer>;

/** The worker's answer to the latest `ask`. The one before stays, as stale, until it arrives. */
export function useAnswer<Answer>(ask: Ask<Answer>): {
  answer?: Answer | Refusal;
  isStale: boolean;
} {
  const [last, setLast] = useState<{ ask: Ask<Answer>; answer: Answer | Refusal }>();
  useEffect(() => {
    const controller = new AbortController();
    void ask(controller.signal)
      .catch((error: unknown) => ({ error: messageOf(error) }))
      .then((answer) => {
        if (!controller.signal.aborted) setLast({ ask, answer });
      });
    return () => controller.abort();
  }, [ask]);
  return { answer: last?.answer, isStale: last?.ask !== ask };
}
