import type { ReactNode } from 'react';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';

export function PageNotices(): ReactNode {
  const linkProblem = usePlayground((state) => state.linkProblem);
  const draftUnsaved = usePlayground((state) => state.draftUnsaved);
  const download = (
    <Button size="small" onClick={downloadDraft}>
      Download as SQL
    </Button>
  );
  return (
    <>
      {linkProblem && (
        <Notice tone="error" onDismiss={() => usePlayground.setState({ linkProblem: undefined })}>
          <strong>{linkProblem}</strong> It was not opened, and your drafts are untouched.
        </Notice>
      )}
      {draftUnsaved && (
        <Notice tone="warning" actions={download}>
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
  const anchor = document.createElement('a');
  anchor.href = URL.createObjectURL(new Blob([setup, ending, query], { type: 'application/sql' }));
  anchor.download = 'nullscope.sql';
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}
