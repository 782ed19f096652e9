import { useState, type ReactNode } from 'react';
import { hasUnsavedDrafts } from '../store/drafts.ts';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { useUpdate } from '../store/updates.ts';

export function UpdateNotice(): ReactNode {
  const { install } = useUpdate();
  const [dismissed, setDismissed] = useState<unknown>();
  const isAtRisk = usePlayground(hasUnsavedDrafts);
  if (!install || dismissed === install) return null;
  const reload = (
    <Button size="small" onClick={install}>
      Reload
    </Button>
  );
  return (
    <Notice tone="plain" actions={reload} onDismiss={() => setDismissed(() => install)}>
      <strong>A new version of nullscope is ready.</strong>{' '}
      {isAtRisk
        ? 'Some of your work could not be stored. Download it from Drafts before you reload.'
        : 'Your drafts are kept.'}
    </Notice>
  );
}
