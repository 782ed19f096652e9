import { useCallback, type ReactNode } from 'react';
import type { Scenario } from '../../engine/protocol.ts';
import { askEngine } from '../store/engine.ts';
import { useRequest } from '../store/useRequest.ts';
import { askWhy, useWhy } from '../store/why.ts';
import { Placeholder } from '../ui/Placeholder.tsx';
import { NodeRowsView } from './NodeRowsView.tsx';

export function NodePane({ scenario }: { scenario: Scenario }): ReactNode {
  const node = useWhy((state) => state.node);
  const { value, error, status } = useRequest(
    useCallback(
      (signal: AbortSignal) =>
        askEngine(signal, async (api) => node && api.nodeRows(scenario, node)),
      [scenario, node],
    ),
  );
  if (node && value) {
    return <NodeRowsView rows={value} onAsk={(row) => askWhy({ kind: 'input', ...row })} />;
  }
  if (node && status === 'pending') return <Placeholder title="Watching the node…" />;
  return (
    <Placeholder title={error ? 'These rows cannot be shown' : 'Select a node of a plan'}>
      <p>{error ?? 'Its input and output appear here, with the rows that it dropped.'}</p>
    </Placeholder>
  );
}
