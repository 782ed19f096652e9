import type { ReactNode } from 'react';
import { defer } from '../store/deferred.ts';
import { openDialog } from '../store/dialogs.ts';
import { dismissLinkProblem } from '../store/navigation.ts';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import { Notice } from '../ui/Notice.tsx';

const useAfterVerdict = defer(() => import('./AfterVerdict.tsx'));

export function PageNotices(): ReactNode {
  const linkProblem = usePlayground((state) => state.linkProblem);
  const draftUnsaved = usePlayground((state) => state.draftUnsaved);
  const LateNotices = useAfterVerdict().module?.LateNotices;
  const rescues = (
    <>
      <Button size="small" onClick={downloadDraft}>
        Download as SQL
      </Button>
      <Button size="small" onClick={() => openDialog('drafts')}>
        Save as a file, or make room
      </Button>
    </>
  );
  return (
    <>
      {linkProblem && (
        <Notice tone="error" onDismiss={dismissLinkProblem}>
          <strong>{linkProblem}</strong> It was not opened, and your drafts are untouched.
        </Notice>
      )}
      {LateNotices && <LateNotices />}
      {draftUnsaved && (
        <Notice tone="warning" actions={rescues}>
          <strong>This draft is not saved, and a reload will lose it.</strong> It is too large for
          the browser’s storage, or that storage is full or blocked.
        </Notice>
      )}
    </>
  );
}

function downloadDraft(): void {
  const { setup, query } = usePlayground.getState().scenario;
  const ending = setup.trimEnd().endsWith(';') ? '\n\n' : '\n;\n\n';
  download(new Blob([setup, ending, query], { type: 'application/sql' }), 'nullscope.sql');
}
