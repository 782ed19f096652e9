import { useCallback, useState, type ReactNode } from 'react';
import type { Scenario } from '../../engine/protocol.ts';
import { askEngine } from '../store/engine.ts';
import { useRequest } from '../store/useRequest.ts';
import { Placeholder } from '../ui/Placeholder.tsx';
import { Segmented } from '../ui/Segmented.tsx';
import { IterationsView } from './IterationsView.tsx';

export function IterationsPane({ scenario }: { scenario: Scenario }): ReactNode {
  const [which, setWhich] = useState(0);
  const [scrubbed, setScrubbed] = useState<{ scenario: Scenario; iteration: number }>();
  const iteration = scrubbed?.scenario === scenario ? scrubbed.iteration : undefined;
  const { value, error, status } = useRequest(
    useCallback(
      (signal: AbortSignal) =>
        askEngine(signal, (api) => api.iterations(scenario, which, iteration)),
      [scenario, which, iteration],
    ),
  );
  if (!value && status === 'pending') return <Placeholder title="Watching the recursion…" />;
  if (!value) {
    return (
      <Placeholder title={error ? 'The iterations cannot be shown' : 'This query has no recursion'}>
        <p>
          {error ?? 'A query with WITH RECURSIVE can be stepped through here, under both plans.'}
        </p>
      </Placeholder>
    );
  }
  return (
    <IterationsView
      view={value}
      iteration={iteration ?? value.iteration}
      onIteration={(next) => setScrubbed({ scenario, iteration: next })}
    >
      {value.names.length > 1 && (
        <Segmented
          label="Recursive CTE"
          size="small"
          options={value.names.map((label, index) => ({ value: String(index), label }))}
          value={String(which < value.names.length ? which : 0)}
          onChange={(index) => {
            setWhich(Number(index));
            setScrubbed(undefined);
          }}
        />
      )}
    </IterationsView>
  );
}
