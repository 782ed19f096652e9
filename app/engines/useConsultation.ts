import { useCallback, useState } from 'react';
import type { Subject } from '../../engine/protocol.ts';
import { useRequest } from '../store/useRequest.ts';
import type { EngineEntry } from './catalogue.ts';
import { consult, type Consultation } from './session.ts';

type Ending = Readonly<({ status: 'done' } & Consultation) | { status: 'failed'; message: string }>;

export type Asked = Readonly<{
  entry: EngineEntry;
  state: Ending | Readonly<{ status: 'idle' | 'working' }>;
  run: () => void;
  stop: () => void;
}>;

/** One engine's opinion. Once asked, it follows the subject, and never shows an earlier one's. */
export function useConsultation(entry: EngineEntry, subject: Subject): Asked {
  const [isAsked, setAsked] = useState(false);
  const { status, value, error, stop, again } = useRequest(
    useCallback((signal: AbortSignal) => consult(entry, subject, signal), [entry, subject]),
    { enabled: isAsked },
  );

  function state(): Asked['state'] {
    if (error !== undefined) return { status: 'failed', message: error };
    if (status === 'done' && value) return { status, ...value };
    return { status: isAsked ? 'working' : 'idle' };
  }

  return {
    entry,
    state: state(),
    run: () => (isAsked ? again() : setAsked(true)),
    stop() {
      stop();
      entry.stop();
      setAsked(false);
    },
  };
}
