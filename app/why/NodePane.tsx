import { useCallback, type ReactNode } from 'react';
import type { NodeRows, Scenario } from '../../engine/protocol.ts';
import { askWhy, useWhy } from '../store/why.ts';
import { Placeholder } from '../ui/Placeholder.tsx';
import { NodeRowsView } from './NodeRowsView.tsx';
import { useAsked } from './useAsked.ts';

export function NodePane({ scenario }: { scenario: Scenario }): ReactNode {
  const node = useWhy((state) => state.node);
  const { value, error, isPending } = useAsked<NodeRows>(
    useCallback(async (api) => node && api.nodeRows(scenario, node), [scenario, node]),
  );
  if (node && value) {
    return <NodeRowsView rows={value} onAsk={(row) => askWhy({ kind: 'input', ...row })} />;
  }
  if (node && isPending) return <Placeholder title="Watching the node…" />;
  return (
    <Placeholder title={error ? 'These rows cannot be shown' : 'Select a node of a plan'}>
      <p>{error ?? 'Its input and output appear here, with the rows that it dropped.'}</p>
    </Placeholder>
  );
}
