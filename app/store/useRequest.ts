/** The one way for a component to ask a worker. The first verdict loads none of it. */
import { keepPreviousData, QueryClient, useQuery } from '@tanstack/react-query';
import { messageOf } from '../ui/messageOf.ts';

/** `showSoFar` is for an answer that comes in parts. */
type Ask<Value> = (signal: AbortSignal, showSoFar: (value: Value) => void) => Promise<Value>;

interface RequestOptions {
  readonly enabled?: boolean;
  /** The answer never changes, so it is asked for once a visit. */
  readonly isConstant?: boolean;
}

export interface WorkerRequest<Value> {
  /** `idle` is stopped, or not enabled. */
  readonly status: 'idle' | 'pending' | 'done' | 'failed';
  /** Until it is `done`, the answer so far, or else the answer to the request before. */
  readonly value?: Value;
  readonly error?: string;
  readonly stop: () => void;
  readonly again: () => void;
}

// The workers are in the page, so the network and the window's focus mean nothing to them.
const client = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: 'always',
      refetchOnWindowFocus: false,
      retry: false,
      gcTime: 0,
      structuralSharing: false,
    },
  },
});

/** A setup may be too big to serve as a key, so a request is known by its function. */
const keys = new WeakMap<object, number>();
let lastKey = 0;

function keyOf(ask: object): number {
  if (!keys.has(ask)) keys.set(ask, ++lastKey);
  return keys.get(ask)!;
}

/** `ask` must be memoized. Its signal aborts when it changes, is stopped or leaves the page. */
export function useRequest<Value>(
  ask: Ask<Value>,
  { enabled = true, isConstant = false }: RequestOptions = {},
): WorkerRequest<Value> {
  const queryKey = [keyOf(ask), enabled];
  const { data, error, isFetching, isPlaceholderData, refetch } = useQuery(
    {
      queryKey,
      async queryFn({ signal }) {
        const value = await ask(signal, (soFar) => {
          if (!signal.aborted) client.setQueryData(queryKey, { value: soFar, isWhole: false });
        });
        return { value, isWhole: true };
      },
      enabled,
      placeholderData: keepPreviousData,
      ...(isConstant && { staleTime: Infinity, gcTime: Infinity }),
    },
    client,
  );
  const controls = {
    stop: () => void client.cancelQueries({ queryKey }),
    again: () => void refetch(),
  };
  if (isFetching) return { ...controls, status: 'pending', value: data?.value };
  if (error) return { ...controls, status: 'failed', error: messageOf(error) };
  const isDone = data?.isWhole && !isPlaceholderData;
  return { ...controls, status: isDone ? 'done' : 'idle', value: data?.value };
}
