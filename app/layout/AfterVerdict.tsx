/** What the page starts once the first verdict is on the screen. */
import type { ReactNode } from 'react';
import { UpdateNotice } from '../offline/UpdateNotice.tsx';
import { startOffline } from '../store/updates.ts';
import { startShortcuts } from '../shortcuts/keys.ts';
import { useIsHidden } from '../store/curtain.ts';
import { isEmbedded } from '../store/embedded.ts';
import { dismissChanges, useFingerprint } from '../store/fingerprint.ts';
import { Notice } from '../ui/Notice.tsx';

if (!isEmbedded) {
  startShortcuts();
  if (import.meta.env.PROD) void startOffline();
}

export function LateNotices(): ReactNode {
  const changes = useFingerprint((state) => state.changes);
  const isHidden = useIsHidden();
  return (
    <>
      <UpdateNotice />
      {changes.length > 0 && !isHidden && (
        <Notice tone="warning" onDismiss={dismissChanges}>
          <strong>This link was made by a version of nullscope that gave another answer.</strong>{' '}
          {changes.join(' ')}
        </Notice>
      )}
    </>
  );
}
