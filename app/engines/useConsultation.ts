import { useEffect, useRef, useState } from 'react';
import type { Subject } from '../../engine/protocol.ts';
import { messageOf } from '../ui/messageOf.ts';
import type { EngineEntry } from './catalogue.ts';
import { consult, stopEngine, type Consultation } from './session.ts';

type Ending = Readonly<({ status: 'done' } & Consultation) | { status: 'failed'; message: string }>;

export type Asked = Readonly<{
  entry: EngineEntry;
  state: Ending | Readonly<{ status: 'idle' | 'working' }>;
  run: () => void;
  stop: () => void;
}>;

/** One engine's opinion. Once asked, it follows the subject, and never shows an earlier one's. */
export function useConsultation(entry: EngineEntry, subject: Subject): Asked {
  // A new object for each press of Run.
  const [request, setRequest] = useState<object>();
  const [last, setLast] =
    useState<Readonly<{ request: object; subject: Subject; ending: Ending }>>();
  const running = useRef<AbortController>(undefined);

  useEffect(() => {
    if (!request) return undefined;
    const control = (running.current = new AbortController());
    const end = (ending: Ending): void => {
      if (!control.signal.aborted) setLast({ request, subject, ending });
    };
    consult(entry, subject, control.signal).then(
      (consultation) => end({ status: 'done', ...consultation }),
      (error: unknown) => end({ status: 'failed', message: messageOf(error) }),
    );
    return () => control.abort();
  }, [entry, subject, request]);

  const isCurrent = last?.request === request && last?.subject === subject;
  return {
    entry,
    state: isCurrent ? last.ending : { status: request ? 'working' : 'idle' },
    run: () => setRequest({}),
    stop() {
      running.current?.abort();
      stopEngine(entry);
      setRequest(undefined);
    },
  };
}
