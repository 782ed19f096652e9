import { useState, type ReactNode } from 'react';
import { editText } from '../store/edits.ts';
import { engine } from '../store/engine.ts';
import { isBlank, usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { messageOf } from '../ui/messageOf.ts';
import { Notice } from '../ui/Notice.tsx';
import { Pane } from '../ui/Pane.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { SqlEditor } from './SqlEditor.tsx';

export function QueryPanel(): ReactNode {
  const query = usePlayground((state) => state.scenario.query);
  const [refusal, setRefusal] = useState<{ query: string; message: string }>();

  async function format(): Promise<void> {
    try {
      const formatted = await engine.formatQuery(query);
      if (usePlayground.getState().scenario.query === query) editText({ query: formatted });
    } catch (error) {
      setRefusal({ query, message: messageOf(error) });
    }
  }

  return (
    <Pane label="Query panel">
      <PanelHeader title="Query">
        <Button
          variant="quiet"
          size="small"
          disabled={isBlank(query)}
          onClick={() => void format()}
        >
          Format
        </Button>
      </PanelHeader>
      {refusal?.query === query && (
        <Notice tone="warning" onDismiss={() => setRefusal(undefined)}>
          {refusal.message}
        </Notice>
      )}
      <SqlEditor source="query" />
    </Pane>
  );
}
